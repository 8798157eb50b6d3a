"""Creatures' emotions, as a table for users."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from wildkin.engine.codes import labels
from wildkin.engine.dataframes import frame, seconds, words
from wildkin.engine.engine import Engine
from wildkin.engine.state import in_use
from wildkin.features.emotions.emotions import list_intensities
from wildkin.features.emotions.tables import EMOTIONS, Emotion, Occasion, State
from wildkin.runtime.tables import Array

if TYPE_CHECKING:
    import polars as pl


def intensities(engine: Engine, rows: Array) -> Array:
    """[row, emotion]"""
    found = np.zeros((len(rows), EMOTIONS))
    if State.of(engine).feelings.shape[1]:
        list_intensities(engine.model, State.of(engine), rows.astype(np.int64), found)
    return found


def emotions(engine: Engine) -> pl.DataFrame:
    state = in_use(State.of(engine))
    strengths = intensities(engine, np.arange(len(state.creatures)))
    rows, codes = felt = np.nonzero(strengths)
    feelings = state.feelings[felt]
    return frame(
        {
            "id": state.creatures["id"][rows],
            "emotion": words(codes, labels(Emotion)),
            "intensity": strengths[felt],
            **{name: feelings[name] for name in ("desire", "belief")},
            "occasion": words(feelings["occasion"], labels(Occasion)),
            "time": seconds(engine, feelings["when"]),
        }
    ).sort("id", "intensity", descending=[False, True], maintain_order=True)
