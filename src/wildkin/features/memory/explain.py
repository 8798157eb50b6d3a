"""What an explanation says of places that are remembered, heard of or guessed at."""

from wildkin.engine.codes import Source
from wildkin.engine.engine import Engine
from wildkin.engine.feature import OptionWords
from wildkin.engine.names import subject_of
from wildkin.engine.state import KeptOption
from wildkin.runtime.words import counted

TERMS = {
    "doubt": "it could be wrong",
    "promise": "what it needs has been there before",
    "novelty": "it knows little of that place",
    "surprise": "that place may have changed",
}
_KNOWS: dict[int, str] = {Source.REMEMBERED: "remembers", Source.TOLD: "was told of"}


def place_words(engine: Engine, row: int, option: KeptOption) -> OptionWords | None:
    away = f"{counted(option.distance, 'tile')} away"
    if option.source == Source.GUESSED:
        return OptionWords(f"it would try a spot {away}", "to see what is there")
    if option.source not in _KNOWS:
        return None
    knows, what = _KNOWS[option.source], subject_of(engine.names, option.what)
    return OptionWords(
        f"it {knows} the {what} {away}, and is {option.percent_sure}% sure",
        f"to the {what} that it {knows}",
    )
