"""Finds the creatures and things in a few tiles, and those whose plans have a given target.

A tick moves everyone, and keeping these lists right would slow it. So the first search after a
tick files every row anew, in one quick pass, and later searches cost only as much as they find.
Between ticks, whatever moves a row or gives it a target must call `refile` or `refile_thing`.
New rows need no call, nor do plans that are dropped. Ids are kept up in the tick itself.
"""

from typing import Any

from wildkin.engine.codes import NO_ACTOR, NONE
from wildkin.engine.directory import BLOCK, Register
from wildkin.engine.orders import GO_ON, Order, rule
from wildkin.engine.params import Model
from wildkin.engine.prefetch import INDEXED, MOVED
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.engine.system import serial
from wildkin.runtime import chains, id_table
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.prefetch import prefetch
from wildkin.runtime.sorting import sort_by_bits
from wildkin.runtime.tables import Array, Table
from wildkin.scenario.commands import BaseCommand
from wildkin.sim.actions.plan import drop_plan, follows_creature

Box = tuple[float, float, float, float]  # left, top, right and bottom, in tiles
_AHEAD = 24  # rows


@inlined
def creatures_in(state: State, scratch: Scratch, box: Box) -> tuple[Array]:
    """Return their rows, in order. The right and bottom edges are outside the box.

    The list lasts until the next call, and its rows may be moved and refiled meanwhile. It is in a
    tuple, as Numba lets a function that can't allocate return a view in no other way.
    """
    count = state.counters[0].creatures
    return _rows_in(state, scratch, scratch.directory.creatures, state.creatures[:count], box)


@inlined
def things_in(state: State, scratch: Scratch, box: Box) -> tuple[Array]:
    count = state.counters[0].things
    return _rows_in(state, scratch, scratch.directory.things, state.things[:count], box)


@inlined
def _rows_in(
    state: State, scratch: Scratch, register: Register, rows: Table[Any], box: Box
) -> tuple[Array]:
    places, listed, found = register.places, register.listed, 0
    for row in range(places.filed[0], len(rows)):
        prefetch(rows, row + _AHEAD, INDEXED)
        chains.file(places, row, _place(state, rows[row].x, rows[row].y))
    places.filed[0] = len(rows)
    height, width = state.terrain.shape
    left, top, right, bottom = box
    for line in range(int(max(top, 0.0)) // BLOCK, int(min(bottom, height)) // BLOCK + 1):
        for column in range(int(max(left, 0.0)) // BLOCK, int(min(right, width)) // BLOCK + 1):
            row = chains.first(places, _place(state, column * BLOCK, line * BLOCK))
            while row != NONE:
                if row < len(rows) and left <= rows[row].x < right and top <= rows[row].y < bottom:
                    listed[found] = row
                    found += 1
                row = chains.after(places, row)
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
    for row in range(followers.filed[0], count):
        prefetch(state.creatures, row + _AHEAD, MOVED)
        chains.file(followers, row, _aim(model, state, state.creatures[row]))
    followers.filed[0] = count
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
    """A step for the outcome's creature, which may also have been moved."""
    interrupt(model, state, scratch, scratch.outcome[0].creature)
    refile(model, state, scratch, scratch.outcome[0].creature)
    return GO_ON


@serial
def follow_order(model: Model, state: State, scratch: Scratch) -> None:
    """Comes once the index may have put the rows in a new order."""
    counters, ours, theirs = (
        state.counters[0],
        scratch.directory.creatures,
        scratch.directory.things,
    )
    _forget(scratch)
    if scratch.counts[0].have_moved:
        ours.ids.fill[0].rows = theirs.ids.fill[0].rows = 0
        follow_compaction(state, scratch, counters.creatures, counters.things)


@inlined
def follow_compaction(state: State, scratch: Scratch, creatures: int, things: int) -> None:
    """There were so many rows, and the last of them have filled the holes."""
    counters, directory = state.counters[0], scratch.directory
    _forget(scratch)
    moved = scratch.creature_moves.new_rows[counters.creatures : creatures]
    id_table.enter_moved(directory.creatures.ids, state.creatures, counters.creatures, moved)
    moved = scratch.thing_moves.new_rows[counters.things : things]
    id_table.enter_moved(directory.things.ids, state.things, counters.things, moved)


@inlined
def _forget(scratch: Scratch) -> None:
    directory = scratch.directory
    directory.creatures.places.filed[0] = directory.things.places.filed[0] = 0
    directory.followers.filed[0] = 0
