"""Clears the ground for a new wall."""

import math

from wildkin.engine.codes import NONE
from wildkin.engine.orders import GO_ON, Order, refusal, rule
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State, Thing
from wildkin.runtime.backend import inlined
from wildkin.sim.body.removal import fell
from wildkin.sim.directory import creatures_in, refile_thing, spawners_in, things_in
from wildkin.sim.followers import interrupt, refile, withdraw
from wildkin.sim.food.food import is_object
from wildkin.sim.land.commands import PaintTerrain
from wildkin.sim.land.gaits import WALKING, can_stand
from wildkin.sim.land.tiles import Tiles, as_box, edited, grown, holds

NO_LAND_LEFT = refusal("That would leave no land to stand on. Block a smaller rectangle.")
_MARGINS = (1, 16, 2**16)  # tiles round a wall in which ground is sought, in turn; the last is all


@rule(PaintTerrain)
def evict(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """If the paint is a wall, put creatures and objects outside it, and fell its spawners."""
    if order.terrain != model.wall:
        return GO_ON
    wall, margins = edited(scratch), scratch.land.margins
    trapped = creatures_in(state, scratch, as_box(wall))[0]
    buried = things_in(state, scratch, as_box(wall))[0]
    margins[:] = 0  # for a gait that needs no way out, or has none
    for row in trapped:
        margins[state.creatures[row].gait] = 1
    for row in buried:
        margins[WALKING] |= is_object(model, state.things[row])
    for gait in range(len(margins) - 1, -1, -1):  # walking comes last
        if margins[gait]:
            margins[gait] = _margin_with_ground(model, state, gait, wall)
            if not margins[gait]:  # they are left stranded, as they would be by a drained lake
                if gait == WALKING:
                    return NO_LAND_LEFT
                margins[WALKING] = 1
    for row in buried:  # first, while their users still have the plans that say so
        if is_object(model, state.things[row]):
            withdraw(model, state, scratch, row)
            _put_outside(model, state, scratch, state.things[row], WALKING)
            refile_thing(state, scratch, row)
    for row in trapped:
        interrupt(model, state, scratch, row)
        me = state.creatures[row]
        _put_outside(model, state, scratch, me, int(me.gait) if margins[me.gait] else WALKING)
        me.last_x, me.last_y = me.x, me.y
        refile(model, state, scratch, row)
    fell(state, scratch, spawners_in(state, scratch, as_box(wall))[0])
    return GO_ON


@inlined
def _margin_with_ground(model: Model, state: State, gait: int, wall: Tiles) -> int:
    for margin in _MARGINS:
        if _nearest_in(model, state, gait, grown(state, wall, margin), wall, 0.0, 0.0)[0] != NONE:
            return margin
    return 0


@inlined
def _put_outside(
    model: Model, state: State, scratch: Scratch, it: Creature | Thing, gait: int
) -> None:
    """On the nearest ground within its gait's margin. The search widens until it has that."""
    wall, x, y, reach = edited(scratch), float(it.x), float(it.y), 1
    west, north, east, south = grown(state, wall, scratch.land.margins[gait])
    while True:
        left, top, right, bottom = grown(state, (int(x), int(y), int(x) + 1, int(y) + 1), reach)
        near = max(left, west), max(top, north), min(right, east), min(bottom, south)
        column, line, square = _nearest_in(model, state, gait, near, wall, x, y)
        if square <= reach * reach:
            break
        reach *= 2
    it.x, it.y = min(max(x, column + 0.1), column + 0.9), min(max(y, line + 0.1), line + 0.9)


@inlined
def _nearest_in(
    model: Model, state: State, gait: int, tiles: Tiles, wall: Tiles, x: float, y: float
) -> tuple[int, int, float]:
    """The column and line of the nearest ground outside a wall, or NONE, and its distance squared.

    Of equally near tiles, the northern and then the western is taken.
    """
    (left, top, right, bottom), nearest = tiles, (NONE, NONE, math.inf)
    for line in range(top, bottom):
        column = left
        while column < right:
            if holds(wall, column, line):
                column = wall[2]
                continue
            dx, dy = column + 0.5 - x, line + 0.5 - y
            if dx * dx + dy * dy < nearest[2] and can_stand(model, state, gait, column, line):
                nearest = column, line, dx * dx + dy * dy
            column += 1
    return nearest
