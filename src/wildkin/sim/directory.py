"""Finds what is in a few tiles, and the creatures whose plans have a given target.

Both are read from lists that are allowed to be out of date, as keeping them right would slow the
tick. A search first files anew the few rows that could be in its answer, which it learns from what
the tick has left behind. Without that, as in a world that was just loaded, it files every row.
Between ticks, whatever moves a row must first call `interrupt` or `withdraw`, as its followers are
sought where it is. Then, or on giving it a target, call `refile` or `refile_thing`. New rows need
no call, nor do plans that are dropped. Ids are kept up in the tick itself.
"""

from typing import Any

from wildkin.engine.codes import GUILDS, NO_ACTOR, NONE, THING_LAYERS
from wildkin.engine.directory import BLOCK, LONGEST_LEAP, LOOSE, TETHER, Register
from wildkin.engine.orders import GO_ON, Order, rule
from wildkin.engine.params import Model
from wildkin.engine.prefetch import INDEXED, MOVED
from wildkin.engine.scratch import Moves, Scratch
from wildkin.engine.state import Creature, State
from wildkin.engine.system import serial
from wildkin.runtime import chains, id_table
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.prefetch import prefetch
from wildkin.runtime.chains import Chains
from wildkin.runtime.grid import Grid, cells_near
from wildkin.runtime.notes import list_noted
from wildkin.runtime.sorting import sort_by_bits
from wildkin.runtime.tables import Array, Table
from wildkin.scenario.commands import BaseCommand
from wildkin.sim.actions.plan import drop_plan, follows_creature

Box = tuple[float, float, float, float]  # left, top, right and bottom, in tiles
_AHEAD = 24  # rows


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
        _file_if_in(state, register, rows, box, _present_row(register, moves, dot.row))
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
    for layer in range(layers):
        line, last, length = cells_near(
            grid, layer, left - far, top - far, right + far, bottom + far
        )
        while line <= last:
            for dot in grid.dots[grid.starts[line] : grid.starts[line + length]]:
                _file_if_in(state, register, rows, box, _present_row(register, moves, dot.row))
            line += grid.across
    for row in moves.listed[: turnover.loose]:
        _file_if_in(state, register, rows, box, _present_row(register, moves, row))
    for row in range(turnover.indexed, turnover.reached):
        prefetch(rows, _present_row(register, moves, min(row + _AHEAD, turnover.reached)), INDEXED)
        _file_if_in(state, register, rows, box, _present_row(register, moves, row))


@inlined
def _present_row(register: Register, moves: Moves, row: int) -> int:
    """Of one that had this row during the last tick, or NONE."""
    return int(row) if row < register.turnover[0].kept else int(moves.new_rows[row])


@inlined
def _file_if_in(state: State, register: Register, rows: Table[Any], box: Box, row: int) -> None:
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
        prefetch(rows, row + _AHEAD, INDEXED)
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
def refile(model: Model, state: State, scratch: Scratch, row: int) -> None:
    """Note a creature's new place or new target."""
    me, directory = state.creatures[row], scratch.directory
    chains.file(directory.creatures.places, row, _place(state, me.x, me.y))
    chains.file(directory.followers, row, _aim(model, state, me))


@inlined
def refile_thing(state: State, scratch: Scratch, row: int) -> None:
    thing = state.things[row]
    chains.file(scratch.directory.things.places, row, _place(state, thing.x, thing.y))


@inlined
def fell(state: State, scratch: Scratch, rows: Array) -> None:
    """Remove the spawners in these rows, which are in order. The last rows fill the holes."""
    counters, places = state.counters[0], scratch.directory.spawners
    for place in range(len(rows) - 1, -1, -1):
        row, last = rows[place], counters.spawners - 1
        state.spawners[row] = state.spawners[last]
        chains.file(places, row, _place(state, state.spawners[row].x, state.spawners[row].y))
        counters.spawners = places.filed[0] = last


@inlined
def aim_at_thing(state: State, row: int) -> int:
    """An aim is a target of any sort, as one number. A creature's is its row."""
    return len(state.creatures) + row


