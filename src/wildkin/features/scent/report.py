"""The marks of scent, as a table for users."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from wildkin.engine.dataframes import frame, positions, words
from wildkin.engine.engine import Engine
from wildkin.features.scent.tables import State

if TYPE_CHECKING:
    import polars as pl


def scent(engine: Engine) -> pl.DataFrame:
    strongest, cell = State.of(engine).scent[..., 0], engine.scenario.air.cell
    channel, y, x = scented = np.nonzero(strongest["strength"])
    names = words(channel, tuple(engine.scenario.scents))
    marks = {name: strongest[name][scented] for name in ("strength", "source")}
    return frame({"scent": names, **positions(engine, x * cell, y * cell), **marks})
