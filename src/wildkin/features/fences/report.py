"""The fences, for users."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from wildkin.engine.dataframes import frame, words
from wildkin.engine.engine import Engine
from wildkin.runtime.tables import Array

if TYPE_CHECKING:
    import polars as pl


def fences(engine: Engine) -> pl.DataFrame:
    found = spans(engine)
    return frame({**found, "fence": words(found["fence"], tuple(engine.scenario.fences))})


def spans(engine: Engine) -> dict[str, Array]:
    """The type and the ends, in the host's units, of each tile's length of fence."""
    land, (lines, columns, sides) = engine.scenario.map, np.nonzero(engine.state.fences)
    x, y = land.to_units(columns.astype(float), lines.astype(float))
    to_x, to_y = land.to_units(columns + 1.0 * sides, lines + 1.0 - sides)
    fence = engine.state.fences[lines, columns, sides] - 1
    return {"fence": fence, "x": x, "y": y, "to_x": to_x, "to_y": to_y}
