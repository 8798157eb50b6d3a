"""Keeps the tables of creatures and things dense and in order, and plans pointing at their rows.

Few rows go in a tick, and a pass to find them would wait on memory for all the rest. So whatever
has a row at hand leaves a note: metabolising and rotting for every row, and then any later rule
that kills a creature or uses up food.
"""

from wildkin.engine.codes import NONE, Cause, ThingLayer
from wildkin.engine.directory import LONGEST_LEAP
from wildkin.engine.params import Model
from wildkin.engine.prefetch import MOVED, next_creature, next_thing
from wildkin.engine.scratch import Moves, Scratch
from wildkin.engine.state import Creature, State, Thing
from wildkin.engine.system import parallel, serial
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.prefetch import prefetch, prefetch_to_write
from wildkin.runtime.backend.raw import copy_bytes
from wildkin.runtime.grid import Dot
from wildkin.runtime.notes import list_noted
from wildkin.runtime.tables import Array, Table
from wildkin.sim.actions.plan import drop_plan, follows_creature
from wildkin.sim.directory import follow_compaction, note_loose

GONE = 1  # a bit in `Scratch.thing_notes`, and in `Scratch.notes` from metabolising on
_CREATURE, _THING = 1, 2  # bits in `Scratch.shifted`
_END = -(2**31)  # of a list of cycles
_ROWS_AHEAD = 12


@inlined
def note_fate(scratch: Scratch, row: int, me: Creature) -> None:
    """Note what the end of the tick needs to know of a creature."""
    scratch.notes[row], scratch.targets[row] = GONE * (me.cause != Cause.ALIVE), me.target
    if me.moved > LONGEST_LEAP:
        note_loose(scratch, row)


@inlined
def is_spent(model: Model, thing: Thing) -> bool:
    """Of things, only food can be gone."""
    return thing.energy <= 0 and model.things[thing.type_id].layer != ThingLayer.OBJECTS


@inlined
def note_if_spent(model: Model, state: State, scratch: Scratch, row: int) -> None:
    """For a rule of the tick that has taken energy from a thing."""
    scratch.thing_notes[row] |= GONE * is_spent(model, state.things[row])


@inlined
def _unnoted_creatures(model: Model, state: State, scratch: Scratch) -> int:
    return state.counters[0].creatures - scratch.counts[0].noted_creatures


@parallel(_unnoted_creatures)
def find_survivors(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Take the notes that are missing: in a tick those of the newborn, and between ticks all."""
    first = scratch.counts[0].noted_creatures
    for row in range(first + start, first + stop):
        note_fate(scratch, row, next_creature(state, row, MOVED))


@inlined
def _unnoted_things(model: Model, state: State, scratch: Scratch) -> int:
    return state.counters[0].things - scratch.counts[0].noted_things


@parallel(_unnoted_things)
def find_leftovers(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Likewise for things."""
    first = scratch.counts[0].noted_things
    for row in range(first + start, first + stop):
        scratch.thing_notes[row] = GONE * is_spent(model, next_thing(state, row))


@serial
def compact(model: Model, state: State, scratch: Scratch) -> None:
    """Remove those that are gone. The last rows fill the holes."""
    counters, counts, shifted = state.counters[0], scratch.counts[0], scratch.shifted
    creatures, things, ours = counters.creatures, counters.things, scratch.creature_moves
    for row in range(1 + max(creatures, things)):
        shifted[row] = 0
    counters.creatures = _fill_holes(ours, scratch.notes, creatures, shifted, _CREATURE)
    for row in range(counters.creatures, creatures):
        if ours.new_rows[row] != NONE:
            scratch.targets[ours.new_rows[row]] = scratch.targets[row]
    counters.things = _fill_holes(scratch.thing_moves, scratch.thing_notes, things, shifted, _THING)
    counts.have_moved = counters.creatures + counters.things < creatures + things
    follow_compaction(state, scratch, creatures, things)
    counts.noted_creatures = counts.noted_things = 0
    counts.reorders = False


@inlined
def _fill_holes(moves: Moves, notes: Array, count: int, shifted: Array, bit: int) -> int:
    """Return how many rows are left."""
    gone = moves.listed[: list_noted(notes, count, GONE, moves.listed)]
    left, filled = count - len(gone), 0
    for row in gone:
        moves.new_rows[row] = NONE
        shifted[1 + row] |= bit
    for row in range(count - 1, left - 1, -1):
        if not notes[row] & GONE:
            moves.new_rows[row] = gone[filled]
            shifted[1 + row] |= bit
            filled += 1
    if left < count:
        vacate(moves, left, count)
    return left


@inlined
def vacate(moves: Moves, start: int, stop: int) -> None:
    """Copy each of these rows to its new one, if it has one, and leave zeros."""
    for rows in moves.tables:
        for row in range(start, stop if rows.shape[1] else start):
            prefetch_to_write(rows, moves.new_rows[min(row + _ROWS_AHEAD, stop - 1)], rows.shape[1])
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
            moves.listed[listed] = ~row if moves.old_rows[row] == first else row
            listed += 1
            dots[row].row, row = row, moves.old_rows[row]
    moves.listed[listed] = _END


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
            _permute(rows, ours.listed if is_ours else theirs.listed, spare)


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
    reorders, rows, count = scratch.counts[0].reorders, scratch.followers[start:stop], 0
    for row in range(start, stop):
        if reorders or scratch.shifted[1 + scratch.targets[row]]:
            rows[count] = row
            count += 1
    for place in range(count):
        prefetch_to_write(state.creatures, rows[min(place + 2 * _ROWS_AHEAD, count - 1)], MOVED)
        me = state.creatures[rows[place]]
        if me.target == NONE:
            continue
        is_creature = follows_creature(model, me)
        if reorders or scratch.shifted[1 + me.target] & (_CREATURE if is_creature else _THING):
            moved = scratch.creature_moves.new_rows if is_creature else scratch.thing_moves.new_rows
            me.target = scratch.targets[rows[place]] = moved[me.target]
            if me.target == NONE:
                drop_plan(me)
