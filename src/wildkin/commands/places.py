"""Checks the places that commands name."""

import numpy as np

from wildkin.core.errors import WildkinError
from wildkin.core.rows import Array
from wildkin.model.engine import Engine


def check_on_map(engine: Engine, x: float, y: float) -> None:
    land = engine.scenario.map
    if not (0 <= x < land.width and 0 <= y < land.height):
        raise WildkinError(
            f"({x}, {y}) is off the map. x must be from 0 to under {land.width}, "
            f"and y from 0 to under {land.height}."
        )


def spots(engine: Engine, x: float, y: float, count: int) -> tuple[Array, Array]:
    check_on_map(engine, x, y)
    # In single precision, a point just inside the far edge could round onto it.
    south, east = np.nextafter(np.array(engine.state.terrain.shape, np.float32), np.float32(0))
    return np.full(count, min(x, float(east))), np.full(count, min(y, float(south)))
