"""What an explanation says of calls."""

import numpy as np

from wildkin.engine.codes import NONE, Call, Verb, labels
from wildkin.engine.engine import Engine
from wildkin.engine.state import Option
from wildkin.runtime.tables import Array
from wildkin.runtime.words import counted

_CALL_SECONDS = 1  # for which a call is shown
_HEARD: dict[int, str] = {
    Verb.FLEE: "an alarm of a hunter",
    Verb.EAT: "a food call",
    Verb.MATE: "a mating call",
    Verb.HUNT: "prey calling",
}


def hearsay(engine: Engine, row: int, option: Option) -> str:
    """The call behind an option."""
    verb = engine.model.actions[engine.state.creatures[row].kind, option.action].verb
    return f"it heard {_HEARD.get(verb, 'a call')} {counted(option.distance, 'tile')} away"


def calling(engine: Engine, rows: Array) -> Array:
    """Each one's Call of the last second, or NONE. An alarm comes before any other."""
    voices, calls = engine.state.voices[rows], np.full(len(rows), NONE)
    lately = (engine.counters.tick - voices["said"]) * engine.model.dt <= _CALL_SECONDS
    for call in reversed(range(voices.shape[1])):
        calls[lately[:, call] & (voices["calls"][:, call] > 0)] = call
    return calls


def last_call(engine: Engine, row: int) -> str | None:
    return (*labels(Call), None)[int(calling(engine, np.array([row]))[0])]


def call_notes(engine: Engine, row: int) -> list[str]:
    call = last_call(engine, row)
    return [f"It has just made its {call} call."] if call else []
