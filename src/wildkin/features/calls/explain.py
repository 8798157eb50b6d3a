"""What an explanation says of calls."""

from wildkin.engine.codes import NONE, Source, labels
from wildkin.engine.columns import Column, computed
from wildkin.engine.engine import Engine
from wildkin.engine.feature import OptionWords
from wildkin.engine.params import Model
from wildkin.engine.state import KeptOption
from wildkin.features.calls.tables import Call, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.words import counted

_CALL_SECONDS = 1  # for which a call is shown


def heard_words(engine: Engine, row: int, option: KeptOption) -> OptionWords | None:
    """Words for an option that came of hearing a call."""
    if option.source != Source.CALLED:
        return None
    action = engine.model.actions[engine.state.creatures[row].kind, option.action]
    if action.escapes or action.attacks:
        heard = "an alarm of a hunter" if action.escapes else "prey calling"
    else:
        heard = "a mating call" if action.breeds else "a food call"
    away = f"{counted(option.distance, 'tile')} away"
    return OptionWords(f"it heard {heard} {away}", "toward a call that it heard")


@inlined
def latest_call(model: Model, state: State, row: int) -> int:
    """Return its Call of the last second, or NONE. An alarm comes before any other."""
    for call, voice in enumerate(state.voices[row]):
        if voice.calls and (state.counters[0].tick - voice.said) * model.dt <= _CALL_SECONDS:
            return call
    return NONE


CALL = Column(
    "call",
    "word",
    "What it cried in the last second.",
    computed(latest_call, "i1"),
    words=labels(Call),
)


def last_call(engine: Engine, row: int) -> str | None:
    return (*labels(Call), None)[latest_call(engine.model, State.of(engine), row)]


def call_notes(engine: Engine, row: int) -> list[str]:
    call = last_call(engine, row)
    return [f"It has just made its {call} call."] if call else []
