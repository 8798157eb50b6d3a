"""Emotions and calls as Polars frames."""

import numpy as np
import polars as pl

from wildkin.core.rows import Array
from wildkin.mind.emotions import list_intensities
from wildkin.model.codes import EMOTIONS, Call, Emotion, Occasion, labels
from wildkin.model.engine import Engine
from wildkin.model.state import in_use
from wildkin.records.tables import seconds


def intensities(engine: Engine, rows: Array) -> Array:
    """[row, emotion]"""
    found = np.zeros((len(rows), EMOTIONS))
    if engine.state.feelings.shape[1]:
        list_intensities(engine.model, engine.state, rows.astype(np.int64), found)
    return found


def _named(codes: Array, names: tuple[str, ...]) -> pl.Series:
    return pl.Series(names).gather(codes.astype(np.int64))


def emotions(engine: Engine) -> pl.DataFrame:
    state = in_use(engine.state)
    strengths = intensities(engine, np.arange(len(state.creatures)))
    rows, codes = felt = np.nonzero(strengths)
    feelings = state.feelings[felt]
    return pl.DataFrame(
        {
            "id": state.creatures["id"][rows],
            "emotion": _named(codes, labels(Emotion)),
            "intensity": strengths[felt],
            **{name: feelings[name].copy() for name in ("desire", "belief")},
            "occasion": _named(feelings["occasion"], labels(Occasion)),
            "time": seconds(engine, feelings["when"]),
        }
    ).sort("id", "intensity", descending=[False, True], maintain_order=True)


def calls(engine: Engine) -> pl.DataFrame:
    state = in_use(engine.state)
    rows, codes = made = np.nonzero(state.voices["calls"])
    return pl.DataFrame(
        {
            "id": state.creatures["id"][rows],
            "call": _named(codes, labels(Call)),
            "count": state.voices["calls"][made],
            "time": seconds(engine, state.voices["said"][made]),
        }
    ).sort("id", maintain_order=True)
