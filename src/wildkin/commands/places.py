"""Where commands' positions and lengths, in the host's units, are checked and become tiles."""

from functools import cache

import numpy as np

from wildkin.core.rows import Array
from wildkin.model.engine import Engine
from wildkin.scenario import units


def length(engine: Engine, name: str, value: float, limits: tuple[float, float]) -> float:
    """`limits` are in tiles."""
    return units.length(engine.scenario.map, name, value, limits)


def spot(engine: Engine, x: float, y: float) -> tuple[float, float]:
    """A point, fit to be stored."""
    land = engine.scenario.map
    x, y = units.point(land, x, y)
    return min(x, _just_under(land.width)), min(y, _just_under(land.height))


def spots(engine: Engine, x: float, y: float, count: int) -> tuple[Array, Array]:
    """One point, `count` times over."""
    x, y = spot(engine, x, y)
    return np.full(count, x), np.full(count, y)


@cache
def _just_under(edge: int) -> float:
    """In single precision, a point just inside the far edge could round onto it."""
    return float(np.nextafter(np.float32(edge), np.float32(0)))
