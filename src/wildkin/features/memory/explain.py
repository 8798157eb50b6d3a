"""What an explanation says of places that are remembered, heard of or guessed at."""

from wildkin.engine.codes import NONE, Source
from wildkin.engine.engine import Engine
from wildkin.engine.names import subject_of
from wildkin.engine.state import Option
from wildkin.features.memory.exploring import lures
from wildkin.features.memory.recall import doubt
from wildkin.runtime.words import counted


def whereabouts(engine: Engine, option: Option) -> str:
    away = f"{counted(option.distance, 'tile')} away"
    if option.source == Source.GUESSED:
        return f"it would try a spot {away}"
    knows = "was told of" if option.source == Source.TOLD else "remembers"
    what = subject_of(engine.names, option.what)
    return f"it {knows} the {what} {away}, and is {option.sureness:.0%} sure"


def belief_terms(
    engine: Engine, row: int, option: Option, worth: float
) -> dict[str, tuple[float, str]]:
    """The terms that knowledge adds to an option that is otherwise `worth` so much."""
    kind, genome = engine.model.kinds[engine.state.creatures[row].kind], engine.state.genes[row]
    if option.source == Source.SENSED:
        return {}
    if option.source != Source.GUESSED:
        return {"doubt": (doubt(kind, genome, option.sureness, worth), "it could be wrong")}
    promise, novelty, surprise = lures(
        kind, genome, option.sureness, option.novelty, option.surprise
    )
    return {
        "promise": (promise, "what it needs has been there before"),
        "novelty": (novelty, "it knows little of that place"),
        "surprise": (surprise, "that place may have changed"),
    }


def destination(engine: Engine, row: int) -> str:
    """Where a seeker is going."""
    action = engine.state.creatures[row].action
    for option in engine.state.considered[row]:
        if option.action == action and option.source == Source.CALLED:
            return "toward a call that it heard"
        if option.action == action != NONE and option.source in (Source.REMEMBERED, Source.TOLD):
            knows = "was told of" if option.source == Source.TOLD else "remembers"
            return f"to the {subject_of(engine.names, option.what)} that it {knows}"
    return "to see what is there"
