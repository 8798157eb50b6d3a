"""Indexes creatures and food by place, and lists this tick's thinkers."""

import numpy as np

from wildkin.engine.codes import GUILDS, THING_LAYERS
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model
from wildkin.engine.prefetch import next_creature
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.runtime import grid
from wildkin.runtime.backend import kernel
from wildkin.sim.actions.plan import has_gift
from wildkin.sim.body.body import is_egg
from wildkin.sim.compaction import reorder

_THINKS, _HAS_GIFT = 1, 2  # bits
_REORDER_TICKS = 200
_LARGE = 4000  # creatures: more outgrow the processor's nearer caches, and repay a closer order
_LARGE_REORDER_TICKS = 50


def index(engine: Engine) -> None:
    """Now and then, also put rows in cell order, so that neighbours lie close in memory."""
    scratch, counters = engine.scratch, engine.counters
    _index(engine)
    interval = _LARGE_REORDER_TICKS if counters.creatures > _LARGE else _REORDER_TICKS
    if counters.tick % interval == 0:
        creatures = np.array(scratch.creature_grid.dots["row"][: counters.creatures])
        reorder(engine, creatures, np.array(scratch.thing_grid.dots["row"][: counters.things]))
        _index(engine)


def _index(engine: Engine) -> None:
    tables, gifts = (engine.model, engine.state, engine.scratch), 0

    def creatures() -> None:
        nonlocal gifts
        engine.thinkers, gifts = _index_creatures(*tables)

    engine.in_parallel(_mark_creatures, int(engine.counters.creatures))
    engine.pool.each(creatures, lambda: _index_things(*tables, False))
    if gifts:  # which is rare, so things needn't wait to hear of them
        _index_things(*tables, True)


@kernel
def _mark_creatures(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    tick = state.counters[0].tick
    for row in range(start, stop):
        me = next_creature(state, row)
        me.last_x, me.last_y, me.last_heading = me.x, me.y, me.heading
        about = not me.held and not is_egg(state, me)
        grid.mark(scratch.creature_grid, row, me.layer if about else GUILDS, me.x, me.y)
        thinks = about & (me.next_think <= tick)
        scratch.notes[row] = _THINKS * thinks + _HAS_GIFT * has_gift(model, me)


@kernel
def _index_creatures(model: Model, state: State, scratch: Scratch) -> tuple[int, int]:
    """Returns how many think in this tick, and how many have a gift."""
    creatures = state.counters[0].creatures
    thinkers = gifts = 0
    for row in range(creatures):
        scratch.thinkers[thinkers] = row
        thinkers += scratch.notes[row] & _THINKS > 0
        gifts += scratch.notes[row] & _HAS_GIFT > 0
    grid.sort(scratch.creature_grid, creatures)
    return thinkers, gifts


@kernel
def _index_things(model: Model, state: State, scratch: Scratch, hide_gifts: bool) -> None:
    counters = state.counters[0]
    for row in range(counters.things):
        thing = state.things[row]
        layer = THING_LAYERS if thing.held else model.things[thing.type_id].layer
        grid.mark(scratch.thing_grid, row, layer, thing.x, thing.y)
    if hide_gifts:  # what no other can see, no other can snatch
        for me in state.creatures[: counters.creatures]:
            if has_gift(model, me):
                grid.mark(scratch.thing_grid, me.target, THING_LAYERS, me.x, me.y)
    grid.sort(scratch.thing_grid, counters.things)
