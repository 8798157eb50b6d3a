"""Finds the creatures, things or spawners in a few tiles, for a command.

They are read from lists that are allowed to be out of date, as keeping them right would slow the
tick. A search first files anew the few rows that could be in its answer, which it learns from the
tick's index. Without that, as in a world that was just loaded, it files every row.

A tick must move a creature no further than its `moved`, and a thing not at all once it is indexed.
A command that moves a row must then refile it. New rows need no call.
"""

from collections.abc import Callable
from typing import Any

from wildkin.engine.codes import GUILDS, NONE, THING_LAYERS
from wildkin.engine.directory import BLOCK, LONGEST_LEAP, LOOSE, Register
from wildkin.engine.params import Model
from wildkin.engine.prefetch import INDEXED
from wildkin.engine.scratch import Moves, Scratch
from wildkin.engine.state import State
from wildkin.engine.system import serial
from wildkin.runtime import chains, id_table
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.prefetch import prefetch
from wildkin.runtime.chains import Chains
from wildkin.runtime.grid import Grid, cells_near
from wildkin.runtime.notes import list_noted
from wildkin.runtime.sorting import sort_by_bits
from wildkin.runtime.tables import Array, Table

Box = tuple[float, float, float, float]  # left, top, right and bottom, in tiles
AHEAD = 24  # rows that a pass prefetches


@inlined
def note_loose(scratch: Scratch, row: int) -> None:
    """Have every search look at a creature until the next tick, as the index may not lead to it.

    That is one that leaps, or whose target may be over TETHER from where it began the tick.
    """
    scratch.plans[row] = -LOOSE  # the sign bit: an unsigned table would slow its writers


@inlined
def creatures_in(state: State, scratch: Scratch, box: Box) -> tuple[Array]:
    """Return their rows, in order. The right and bottom edges are outside the box.

    The list lasts until the next call, and its rows may be moved and refiled meanwhile. It is in a
    tuple, as Numba lets a function that can't allocate return a view in no other way.
    """
    register, rows = scratch.directory.creatures, state.creatures[: state.counters[0].creatures]
    moves, grid = scratch.creature_moves, scratch.creature_grid
    _file_near(state, register, moves, rows, box, grid, GUILDS + 1, LONGEST_LEAP + 1)
    return _rows_in(state, scratch, register.places, register.listed, rows, box)


@inlined
def things_in(state: State, scratch: Scratch, box: Box) -> tuple[Array]:
    register, rows = scratch.directory.things, state.things[: state.counters[0].things]
    moves, grid = scratch.thing_moves, scratch.thing_grid
    _file_near(state, register, moves, rows, box, grid, THING_LAYERS, 0)
    # The last layer has a gift where its owner stands, which may be anywhere.
    first, stop = (
        grid.starts[THING_LAYERS * grid.across * grid.down],
        grid.starts[len(grid.starts) - 1],
    )
    for dot in grid.dots[first:stop]:
        _file_if_in((state, register, rows, box), present_row(register, moves, dot.row))
    return _rows_in(state, scratch, register.places, register.listed, rows, box)


@inlined
def spawners_in(state: State, scratch: Scratch, box: Box) -> tuple[Array]:
    directory, rows = scratch.directory, state.spawners[: state.counters[0].spawners]
    return _rows_in(state, scratch, directory.spawners, directory.listed_spawners, rows, box)


@inlined
def square(x: float, y: float, far: float) -> Box:
    """A box that has all within so many tiles of a point."""
    return x - far - 1.0, y - far - 1.0, x + far + 1.0, y + far + 1.0


@inlined
def _file_near(
    state: State,
    register: Register,
    moves: Moves,
    rows: Table[Any],
    box: Box,
    grid: Grid,
    layers: int,
    far: int,
) -> None:
    """Of those that were no further than this from the box as the last tick began, new or loose."""
    (left, top, right, bottom), turnover = box, register.turnover[0]
    near, search = (left - far, top - far, right + far, bottom + far), (state, register, rows, box)
    visit_near(register, moves, grid, layers, near, _file_if_in, search)
    for row in range(turnover.indexed, turnover.reached):
        prefetch(rows, present_row(register, moves, min(row + AHEAD, turnover.reached)), INDEXED)
        _file_if_in(search, present_row(register, moves, row))


@inlined
def visit_near(
    register: Register,
    moves: Moves,
    grid: Grid,
    layers: int,
    box: Box,
    visit: Callable[[Any, int], None],
    search: Any,
) -> None:
    """Call `visit` with `search` and each row that is loose, or that the index has in a box.

    It must be inlined, and bear with others too: NONE, rows that are out of use, and repeats.
    """
    left, top, right, bottom = box
    for layer in range(layers):
        line, last, length = cells_near(grid, layer, left, top, right, bottom)
        while line <= last:
            for dot in grid.dots[grid.starts[line] : grid.starts[line + length]]:
                visit(search, present_row(register, moves, dot.row))
            line += grid.across
    for row in moves.listed[: register.turnover[0].loose]:
        visit(search, present_row(register, moves, row))


