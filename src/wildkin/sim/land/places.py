"""Where commands' positions, in the host's units, are checked and become tiles."""

import numpy as np

from wildkin.engine.engine import Engine
from wildkin.runtime.errors import CommandError
from wildkin.runtime.tables import Array
from wildkin.scenario import units
from wildkin.sim.land.spots import just_under
from wildkin.sim.land.terrain import wall_code


def spot(engine: Engine, x: float, y: float) -> tuple[float, float]:
    """A point, fit to be stored."""
    land = engine.scenario.map
    x, y = units.point(land, x, y)
    return min(x, just_under(land.width)), min(y, just_under(land.height))


def free_spots(engine: Engine, x: float, y: float, count: int) -> tuple[Array, Array]:
    """One point, `count` times over, for what can't be put in a wall."""
    column, line = spot(engine, x, y)
    if terrain_at(engine, column, line) == wall_code(engine):
        raise CommandError(
            f"({x:.10g}, {y:.10g}) is blocked. Choose an open place.",
            "That place is blocked. Choose an open one.",
        )
    return np.full(count, column), np.full(count, line)


def terrain_at(engine: Engine, x: float, y: float) -> int:
    """Under a spot once it is stored, which may round it onto the next tile."""
    return int(engine.state.terrain[int(np.float32(y)), int(np.float32(x))])


def tiles_under(rows: Array) -> tuple[Array, Array]:
    """The lines and columns, as an index into any [y, x] array."""
    return rows["y"].astype(np.intp), rows["x"].astype(np.intp)
