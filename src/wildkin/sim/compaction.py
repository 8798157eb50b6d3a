"""Keeps the tables of creatures and things dense and in order, and plans pointing at their rows."""

from wildkin.engine.codes import NONE, Cause, ThingLayer
from wildkin.engine.params import Model
from wildkin.engine.prefetch import creature_at
from wildkin.engine.scratch import Moves, Scratch
from wildkin.engine.state import State
from wildkin.engine.system import creatures, parallel, serial
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.prefetch import prefetch
from wildkin.runtime.grid import Dot
from wildkin.runtime.tables import Array, Table
from wildkin.sim.actions.plan import drop_plan, follows_creature


@parallel(creatures)
def find_survivors(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Give each creature its own row as its new one, or NONE if it has a cause of death."""
    for row in range(start, stop):
        is_alive = creature_at(state, row).cause == Cause.ALIVE
        scratch.creature_moves.new_rows[row] = row if is_alive else NONE


@serial
def compact(model: Model, state: State, scratch: Scratch) -> None:
    """Remove those with no new row, and the food that is gone. The last rows fill the holes."""
    counters, things = state.counters[0], scratch.thing_moves
    for row in range(counters.things):
        thing = state.things[row]
        lasts = thing.energy > 0 or model.things[thing.type_id].layer == ThingLayer.OBJECTS
        things.new_rows[row] = row if lasts else NONE
    before = counters.creatures, counters.things
    counters.creatures = _fill_holes(scratch.creature_moves, counters.creatures)
    counters.things = _fill_holes(things, counters.things)
    scratch.counts[0].have_moved = counters.creatures < before[0] or counters.things < before[1]


@inlined
def _fill_holes(moves: Moves, count: int) -> int:
    """Return how many rows are left. Those that are freed become zeros."""
    new_rows, left, hole = moves.new_rows, count, 0
    while hole < left:
        if new_rows[hole] != NONE:
            hole += 1
            continue
        left -= 1
        if new_rows[left] != NONE:
            new_rows[left] = hole
            hole += 1
    if left < count:
        for rows in moves.tables:
            for row in range(left, count):
                if new_rows[row] != NONE:
                    copy_bytes(rows[row], rows[new_rows[row]])
                rows[row][:] = 0
    return left


@inlined
def plan_order(moves: Moves, dots: Table[Dot]) -> None:
    """Give the rows of an index the order of its dots, and list the cycles that this makes."""
    for row in range(len(dots)):
        moves.old_rows[row] = dots[row].row
        moves.new_rows[dots[row].row] = row
    cycles = 0
    for first in range(len(dots)):
        if dots[first].row != first:  # it moves, and is on no cycle yet
            moves.cycles[cycles] = row = first
            cycles += 1
            while dots[row].row != row:
                dots[row].row, row = row, moves.old_rows[row]
    moves.cycles[cycles] = NONE


@inlined
def _tables_to_order(model: Model, state: State, scratch: Scratch) -> int:
    tables = len(scratch.creature_moves.tables) + len(scratch.thing_moves.tables)
    return tables if scratch.counts[0].have_moved else 0


@parallel(_tables_to_order)
def put_in_order(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Move each table's rows as planned."""
    ours, theirs = scratch.creature_moves, scratch.thing_moves
    for place in range(start, stop):
        if place < len(ours.tables):
            _permute(ours.tables[place], ours.old_rows, ours.cycles, scratch.space.row)
        else:
            rows = theirs.tables[place - len(ours.tables)]
            _permute(rows, theirs.old_rows, theirs.cycles, scratch.space.row)


@inlined
def _permute(rows: Array, old_rows: Array, cycles: Array, space: Array) -> None:
    """In place, a cycle at a time, as a copy of a large table would raise the peak of memory."""
    spare = space[: rows.shape[1]]
    for first in cycles:
        if first == NONE or not len(spare):
            break
        copy_bytes(rows[first], spare)
        row = first
        while old_rows[row] != first:
            source = old_rows[row]
            prefetch(rows, old_rows[source], len(spare))
            copy_bytes(rows[source], rows[row])
            row = source
        copy_bytes(spare, rows[row])


@inlined
def copy_bytes(source: Array, target: Array) -> None:
    for byte in range(len(source)):
        target[byte] = source[byte]


@inlined
def _creatures_to_retarget(model: Model, state: State, scratch: Scratch) -> int:
    return state.counters[0].creatures if scratch.counts[0].have_moved else 0


@parallel(_creatures_to_retarget)
def retarget(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Point plans at their targets' new rows, and drop those whose targets are gone."""
    new_creatures, new_things = scratch.creature_moves.new_rows, scratch.thing_moves.new_rows
    for row in range(start, stop):
        me = creature_at(state, row)
        # Whether there is a target is hard to predict, and few targets have moved.
        if _has_moved(new_creatures, me.target) | _has_moved(new_things, me.target):
            follows = follows_creature(model, me)
            me.target = new_creatures[me.target] if follows else new_things[me.target]
            if me.target == NONE:
                drop_plan(me)


@inlined
def _has_moved(new_rows: Array, row: int) -> bool:
    nearest = min(max(row, 0), len(new_rows) - 1)
    return bool((nearest == row) & (new_rows[nearest] != row))


CLEARING = (find_survivors, compact, retarget)  # what a command runs once it has used food up
