"""Indexes creatures and food by place, and lists this tick's thinkers."""

from wildkin.engine.codes import GUILDS, THING_LAYERS
from wildkin.engine.params import Model
from wildkin.engine.prefetch import creature_at
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.engine.system import creatures, parallel, serial
from wildkin.runtime import grid
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import has_gift
from wildkin.sim.body.body import is_egg
from wildkin.sim.compaction import plan_order

_THINKS, _HAS_GIFT = 1, 2  # bits
_BLOCK = 128  # thinkers that are grouped at a time, so that neighbours still come together
_REORDER_TICKS = 200
_LARGE = 4000  # creatures: more outgrow the processor's nearer caches, and repay a closer order
_LARGE_REORDER_TICKS = 50


@parallel(creatures)
def mark(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    tick = state.counters[0].tick
    for row in range(start, stop):
        me = creature_at(state, row)
        me.last_x, me.last_y, me.last_heading = me.x, me.y, me.heading
        about = not me.held and not is_egg(state, me)
        grid.mark(scratch.creature_grid, row, me.layer if about else GUILDS, me.x, me.y)
        thinks = about & (me.next_think <= tick)
        scratch.notes[row] = _THINKS * thinks + _HAS_GIFT * has_gift(model, me)
        scratch.plans[row] = 2 * (me.action + 1) + me.arrived


@inlined
def mark_thing(model: Model, state: State, scratch: Scratch, row: int) -> None:
    thing = state.things[row]
    layer = THING_LAYERS if thing.held else model.things[thing.type_id].layer
    grid.mark(scratch.thing_grid, row, layer, thing.x, thing.y)


@inlined
def _both_grids(model: Model, state: State, scratch: Scratch) -> int:
    return 2


@parallel(_both_grids)
def sort(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Now and then, also plan to put rows in cell order, so that neighbours lie close in memory."""
    counters = state.counters[0]
    for job in range(start, stop):
        if job:
            for row in range(scratch.counts[0].marked_things, counters.things):
                mark_thing(model, state, scratch, row)
            _hide_gifts(model, state, scratch)
        index = scratch.thing_grid if job else scratch.creature_grid
        count = counters.things if job else counters.creatures
        grid.sort(index, count)
        if _reorders(state) and job:
            plan_order(scratch.thing_moves, index.dots[:count])
        elif _reorders(state):
            plan_order(scratch.creature_moves, index.dots[:count])


@inlined
def _hide_gifts(model: Model, state: State, scratch: Scratch) -> None:
    """What no other can see, no other can snatch."""
    notes, count = 0, state.counters[0].creatures
    for row in range(count):
        notes |= scratch.notes[row]
    if notes & _HAS_GIFT:
        for me in state.creatures[:count]:
            if has_gift(model, me):
                grid.mark(scratch.thing_grid, me.target, THING_LAYERS, me.x, me.y)


@inlined
def _reorders(state: State) -> bool:
    counters = state.counters[0]
    interval = _LARGE_REORDER_TICKS if counters.creatures > _LARGE else _REORDER_TICKS
    return counters.tick % interval == 0


@serial
def list_thinkers(model: Model, state: State, scratch: Scratch) -> None:
    counters, counts, moves = state.counters[0], scratch.counts[0], scratch.creature_moves
    counts.have_moved = counts.reorders = reorders = _reorders(state)
    thinkers = 0
    for row in range(counters.creatures):
        scratch.thinkers[thinkers] = row
        thinkers += scratch.notes[moves.old_rows[row] if reorders else row] & _THINKS > 0
    counts.thinkers, scratch.claimed_slots[0] = thinkers, 0
    for first in range(0, thinkers, _BLOCK):
        _group_by_plan(model, scratch, first, min(first + _BLOCK, thinkers), reorders)


@inlined
def _group_by_plan(model: Model, scratch: Scratch, start: int, stop: int, reorders: bool) -> None:
    """Those with one plan take the same branches, which the processor can then predict."""
    places, plans = scratch.space.places[: 2 * (model.actions.shape[1] + 1)], scratch.turns
    places[:] = 0
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        plans[thinker] = scratch.plans[scratch.creature_moves.old_rows[row] if reorders else row]
        places[plans[thinker]] += 1
    total = start
    for plan in range(len(places)):
        places[plan], total = total, total + places[plan]
    for thinker in range(start, stop):
        scratch.grouped[places[plans[thinker]]] = thinker
        places[plans[thinker]] += 1