@inlined
def aim_at_actor(state: State, number: int) -> int:
    return len(state.creatures) + len(state.things) + number - 1


@inlined
def _aim(model: Model, state: State, me: Creature) -> int:
    if me.target == NONE:
        return NONE if me.actor == NO_ACTOR else aim_at_actor(state, me.actor)
    return int(me.target) if follows_creature(model, me) else aim_at_thing(state, me.target)


@inlined
def redirect(model: Model, state: State, scratch: Scratch, aim: int, target: int) -> bool:
    """Give each plan that has an aim another row as its target, or with NONE, drop it.

    Returns whether there was any.
    """
    followers, count, found = scratch.directory.followers, state.counters[0].creatures, False
    _file_followers(model, state, scratch, aim)
    while chains.first(followers, aim) != NONE:
        row = chains.first(followers, aim)
        me = state.creatures[row]
        if row < count and _aim(model, state, me) == aim:
            me.target, found = target, True
            if target == NONE:
                drop_plan(me)
        chains.file(followers, row, _aim(model, state, me) if row < count else NONE)
    return found


@inlined
def _file_followers(model: Model, state: State, scratch: Scratch, aim: int) -> None:
    """Of those that were near the target as the last tick began, or are loose."""
    directory, count, grid = scratch.directory, state.counters[0].creatures, scratch.creature_grid
    x, y, far, layers = 0.0, 0.0, _longest_tether(model) + LONGEST_LEAP, GUILDS + 1
    if aim >= aim_at_actor(state, 1):
        target, layers = NONE, 0
    elif aim >= aim_at_thing(state, 0):
        target = aim - aim_at_thing(state, 0)
        x, y = state.things[target].x, state.things[target].y
    else:
        target, it = aim, state.creatures[aim]
        x, y, far = it.x, it.y, far + it.moved  # a follower's goal may be where it set out from
        # If it is stranded, it may have gone any distance from a partner that waits for it.
        _file_if_for(model, state, scratch, target, scratch.targets[target])
    (left, top, right, bottom), moves = square(x, y, far), scratch.creature_moves
    for layer in range(layers):
        line, last, length = cells_near(grid, layer, left, top, right, bottom)
        while line <= last:
            for dot in grid.dots[grid.starts[line] : grid.starts[line + length]]:
                row = _present_row(directory.creatures, moves, dot.row)
                _file_if_for(model, state, scratch, target, row)
            line += grid.across
    for row in moves.listed[: directory.creatures.turnover[0].loose]:
        _file_if_for(model, state, scratch, target, _present_row(directory.creatures, moves, row))
    for row in range(directory.followers.filed[0], count):
        prefetch(state.creatures, row + _AHEAD, MOVED)
        chains.file(directory.followers, row, _aim(model, state, state.creatures[row]))
    directory.followers.filed[0] = count


@inlined
def _longest_tether(model: Model) -> float:
    """One that waits for its partner is not noted as loose, however far that reaches."""
    far = float(TETHER)
    for actions in model.actions:
        for action in actions:
            far = max(far, action.stretch)
    return far


@inlined
def _file_if_for(model: Model, state: State, scratch: Scratch, target: int, row: int) -> None:
    """It reads `Scratch.targets`, which is far smaller than the creatures."""
    if 0 <= row < state.counters[0].creatures and scratch.targets[row] == target:
        chains.file(scratch.directory.followers, row, _aim(model, state, state.creatures[row]))


@inlined
def interrupt(model: Model, state: State, scratch: Scratch, row: int) -> None:
    """Drop a creature's plan, and that of every creature that is heading for it."""
    drop_plan(state.creatures[row])
    redirect(model, state, scratch, row, NONE)


@inlined
def withdraw(model: Model, state: State, scratch: Scratch, row: int) -> None:
    """Drop every plan that is for a thing, and free it."""
    if redirect(model, state, scratch, aim_at_thing(state, row), NONE):
        state.things[row].in_use = False


@rule(BaseCommand)
def interrupt_creature(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """A step for the outcome's creature."""
    interrupt(model, state, scratch, scratch.outcome[0].creature)
    return GO_ON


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