@inlined
def present_row(register: Register, moves: Moves, row: int) -> int:
    """Of one that had this row during the last tick, or NONE."""
    return int(row) if row < register.turnover[0].kept else int(moves.new_rows[row])


@inlined
def _file_if_in(search: tuple[State, Register, Table[Any], Box], row: int) -> None:
    state, register, rows, box = search
    if row != NONE and _is_in(rows, box, row):
        chains.file(register.places, row, _place(state, rows[row].x, rows[row].y))


@inlined
def _is_in(rows: Table[Any], box: Box, row: int) -> bool:
    left, top, right, bottom = box
    return bool(row < len(rows) and left <= rows[row].x < right and top <= rows[row].y < bottom)


@inlined
def _rows_in(
    state: State, scratch: Scratch, places: Chains, listed: Array, rows: Table[Any], box: Box
) -> tuple[Array]:
    for row in range(places.filed[0], len(rows)):
        prefetch(rows, row + AHEAD, INDEXED)
        chains.file(places, row, _place(state, rows[row].x, rows[row].y))
    places.filed[0], found = len(rows), 0
    height, width = state.terrain.shape
    left, top, right, bottom = box
    for line in range(int(max(top, 0.0)) // BLOCK, int(min(bottom, height)) // BLOCK + 1):
        for column in range(int(max(left, 0.0)) // BLOCK, int(min(right, width)) // BLOCK + 1):
            row = chains.first(places, _place(state, column * BLOCK, line * BLOCK))
            while row != NONE:
                after = chains.after(places, row)
                if _is_in(rows, box, row):
                    listed[found] = row
                    found += 1
                else:  # or those that have left would pile up where a host often searches
                    there = _place(state, rows[row].x, rows[row].y) if row < len(rows) else NONE
                    chains.file(places, row, there)
                row = after
    sort_by_bits(listed[:found], listed[found:], scratch.space.places, 0, 32)
    return (listed[:found],)


@inlined
def _place(state: State, x: float, y: float) -> int:
    return int(y) // BLOCK * (int(state.terrain.shape[1]) // BLOCK + 1) + int(x) // BLOCK


@inlined
def refile_creature(state: State, scratch: Scratch, row: int) -> None:
    me = state.creatures[row]
    chains.file(scratch.directory.creatures.places, row, _place(state, me.x, me.y))


@inlined
def refile_thing(state: State, scratch: Scratch, row: int) -> None:
    thing = state.things[row]
    chains.file(scratch.directory.things.places, row, _place(state, thing.x, thing.y))


@inlined
def refile_spawner(state: State, scratch: Scratch, row: int) -> None:
    spawner = state.spawners[row]
    chains.file(scratch.directory.spawners, row, _place(state, spawner.x, spawner.y))


@serial
def follow_order(model: Model, state: State, scratch: Scratch) -> None:
    """Comes once the index may have put the rows in a new order."""
    counters, directory = state.counters[0], scratch.directory
    ours, theirs = directory.creatures, directory.things
    ours.turnover[0].indexed, theirs.turnover[0].indexed = counters.creatures, counters.things
    if scratch.counts[0].have_moved:
        ours.ids.fill[0].rows = theirs.ids.fill[0].rows = 0
        id_table.enter_moved(ours.ids, state.creatures, counters.creatures, ours.listed[:0])
        id_table.enter_moved(theirs.ids, state.things, counters.things, ours.listed[:0])


@inlined
def follow_compaction(state: State, scratch: Scratch, creatures: int, things: int) -> None:
    """There were so many rows, and the last of them have filled the holes."""
    counters, directory = state.counters[0], scratch.directory
    # The tick's index will serve, unless it is a command that has moved the rows.
    serves = scratch.counts[0].noted_creatures > 0
    ours, theirs = scratch.creature_moves, scratch.thing_moves
    _follow_moves(directory.things, theirs, state.things, things, counters.things, serves)
    _follow_moves(directory.creatures, ours, state.creatures, creatures, counters.creatures, serves)
    directory.followers.filed[0] = counters.creatures * serves
    turnover = directory.creatures.turnover[0]
    turnover.loose = list_noted(scratch.plans, turnover.indexed * serves, LOOSE, ours.listed)


@inlined
def _follow_moves(
    register: Register, moves: Moves, rows: Table[Any], reached: int, kept: int, serves: bool
) -> None:
    id_table.enter_moved(register.ids, rows, kept, moves.new_rows[kept:reached])
    register.turnover[0].reached, register.turnover[0].kept = reached * serves, kept
    register.places.filed[0] = kept * serves
