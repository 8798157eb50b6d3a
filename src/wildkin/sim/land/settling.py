"""What new terrain, or a new fence, does to the creatures and things that are there."""

from numpy import float32

from wildkin.engine.codes import Footing
from wildkin.engine.orders import GO_ON, Order, rule
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State, Thing
from wildkin.engine.system import serial
from wildkin.runtime.backend import inlined
from wildkin.scenario.commands import BaseCommand
from wildkin.sim.actions.reach import is_stranded
from wildkin.sim.body.removal import clear_if_spent
from wildkin.sim.directory import creatures_in, refile_thing, things_in
from wildkin.sim.followers import withdraw
from wildkin.sim.food.food import is_object
from wildkin.sim.land.gaits import WALKING, footing_at
from wildkin.sim.land.paths import LOOK_AHEAD, OWN_GROUND, UNREACHED, is_clear
from wildkin.sim.land.tiles import Tiles, as_box, edited, grown, holds, whole_map

_DRIFTS = ((0, 1), (1, 0), (0, -1), (-1, 0))  # the first wins ties
# A waypoint is within LOOK_AHEAD, unless it is the bank beside a target in the water. That may be
# as far off as the creature sees, which is seldom further than this.
_FAR_WAYPOINT = 24  # tiles


@serial
def settle(model: Model, state: State, scratch: Scratch) -> None:
    """Flooded objects wash ashore, and flooded food spoils, so that none heads for it."""
    tiles, counters = edited(scratch), state.counters[0]
    _halt_swimmers_near_walls(model, state, scratch, tiles)
    # Objects that had no way to land may lie anywhere.
    within = whole_map(state) if scratch.land.edit[0].was_cut_off else tiles
    rows, spoiled = things_in(state, scratch, as_box(within))[0], 0
    for row in rows:
        thing = state.things[row]
        if thing.held:
            continue
        if is_object(model, thing):
            scratch.outcome[0].thing = row
            wash_ashore(model, state, scratch)
        elif holds(tiles, thing.x, thing.y) and _has_lost_its_bed(model, state, scratch, thing):
            counters.ledger.rotted += thing.energy
            thing.energy, rows[spoiled] = 0.0, row
            spoiled += 1
    for row in rows[:spoiled]:
        scratch.outcome[0].thing, before = row, counters.things + 1
        while row < counters.things < before:  # what takes its row may have spoiled too
            before = counters.things
            clear_if_spent(model, state, scratch)


@inlined
def _has_lost_its_bed(model: Model, state: State, scratch: Scratch, food: Thing) -> bool:
    x, y, beds = int(food.x), int(food.y), model.beds[food.type_id]
    left, top, _, _ = edited(scratch)
    before, after = scratch.land.before[y - top, x - left], state.terrain[y, x]
    return bool(after == model.wall or (beds[before] and not beds[after]))


@inlined
def _halt_swimmers_near_walls(model: Model, state: State, scratch: Scratch, tiles: Tiles) -> None:
    """A swimmer heads for its waypoint through anything, so make those near walls pick anew."""
    (left, top, right, bottom), has_walls = grown(state, tiles, 2 * LOOK_AHEAD), False
    for y in range(top, bottom):
        for x in range(left, right):
            has_walls |= state.terrain[y, x] == model.wall
    if has_walls:
        for row in creatures_in(state, scratch, as_box(grown(state, tiles, LOOK_AHEAD)))[0]:
            me = state.creatures[row]
            me.detouring &= footing_at(model, state, me.gait, me.x, me.y) == Footing.STANDS


@serial
def end_detours(model: Model, state: State, scratch: Scratch) -> None:
    """A walker whose waypoint the edit has cut off chooses its way anew."""
    tiles = edited(scratch)
    left, top, right, bottom = grown(state, tiles, 1)
    for row in creatures_in(state, scratch, as_box(grown(state, tiles, _FAR_WAYPOINT)))[0]:
        me = state.creatures[row]
        passes = min(me.x, me.way_x) <= right and max(me.x, me.way_x) >= left
        passes &= min(me.y, me.way_y) <= bottom and max(me.y, me.way_y) >= top
        if me.detouring and passes and not is_stranded(model, state, me):
            me.detouring = is_clear(model, state, me.gait, me, me.way_x, me.way_y)


@rule(BaseCommand)
def wash_ashore(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """If the outcome's thing is in the water, move it to the nearest dry tile that it can reach."""
    row, field = scratch.outcome[0].thing, scratch.distances[WALKING, OWN_GROUND]
    thing, (height, width) = state.things[row], field.shape
    x, y = column, line = int(thing.x), int(thing.y)
    if not 0 < field[y, x] < UNREACHED:
        return GO_ON
    for _ in range(field[y, x]):
        for dx, dy in _DRIFTS:
            if 0 <= x + dx < width and 0 <= y + dy < height and field[y + dy, x + dx] < field[y, x]:
                x, y = x + dx, y + dy
                break
    withdraw(model, state, scratch, row)
    # It keeps its place within a tile, so that two seldom land on one spot.
    thing.x = x + 0.1 + float(float32(0.8) * float32(thing.x - column))
    thing.y = y + 0.1 + float(float32(0.8) * float32(thing.y - line))
    refile_thing(state, scratch, row)
    return GO_ON
