"""Where commands' positions and lengths, in the host's units, are checked and become tiles."""

import numpy as np

from wildkin.core.rows import Array
from wildkin.model.engine import Engine
from wildkin.scenario import units


def length(engine: Engine, name: str, value: float, limits: tuple[float, float]) -> float:
    """`limits` are in tiles."""
    return units.length(engine.scenario.map, name, value, limits)


def spots(engine: Engine, x: float, y: float, count: int) -> tuple[Array, Array]:
    """One point, `count` times over, fit to be stored."""
    x, y = units.point(engine.scenario.map, x, y)
    # In single precision, a point just inside the far edge could round onto it.
    south, east = np.nextafter(np.array(engine.state.terrain.shape, np.float32), np.float32(0))
    return np.full(count, min(x, float(east))), np.full(count, min(y, float(south)))
