"""Where commands' positions and lengths, in the host's units, are checked and become tiles."""

import numpy as np

from wildkin.core.errors import WildkinError
from wildkin.core.rows import Array
from wildkin.habitat.terrain import just_under, wall_code
from wildkin.model.engine import Engine
from wildkin.scenario import units


def length(engine: Engine, name: str, value: float, limits: tuple[float, float]) -> float:
    """`limits` are in tiles."""
    return units.length(engine.scenario.map, name, value, limits)


def spot(engine: Engine, x: float, y: float) -> tuple[float, float]:
    """A point, fit to be stored."""
    land = engine.scenario.map
    x, y = units.point(land, x, y)
    return min(x, just_under(land.width)), min(y, just_under(land.height))


def spots(engine: Engine, x: float, y: float, count: int) -> tuple[Array, Array]:
    """One point, `count` times over."""
    x, y = spot(engine, x, y)
    return np.full(count, x), np.full(count, y)


def free_spots(engine: Engine, x: float, y: float, count: int) -> tuple[Array, Array]:
    """The same, for what can't be put in a wall."""
    column, line = (int(np.float32(tiles)) for tiles in spot(engine, x, y))
    if engine.state.terrain[line, column] == wall_code(engine):
        raise WildkinError(f"({x:.10g}, {y:.10g}) is blocked. Choose an open place.")
    return spots(engine, x, y, count)
