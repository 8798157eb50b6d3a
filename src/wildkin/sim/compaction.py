"""Keeps the tables of creatures and things dense and in order, and plans pointing at their rows."""

from wildkin.engine.codes import NONE, Cause, ThingLayer
from wildkin.engine.params import Model
from wildkin.engine.prefetch import creature_at, next_thing
from wildkin.engine.scratch import Moves, Scratch
from wildkin.engine.state import State
from wildkin.engine.system import creatures, parallel, serial, things
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.prefetch import prefetch
from wildkin.runtime.backend.raw import copy_bytes
from wildkin.runtime.grid import Dot
from wildkin.runtime.tables import Array, Table
from wildkin.sim.actions.plan import drop_plan, follows_creature
from wildkin.sim.directory import follow_compaction

_END = -(2**31)  # of a list of cycles
_ROWS_AHEAD = 12
_RUN = 32  # rows that a search looks at together


@parallel(creatures)
def find_survivors(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Give each creature its own row as its new one, or NONE if it has a cause of death."""
    for row in range(start, stop):
        me = creature_at(state, row)
        scratch.creature_moves.new_rows[row] = row if me.cause == Cause.ALIVE else NONE
        scratch.targets[row] = me.target


@parallel(things)
def find_leftovers(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Likewise for things, of which only food can be gone."""
    for row in range(start, stop):
        thing = next_thing(state, row)
        lasts = thing.energy > 0 or model.things[thing.type_id].layer == ThingLayer.OBJECTS
        scratch.thing_moves.new_rows[row] = row if lasts else NONE


@serial
def compact(model: Model, state: State, scratch: Scratch) -> None:
    """Remove those with no new row. The last rows fill the holes."""
    counters, counts = state.counters[0], scratch.counts[0]
    creatures, things = counters.creatures, counters.things
    for row in range(1 + max(creatures, things)):
        scratch.shifted[row] = False
    counters.creatures = _fill_holes(scratch.creature_moves, creatures, scratch.shifted)
    for row in range(counters.creatures, creatures):
        new_row = scratch.creature_moves.new_rows[row]
        if new_row != NONE:
            scratch.targets[new_row] = scratch.targets[row]
    counters.things = _fill_holes(scratch.thing_moves, things, scratch.shifted)
    counts.have_moved = counters.creatures + counters.things < creatures + things
    counts.reorders = False
    follow_compaction(state, scratch, creatures, things)


@inlined
def next_gone(new_rows: Array, row: int, stop: int) -> int:
    """Return the first row from this one on that has no new row, or else `stop`. Few have none."""
    while row + _RUN <= stop:
        any_gone = False
        for ahead in range(_RUN):
            any_gone |= new_rows[row + ahead] == NONE
        if any_gone:
            break
        row += _RUN
    while row < stop and new_rows[row] != NONE:
        row += 1
    return row


@inlined
def _fill_holes(moves: Moves, count: int, shifted: Array) -> int:
    """Return how many rows are left."""
    new_rows, left, hole = moves.new_rows, count, 0
    while True:
        hole = next_gone(new_rows, hole, left)
        if hole >= left:
            break
        left -= 1
        shifted[1 + hole] = shifted[1 + left] = True
        if new_rows[left] != NONE:
            new_rows[left] = hole
            hole += 1
    if left < count:
        vacate(moves, left, count)
    return left


@inlined
def vacate(moves: Moves, start: int, stop: int) -> None:
    """Copy each of these rows to its new one, if it has one, and leave zeros."""
    for rows in moves.tables:
        for row in range(start, stop):
            if moves.new_rows[row] != NONE:
                copy_bytes(rows[row], rows[moves.new_rows[row]])
            rows[row][:] = 0


@inlined
def plan_order(moves: Moves, dots: Table[Dot]) -> None:
    """Give the rows of an index the order of its dots, and list the cycles that this makes.

    In a cycle, each row takes what is in the next. The last, written as ~row, takes the first's.
    """
    for row in range(len(dots)):
        moves.old_rows[row] = dots[row].row
        moves.new_rows[dots[row].row] = row
    listed = 0
    for first in range(len(dots)):
        row = first
        while dots[row].row != row:  # it moves, and is on no cycle yet
            moves.cycles[listed] = ~row if moves.old_rows[row] == first else row
            listed += 1
            dots[row].row, row = row, moves.old_rows[row]
    moves.cycles[listed] = _END


@inlined
def _tables_to_order(model: Model, state: State, scratch: Scratch) -> int:
    tables = len(scratch.creature_moves.tables) + len(scratch.thing_moves.tables)
    return tables if scratch.counts[0].have_moved else 0


@parallel(_tables_to_order)
def put_in_order(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Move each table's rows as planned."""
    ours, theirs = scratch.creature_moves, scratch.thing_moves
    for place in range(start, stop):
        is_ours = place < len(ours.tables)
        rows = ours.tables[place] if is_ours else theirs.tables[place - len(ours.tables)]
        if rows.shape[1]:
            spare = scratch.space.row[: rows.shape[1]]
            _permute(rows, ours.cycles if is_ours else theirs.cycles, spare)


@inlined
def _permute(rows: Array, cycles: Array, spare: Array) -> None:
    """In place, a cycle at a time, as a copy of a large table would raise the peak of memory."""
    place = 0
    while cycles[place] != _END:
        copy_bytes(rows[cycles[place]], spare)
        while cycles[place] >= 0:
            prefetch(rows, cycles[min(place + _ROWS_AHEAD, len(cycles) - 1)], len(spare))
            source = cycles[place + 1]
            copy_bytes(rows[max(source, ~source)], rows[cycles[place]])
            place += 1
        copy_bytes(spare, rows[~cycles[place]])
        place += 1


@inlined
def _creatures_to_retarget(model: Model, state: State, scratch: Scratch) -> int:
    return state.counters[0].creatures if scratch.counts[0].have_moved else 0


@parallel(_creatures_to_retarget)
def retarget(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Point plans at their targets' new rows, and drop those whose targets are gone."""
    of_creatures, of_things = scratch.creature_moves.new_rows, scratch.thing_moves.new_rows
    reorders = scratch.counts[0].reorders
    for row in range(start, stop):
        if reorders or scratch.shifted[1 + scratch.targets[row]]:
            me = creature_at(state, row) if reorders else state.creatures[row]
            if me.target != NONE:
                me.target = (of_creatures if follows_creature(model, me) else of_things)[me.target]
                if me.target == NONE:
                    drop_plan(me)
