"""Putting fences up and taking them down. A post is the corner of a tile."""

import math
from itertools import pairwise

from wildkin.engine.engine import Engine
from wildkin.engine.orders import DONE, GO_ON, Order, refusal, rule
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.features.fences.commands import BuildFence, RemoveFences
from wildkin.runtime.backend import inlined
from wildkin.scenario import units
from wildkin.sim.land.places import OFF_MAP, to_tiles
from wildkin.sim.land.settling import end_detours
from wildkin.sim.land.survey import resurvey
from wildkin.sim.land.tiles import edited, note_edit

Post = tuple[int, int]

NO_LENGTH = refusal("That fence has no length. Go a tile or more.")
_ROUNDING = 5e-10  # of a tile


def put_up(engine: Engine) -> None:
    """Build the fences that a world starts with."""
    land = engine.scenario.map
    engine.state.fences[:] = 0  # or a later fence could wait milliseconds for a huge page
    for code, fence in enumerate(engine.scenario.fences.values(), 1):
        for line in fence.lines:
            for first, last in pairwise(units.corner(land, *point) for point in line):
                _join(engine.state, first, last, code)


@rule(BuildFence)
def build(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    refused, x, y = _post(model, state, order.x, order.y)
    also_refused, to_x, to_y = _post(model, state, order.to_x, order.to_y)
    if refused or also_refused:
        return OFF_MAP
    if x == to_x and y == to_y:
        return NO_LENGTH
    _join(state, (x, y), (to_x, to_y), 1 + order.fence)
    note_edit(scratch, (min(x, to_x), min(y, to_y), max(x, to_x), max(y, to_y)))
    return GO_ON


@inlined
def _post(model: Model, state: State, x: float, y: float) -> tuple[int, int, int]:
    """Return GO_ON or a refusal, and the nearest post. It may be on the map's far edges."""
    (height, width), (x, y) = state.terrain.shape, to_tiles(model, x, y)
    if not (-_ROUNDING <= x <= width + _ROUNDING and -_ROUNDING <= y <= height + _ROUNDING):
        return OFF_MAP, 0, 0
    return GO_ON, math.floor(x + 0.5 + _ROUNDING), math.floor(y + 0.5 + _ROUNDING)


@inlined
def _join(state: State, first: Post, last: Post, code: int) -> None:
    """Fence the unbroken steps that are nearest to the line between two posts."""
    # Going from west to east makes it the same fence either way round.
    (x, y), (to_x, to_y) = (first, last) if first[0] <= last[0] else (last, first)
    across, steps, gone_east = to_x - x, to_x - x + abs(to_y - y), 0
    south = 1 if to_y > y else -1
    for gone in range(1, steps + 1):
        if (2 * gone * across + steps) // (2 * steps) > gone_east:
            state.fences[y, x, 1] = code
            x, gone_east = x + 1, gone_east + 1
        else:
            state.fences[min(y, y + south), x, 0] = code
            y += south


@rule(RemoveFences)
def remove(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """Take down the fences on every side of the rectangle's tiles."""
    if not len(state.fences):
        return DONE
    left, top, right, bottom = edited(scratch)
    for y in range(top, bottom):
        for x in range(left, right):
            state.fences[y, x, 0] = state.fences[y, x + 1, 0] = 0
            state.fences[y, x, 1] = state.fences[y + 1, x, 1] = 0
    return GO_ON


REROUTING = (resurvey, end_detours)
