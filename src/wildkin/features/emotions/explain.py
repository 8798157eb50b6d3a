"""What an explanation says of emotions: which are felt and why, and their terms in a score."""

from dataclasses import dataclass

from wildkin.engine.codes import labels
from wildkin.engine.engine import Engine
from wildkin.engine.feature import TermWords
from wildkin.engine.names import subject_of
from wildkin.engine.state import KeptOption
from wildkin.features.emotions.emotions import TERMS, intensity
from wildkin.features.emotions.tables import Emotion, Occasion, State

_CAUSES: dict[int, str] = {
    Occasion.GETTING: "it wanted to {action}, and can",
    Occasion.GIFT: "it was given the chance to {action}",
    Occasion.FOUND: "the {place} is where it hoped",
    Occasion.EXPECTING: "it believes that the {place} lies ahead",
    Occasion.GONE: "the {place} that it believed in has gone",
    Occasion.QUEUING: "it wants to {action}, and has to wait",
    Occasion.GAVE_UP: "it wanted to {action}, and had to give up",
    Occasion.WANT: "it sees nothing that would help with {need}",
    Occasion.HUNTER: "a hunter is near",
    Occasion.THREAT: "a threat is near",
    Occasion.ALARM: "it heard an alarm",
    Occasion.ATTACK: "it was attacked unawares",
    Occasion.PLACE: "it knows of danger near here",
}
# A fear that has come to nothing keeps its occasion.
_ESCAPES: dict[int, str] = {
    Occasion.WANT: "it has found something to help with {need}",
    Occasion.HUNTER: "it got away from a hunter",
    Occasion.THREAT: "it got away from a threat",
    Occasion.ALARM: "the alarm came to nothing",
}


@dataclass(frozen=True)
class Felt:
    emotion: str
    intensity: float  # desire times belief, less what has faded
    desire: float
    belief: float
    cause: str

    def __str__(self) -> str:
        return f"It feels {self.emotion} ({self.intensity:.2f}): {self.cause}."


def feelings(engine: Engine, row: int) -> list[Felt]:
    """The strongest first."""
    felt = [
        Felt(name, left, float(each.desire), float(each.belief), _cause(engine, row, emotion))
        for emotion, (name, each) in enumerate(
            zip(labels(Emotion), State.of(engine).feelings[row], strict=False)
        )
        if (left := intensity(engine.model, State.of(engine), row, emotion))
    ]
    return sorted(felt, key=lambda each: -each.intensity)


def emotion_notes(engine: Engine, row: int) -> list[str]:
    return [str(felt) for felt in feelings(engine, row)]


def _cause(engine: Engine, row: int, emotion: int) -> str:
    feeling, names = State.of(engine).feelings[row, emotion], engine.names
    over = emotion in (Emotion.RELIEF, Emotion.SURPRISE)
    return (_CAUSES | _ESCAPES if over else _CAUSES)[feeling.occasion].format(
        action=dict(enumerate(names.actions)).get(feeling.about),
        need=dict(enumerate(names.needs)).get(feeling.about),
        place=subject_of(names, feeling.about),
    )


def _fear_words(engine: Engine, row: int, option: KeptOption) -> str:
    flees = engine.model.actions[engine.state.creatures[row].kind, option.action].escapes
    return "it is afraid" if flees else "it knows of danger near there"


TERM_WORDS: dict[str, TermWords] = {
    TERMS[Emotion.HAPPINESS]: "it is happy",
    TERMS[Emotion.UNHAPPINESS]: "it is unhappy",
    TERMS[Emotion.HOPE]: "it is hopeful",
    TERMS[Emotion.FEAR]: _fear_words,
    TERMS[Emotion.SURPRISE]: "it was surprised",
    TERMS[Emotion.RELIEF]: "it is relieved",
    TERMS[Emotion.DISAPPOINTMENT]: "it was lately disappointed",
}
