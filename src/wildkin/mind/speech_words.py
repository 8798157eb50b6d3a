"""What an explanation says of calls."""

from wildkin.model.codes import Verb
from wildkin.model.engine import Engine
from wildkin.model.state import Option

_HEARD: dict[int, str] = {
    Verb.FLEE: "an alarm of a hunter",
    Verb.EAT: "a food call",
    Verb.MATE: "a mating call",
    Verb.HUNT: "prey calling",
}


def hearsay(engine: Engine, row: int, option: Option) -> str:
    """The call behind an option."""
    verb = engine.model.actions[engine.state.creatures[row].kind, option.action].verb
    return f"it heard {_HEARD.get(verb, 'a call')} {option.distance:.0f} tiles away"
