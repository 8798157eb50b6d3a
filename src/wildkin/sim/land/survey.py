"""Measures the distance fields, and mends them when the land changes.

A field is for one gait and one place. It has each tile's steps to the nearest goal.
"""

from wildkin.engine.codes import NONE, Footing
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.engine.system import serial
from wildkin.runtime.backend import inlined
from wildkin.runtime.sorting import sort_by_bits
from wildkin.runtime.tables import Array
from wildkin.sim.land.gaits import is_closed
from wildkin.sim.land.paths import OWN_GROUND, STEPS, UNREACHED
from wildkin.sim.land.tiles import Tiles, edited, grown

_FURTHEST = UNREACHED - 1  # steps; any more count as this many
# A tile is listed as one integer: its column, above that its line, and above that its steps.
_LINE, _STEPS, _BITS = 16, 32, 0xFFFF


@serial
def survey(model: Model, state: State, scratch: Scratch) -> None:
    """Measure every field. A world needs this as it is made or opened."""
    for gait in range(scratch.distances.shape[0]):
        for place in range(scratch.distances.shape[1]):
            goals = _clear(model, state, scratch, gait, place)
            _flood(model, state, scratch, gait, place, 0, goals)
            field = scratch.distances[gait, place]
            scratch.land.goals[gait, place] = _goals_in(field, (0, 0, field.shape[1], len(field)))


@serial
def resurvey(model: Model, state: State, scratch: Scratch) -> None:
    """The result of `survey` after an edit, for the cost of the tiles whose distances change."""
    tiles = grown(state, edited(scratch), 1)  # as a tile may be a goal because of its neighbour
    for gait in range(scratch.distances.shape[0]):
        for place in range(scratch.distances.shape[1]):
            scratch.land.goals[gait, place] -= _goals_in(scratch.distances[gait, place], tiles)
            seeds, goals = _mend(model, state, scratch, gait, place, tiles), 0
            if seeds == NONE:
                seeds, goals = 0, _clear(model, state, scratch, gait, place)
            _flood(model, state, scratch, gait, place, seeds, goals)
            scratch.land.goals[gait, place] += _goals_in(scratch.distances[gait, place], tiles)


@inlined
def _goals_in(field: Array, tiles: Tiles) -> int:
    (left, top, right, bottom), goals = tiles, 0
    for y in range(top, bottom):
        for x in range(left, right):
            goals += field[y, x] == 0
    return goals


@inlined
def _is_goal(model: Model, state: State, gait: int, place: int, x: int, y: int) -> bool:
    """Whether a gait can stand on a tile, and is then at the place or on its bank."""
    height, width = state.terrain.shape
    if model.footing[gait, state.terrain[y, x]] != Footing.STANDS:
        return False
    if model.places[place, state.terrain[y, x]]:
        return True
    for dx, dy in STEPS:
        if 0 <= x + dx < width and 0 <= y + dy < height:
            beyond = state.terrain[y + dy, x + dx]
            is_bank = model.places[place, beyond] and model.footing[gait, beyond] != Footing.STANDS
            if is_bank and not is_closed(model, state, gait, x, y, x + dx, y + dy):
                return True
    return False


@inlined
def _is_passable(model: Model, state: State, gait: int, place: int, x: int, y: int) -> bool:
    """The stranded make for their own ground through anything but a wall."""
    if place == OWN_GROUND:
        return bool(state.terrain[y, x] != model.wall)
    return bool(model.footing[gait, state.terrain[y, x]] != Footing.BARRED)


@inlined
def _clear(model: Model, state: State, scratch: Scratch, gait: int, place: int) -> int:
    """Leave only a field's goals. Put the outermost on the frontier, and return how many."""
    field, count = scratch.distances[gait, place], 0
    height, width = field.shape
    for y in range(height):
        for x in range(width):
            field[y, x] = 0 if _is_goal(model, state, gait, place, x, y) else UNREACHED
    for y in range(height):
        north, south = max(y - 1, 0), min(y + 1, height - 1)
        for x in range(width):
            west, east = max(x - 1, 0), min(x + 1, width - 1)
            if field[y, x] == 0 and (
                field[north, x] | field[south, x] | field[y, west] | field[y, east]
            ):
                scratch.land.frontier[count] = y << _LINE | x
                count += 1
    return count


