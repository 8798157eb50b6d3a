"""Indexes creatures and food by place, and lists this tick's thinkers."""

from wildkin.engine.codes import GUILDS, THING_LAYERS
from wildkin.engine.params import Model
from wildkin.engine.prefetch import fetch_for_marking
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State, Thing
from wildkin.engine.system import creatures, parallel, two_jobs
from wildkin.runtime import grid, grid_changes
from wildkin.runtime.backend import inlined
from wildkin.runtime.notes import list_noted
from wildkin.runtime.tables import Array
from wildkin.sim.actions.plan import has_gift, plan_group, plan_groups
from wildkin.sim.body.body import is_egg
from wildkin.sim.compaction import plan_order

STRAYED = 2  # a bit in `Scratch.thing_notes`, beside GONE: the index has another place for its row
_THINKS, _HAS_GIFT = 1, 2  # bits
_THINGS, _CREATURES = range(2)  # jobs; the first thread has the grazers, which search things most
_BLOCK = 128  # thinkers that are grouped at a time, so that neighbours still come together
_REORDER_TICKS = 200
_LARGE = 4000  # creatures: more outgrow the processor's nearer caches, and repay a closer order
_LARGE_REORDER_TICKS = 50
_FEW = 32  # if more than one in so many things have changed, it is quicker to sort them all


@parallel(creatures)
def mark(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    tick = state.counters[0].tick
    for row in range(start, stop):
        fetch_for_marking(state, scratch, row)
        me = state.creatures[row]
        me.last_x, me.last_y, me.last_heading = me.x, me.y, me.heading
        about = not me.held and not is_egg(state, me)
        grid.mark(scratch.creature_grid, row, me.layer if about else GUILDS, me.x, me.y)
        thinks = about & (me.next_think <= tick)
        scratch.notes[row] = _THINKS * thinks + _HAS_GIFT * has_gift(model, me)
        scratch.plans[row] = plan_group(me)


@inlined
def has_strayed(model: Model, state: State, scratch: Scratch, row: int) -> bool:
    thing = state.things[row]
    return not grid.is_marked(scratch.thing_grid, row, _layer(model, thing), thing.x, thing.y)


@inlined
def _mark_thing(model: Model, state: State, scratch: Scratch, row: int) -> None:
    thing = state.things[row]
    grid.mark(scratch.thing_grid, row, _layer(model, thing), thing.x, thing.y)


@inlined
def _layer(model: Model, thing: Thing) -> int:
    return THING_LAYERS if thing.held else int(model.things[thing.type_id].layer)


@parallel(two_jobs)
def sort(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Now and then, also plan to put rows in cell order, so that neighbours lie close in memory.

    Things take less time, so their thread lists the thinkers, unless that must wait for the plan.
    """
    counters, counts, reorders = state.counters[0], scratch.counts[0], _reorders(state)
    for job in range(start, stop):
        of_things = job == _THINGS
        index = scratch.thing_grid if of_things else scratch.creature_grid
        count = counters.things if of_things else counters.creatures
        spare = scratch.thing_moves.listed if of_things else scratch.creature_moves.listed
        if not (of_things and _update_things(model, state, scratch)):
            grid.sort(index, count, spare)
        if reorders and of_things:
            plan_order(scratch.thing_moves, index.dots[:count])
            counts.noted_things = counts.sorted_things = 0
        elif reorders:
            plan_order(scratch.creature_moves, index.dots[:count])
        if job == (_CREATURES if reorders else _THINGS):
            _list_thinkers(model, state, scratch, reorders)


@inlined
def _update_things(model: Model, state: State, scratch: Scratch) -> bool:
    """Mark those that are new or have strayed. Return whether the index is now sorted too.

    Few do, so the last tick's index is usually mended.
    """
    counts, rows = scratch.counts[0], scratch.thing_moves.listed
    before, count = counts.sorted_things, state.counters[0].things
    kept, counts.sorted_things = min(before, counts.noted_things), count
    found = list_noted(scratch.thing_notes, kept, STRAYED, rows)
    for row in range(kept, max(before, count)):
        rows[found] = row
        found += 1
    has_gifts = _has_gifts(state, scratch)
    if before and found * _FEW < count and 4 * found + 2 <= len(scratch.turns) and not has_gifts:
        _mend_things(model, state, scratch, rows[:found], before)
        return True
    for row in rows[:found]:
        if row < count:
            _mark_thing(model, state, scratch, row)
    if has_gifts:
        _hide_gifts(model, state, scratch)
    return False


@inlined
def _mend_things(model: Model, state: State, scratch: Scratch, rows: Array, before: int) -> None:
    """Move these rows' dots, in an index that had so many things `before`."""
    index, changes, listed = scratch.thing_grid, scratch.turns, 0
    for row in rows:
        if row < before:
            changes[listed] = grid_changes.change(index, row, False)
            listed += 1
        if row < state.counters[0].things:
            _mark_thing(model, state, scratch, row)
            changes[listed] = grid_changes.change(index, row, True)
            listed += 1
    grid_changes.apply(index, changes, listed, scratch.space.places)


@inlined
def _has_gifts(state: State, scratch: Scratch) -> bool:
    notes = 0
    for row in range(state.counters[0].creatures):
        notes |= scratch.notes[row]
    return notes & _HAS_GIFT > 0


@inlined
def _hide_gifts(model: Model, state: State, scratch: Scratch) -> None:
    """What no other can see, no other can snatch."""
    for me in state.creatures[: state.counters[0].creatures]:
        if has_gift(model, me):
            grid.mark(scratch.thing_grid, me.target, THING_LAYERS, me.x, me.y)


@inlined
def _reorders(state: State) -> bool:
    counters = state.counters[0]
    interval = _LARGE_REORDER_TICKS if counters.creatures > _LARGE else _REORDER_TICKS
    return counters.tick % interval == 0


@inlined
def _list_thinkers(model: Model, state: State, scratch: Scratch, reorders: bool) -> None:
    counters, counts, moves = state.counters[0], scratch.counts[0], scratch.creature_moves
    counts.have_moved = counts.reorders = reorders
    counts.noted_creatures = counters.creatures
    thinkers = 0
    for row in range(counters.creatures):
        scratch.thinkers[thinkers] = row
        thinkers += scratch.notes[moves.old_rows[row] if reorders else row] & _THINKS > 0
    counts.thinkers = thinkers
    for share in range(len(scratch.claimed_slots)):
        scratch.claimed_slots[share] = 0
    for first in range(0, thinkers, _BLOCK):
        _group_by_plan(model, scratch, first, min(first + _BLOCK, thinkers), reorders)


@inlined
def _group_by_plan(model: Model, scratch: Scratch, start: int, stop: int, reorders: bool) -> None:
    places = scratch.space.places[: plan_groups(model)]
    places[:] = 0
    for thinker in range(start, stop):
        places[_plan_of(scratch, thinker, reorders)] += 1
    total = start
    for plan in range(len(places)):
        places[plan], total = total, total + places[plan]
    for thinker in range(start, stop):
        plan = _plan_of(scratch, thinker, reorders)
        scratch.grouped[places[plan]] = thinker
        places[plan] += 1


@inlined
def _plan_of(scratch: Scratch, thinker: int, reorders: bool) -> int:
    row = scratch.thinkers[thinker]
    return int(scratch.plans[scratch.creature_moves.old_rows[row] if reorders else row])
