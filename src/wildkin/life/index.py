"""Indexes creatures and food by place, and lists this tick's thinkers."""

import numpy as np

from wildkin.core import grid
from wildkin.core.jit import kernel
from wildkin.life.ahead import next_creature
from wildkin.life.body import is_egg
from wildkin.life.plan import has_gift
from wildkin.life.rows import reorder
from wildkin.model.codes import GUILDS, SHELVES
from wildkin.model.engine import Engine
from wildkin.model.laws import Model
from wildkin.model.scratch import Scratch
from wildkin.model.state import State

_THINKS, _HAS_GIFT = 1, 2  # bits
_REORDER_TICKS = 200
_LARGE = 4000  # creatures: more outgrow the processor's nearer caches, and repay a closer order
_LARGE_REORDER_TICKS = 50


def index(engine: Engine) -> None:
    """Now and then, also put rows in cell order, so that neighbours lie close in memory."""
    scratch, tally = engine.scratch, engine.tally
    _index(engine)
    if tally.tick % (_LARGE_REORDER_TICKS if tally.creatures > _LARGE else _REORDER_TICKS) == 0:
        creatures = np.array(scratch.crowd.dots["row"][: tally.creatures])
        reorder(engine, creatures, np.array(scratch.larder.dots["row"][: tally.things]))
        _index(engine)


def _index(engine: Engine) -> None:
    tables, gifts = (engine.model, engine.state, engine.scratch), 0

    def creatures() -> None:
        nonlocal gifts
        engine.thinkers, gifts = _index_creatures(*tables)

    engine.in_parallel(_mark_creatures, int(engine.tally.creatures))
    engine.pool.each(creatures, lambda: _index_things(*tables, False))
    if gifts:  # which is rare, so things needn't wait to hear of them
        _index_things(*tables, True)


@kernel
def _mark_creatures(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    tick = state.tally[0].tick
    for row in range(start, stop):
        me = next_creature(state, row)
        me.last_x, me.last_y, me.last_heading = me.x, me.y, me.heading
        about = not me.held and not is_egg(state, me)
        grid.mark(scratch.crowd, row, me.guild if about else GUILDS, me.x, me.y)
        thinks = about & (me.next_think <= tick)
        scratch.notes[row] = _THINKS * thinks + _HAS_GIFT * has_gift(model, me)


@kernel
def _index_creatures(model: Model, state: State, scratch: Scratch) -> tuple[int, int]:
    """Returns how many think in this tick, and how many have a gift."""
    creatures = state.tally[0].creatures
    thinkers = gifts = 0
    for row in range(creatures):
        scratch.thinkers[thinkers] = row
        thinkers += scratch.notes[row] & _THINKS > 0
        gifts += scratch.notes[row] & _HAS_GIFT > 0
    grid.sort(scratch.crowd, creatures)
    return thinkers, gifts


@kernel
def _index_things(model: Model, state: State, scratch: Scratch, hide_gifts: bool) -> None:
    tally = state.tally[0]
    for row in range(tally.things):
        thing = state.things[row]
        shelf = SHELVES if thing.held else model.things[thing.law].shelf
        grid.mark(scratch.larder, row, shelf, thing.x, thing.y)
    if hide_gifts:  # what no other can see, no other can snatch
        for me in state.creatures[: tally.creatures]:
            if has_gift(model, me):
                grid.mark(scratch.larder, me.target, SHELVES, me.x, me.y)
    grid.sort(scratch.larder, tally.things)
