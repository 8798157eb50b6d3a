"""The rules of the commands that change the land.

Each notes its rectangle in `Scratch.land` and lays new terrain. SETTLING then does all the rest.
"""

import math

from wildkin.engine.orders import GO_ON, Order, rule
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined
from wildkin.scenario.commands import InRectangle
from wildkin.sim.land.commands import PaintTerrain, RaiseLand, SetSeaLevel, Unblock
from wildkin.sim.land.eviction import evict
from wildkin.sim.land.gaits import on_map
from wildkin.sim.land.places import OFF_MAP, circle, to_tiles
from wildkin.sim.land.retiling import SETTLING, begin_edit, retile_one
from wildkin.sim.land.terrain import is_under, natural_terrain
from wildkin.sim.land.tiles import edited, grown, whole_map

_HILL_RADIUS, _HILL_LIMITS = RaiseLand.usual_radius, RaiseLand.radius_limits


@rule(InRectangle)
def find_rectangle(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    (height, width), (x, y) = state.terrain.shape, to_tiles(model, order.x, order.y)
    if not on_map(state, x, y):
        return OFF_MAP
    left, right = _span(model, x, order.width, width)
    top, bottom = _span(model, y, order.height, height)
    if right > width or bottom > height:
        return OFF_MAP
    begin_edit(model, state, scratch, (left, top, right, bottom))
    return GO_ON


@inlined
def _span(model: Model, start: float, units: float, side: int) -> tuple[int, int]:
    """The first tile that a length overlaps, and the one after its last. NaN is one tile."""
    end = start if math.isnan(units) else min(start + units / model.scale, side + 1.0)
    first = min(math.floor(_snapped(model, start)), side - 1)
    return first, max(first + 1, math.ceil(_snapped(model, end)))


@inlined
def _snapped(model: Model, tiles: float) -> float:
    edge = float(math.floor(tiles + 0.5))
    return edge if abs(tiles - edge) <= model.edge_tolerance else tiles


@rule(PaintTerrain)
def choose_walls(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """Turn the order of a Block into that of a PaintTerrain."""
    order.terrain = model.wall
    return GO_ON


@rule(PaintTerrain)
def paint(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    left, top, right, bottom = edited(scratch)
    for y in range(top, bottom):
        for x in range(left, right):
            if state.terrain[y, x] != model.wall:
                state.terrain[y, x] = order.terrain
    return GO_ON


@rule(Unblock)
def unblock(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    left, top, right, bottom = edited(scratch)
    for y in range(top, bottom):
        for x in range(left, right):
            if state.terrain[y, x] == model.wall:
                state.terrain[y, x] = natural_terrain(model, state, x, y)
    return GO_ON


@rule(RaiseLand)
def raise_hill(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """The hill is a bell, centred on the tile at (x, y), that dies away at the radius."""
    refused, at_x, at_y, radius = circle(model, state, order, _HILL_RADIUS, _HILL_LIMITS)
    if refused:
        return refused
    column, line = int(at_x), int(at_y)
    tiles = grown(state, (column, line, column + 1, line + 1), int(radius))
    left, top, right, bottom = begin_edit(model, state, scratch, tiles)
    for y in range(top, bottom):
        for x in range(left, right):
            square = ((x - column) * (x - column) + (y - line) * (y - line)) / (radius * radius)
            if square < 1:
                gain = order.amount * ((1 - square) * (1 - square))
                state.elevation[y, x] = min(max(state.elevation[y, x] + gain, 0.0), 1.0)
                retile_one(model, state, x, y)
    return GO_ON


@rule(SetSeaLevel)
def set_sea_level(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    left, top, right, bottom = begin_edit(model, state, scratch, whole_map(state))
    before, state.counters[0].sea_level = state.counters[0].sea_level, order.level
    for y in range(top, bottom):
        for x in range(left, right):
            elevation = state.elevation[y, x]
            if is_under(elevation, before) != is_under(elevation, order.level):
                retile_one(model, state, x, y)
    return GO_ON


PAINTING = (find_rectangle, evict, paint, *SETTLING)
