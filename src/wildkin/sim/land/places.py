"""Where commands' positions, in the host's units, are checked and become tiles."""

import math
from typing import Any

import numpy as np

from wildkin.engine.engine import Engine
from wildkin.engine.orders import GO_ON, REFUSALS, refusal
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined
from wildkin.runtime.errors import CommandError
from wildkin.runtime.tables import Array
from wildkin.sim.land.gaits import on_map

OFF_MAP = refusal("That place is off the map.")
BAD_RADIUS = refusal("That radius is out of range.")
BLOCKED = refusal(
    "That place is blocked. Choose an open one.",
    "({x:.10g}, {y:.10g}) is blocked. Choose an open place.",
    CommandError,
)
_ROUNDING = 1e-9  # of a tile


@inlined
def to_tiles(model: Model, x: float, y: float) -> tuple[float, float]:
    return (x - model.left) / model.scale, (y - model.top) / model.scale


@inlined
def point(model: Model, state: State, x: float, y: float) -> tuple[int, float, float]:
    """Return GO_ON or a refusal, and the point in tiles, fit to be stored."""
    x, y = to_tiles(model, x, y)
    return GO_ON if on_map(state, x, y) else OFF_MAP, min(x, model.last_x), min(y, model.last_y)


@inlined
def open_point(model: Model, state: State, x: float, y: float) -> tuple[int, float, float]:
    """The same, for what can't be put in a wall."""
    refused, x, y = point(model, state, x, y)
    return BLOCKED if not refused and terrain_under(state, x, y) == model.wall else refused, x, y


@inlined
def terrain_under(state: State, x: float, y: float) -> int:
    """Under a point once it is stored, which may round it onto the next tile."""
    return int(state.terrain[int(np.float32(y)), int(np.float32(x))])


@inlined
def radius_in_tiles(model: Model, units: float, limits: tuple[float, float]) -> tuple[int, float]:
    """Return GO_ON or a refusal, and the radius in tiles, as the limits are."""
    tiles, (low, high) = units / model.scale, limits
    fits = low - _ROUNDING <= tiles <= high + _ROUNDING
    return GO_ON if fits else BAD_RADIUS, min(max(tiles, low), high)


@inlined
def circle(
    model: Model, state: State, order: Any, usual: float, limits: tuple[float, float]
) -> tuple[int, float, float, float]:
    """Return GO_ON or a refusal, and x, y and the radius in tiles, of an order InCircle."""
    x, y = to_tiles(model, order.x, order.y)
    units = usual * model.scale if math.isnan(order.radius) else order.radius
    refused, radius = radius_in_tiles(model, units, (float(limits[0]), float(limits[1])))
    return refused if on_map(state, x, y) else OFF_MAP, x, y, radius


def open_place(engine: Engine, command: Any) -> tuple[float, float]:
    """A command's `open_point`, for one that Python carries out."""
    refused, x, y = open_point(engine.model, engine.state, command.x, command.y)
    if refused:
        raise REFUSALS[refused].as_error(command, engine)
    return x, y


def tiles_under(rows: Array) -> tuple[Array, Array]:
    """The lines and columns, as an index into any [y, x] array."""
    return rows["y"].astype(np.intp), rows["x"].astype(np.intp)