@inlined
def _flood(
    model: Model, state: State, scratch: Scratch, gait: int, place: int, seeds: int, count: int
) -> None:
    """Lower distances, breadth first, from the `count` tiles of the frontier.

    The first `seeds` suspects, which are in order of their steps, join it as it comes to them.
    """
    field, frontier = scratch.distances[gait, place], scratch.land.frontier
    height, width = field.shape
    waiting, joined, steps = scratch.land.suspects[0], 0, 0
    while count or joined < seeds:
        while joined < seeds and waiting[joined] >> _STEPS == steps:
            x, y = _unpacked(waiting[joined])
            frontier[count] = y << _LINE | x
            count += field[y, x] == steps  # or else the flood has been here
            joined += 1
        steps, end = min(steps + 1, _FURTHEST), count
        for tile in range(count):
            x, y = _unpacked(frontier[tile])
            for dx, dy in STEPS:
                to_x, to_y = x + dx, y + dy
                if (
                    0 <= to_x < width
                    and 0 <= to_y < height
                    and field[to_y, to_x] > steps
                    and _is_passable(model, state, gait, place, to_x, to_y)
                    and not is_closed(model, state, gait, x, y, to_x, to_y)
                ):
                    field[to_y, to_x], frontier[end] = steps, to_y << _LINE | to_x
                    end += 1
        for tile in range(count, end):  # so that only the table's first pages are ever touched
            frontier[tile - count] = frontier[tile]
        count = end - count
        if not count and joined < seeds:
            steps = waiting[joined] >> _STEPS


@inlined
def _mend(model: Model, state: State, scratch: Scratch, gait: int, place: int, tiles: Tiles) -> int:
    """Make a field ready to be flooded again. Return how many seeds there are, or NONE if too many.

    It forgets each distance that is now too short, and then those that were counted from it.
    """
    field, suspects = scratch.distances[gait, place], scratch.land.suspects[0]
    (left, top, right, bottom), count, done = tiles, 0, 0
    if (right - left) * (bottom - top) > len(suspects):
        return NONE
    for y in range(top, bottom):
        for x in range(left, right):
            suspects[count] = y << _LINE | x
            count += 1
    while done < count:
        x, y = _unpacked(suspects[done])
        steps, done = int(field[y, x]), done + 1
        if steps == UNREACHED or _reckoned(model, state, field, gait, place, x, y) <= steps:
            continue
        if count + len(STEPS) > len(suspects):
            return NONE
        field[y, x] = UNREACHED
        for dx, dy in STEPS:
            is_on_map = 0 <= x + dx < field.shape[1] and 0 <= y + dy < field.shape[0]
            if is_on_map and field[y + dy, x + dx] == min(steps + 1, _FURTHEST):
                suspects[count] = (y + dy) << _LINE | (x + dx)
                count += 1
    seeds = 0
    for suspect in range(count):
        x, y = _unpacked(suspects[suspect])
        steps = _reckoned(model, state, field, gait, place, x, y)
        if steps <= UNREACHED and min(steps, _FURTHEST) < field[y, x]:
            field[y, x] = steps = min(steps, _FURTHEST)
            suspects[seeds] = steps << _STEPS | y << _LINE | x
            seeds += 1
    spare = scratch.land.suspects[1]
    sort_by_bits(suspects[:seeds], spare, scratch.space.places, _STEPS, _STEPS + 16)
    return seeds


@inlined
def _reckoned(
    model: Model, state: State, field: Array, gait: int, place: int, x: int, y: int
) -> int:
    """A tile's steps by way of its nearest neighbour. It is over UNREACHED if there is no way."""
    if _is_goal(model, state, gait, place, x, y):
        return 0
    nearest = UNREACHED
    if _is_passable(model, state, gait, place, x, y):
        for dx, dy in STEPS:
            is_on_map = 0 <= x + dx < field.shape[1] and 0 <= y + dy < field.shape[0]
            if is_on_map and not is_closed(model, state, gait, x, y, x + dx, y + dy):
                nearest = min(nearest, int(field[y + dy, x + dx]))
    return nearest + 1


@inlined
def _unpacked(tile: int) -> tuple[int, int]:
    return int(tile) & _BITS, int(tile) >> _LINE & _BITS
