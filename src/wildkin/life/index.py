"""Indexes creatures and food by place, and lists this tick's thinkers."""

import numpy as np

from wildkin.core import grid
from wildkin.core.jit import kernel
from wildkin.life.body import is_egg
from wildkin.life.plan import has_gift
from wildkin.life.rows import reorder
from wildkin.model.codes import GUILDS, SHELVES
from wildkin.model.engine import Engine
from wildkin.model.laws import Model
from wildkin.model.scratch import Scratch
from wildkin.model.state import State

_REORDER_TICKS = 200


def index(engine: Engine) -> None:
    """Now and then, also put rows in cell order, so that neighbours lie close in memory."""
    model, state, scratch, tally = engine.model, engine.state, engine.scratch, engine.tally
    engine.thinkers = _index(model, state, scratch)
    if tally.tick % _REORDER_TICKS == 0:
        creatures = np.array(scratch.crowd.dots["row"][: tally.creatures])
        reorder(engine, creatures, np.array(scratch.larder.dots["row"][: tally.things]))
        engine.thinkers = _index(model, state, scratch)


@kernel
def _index(model: Model, state: State, scratch: Scratch) -> int:
    tally = state.tally[0]
    for row in range(tally.things):
        thing = state.things[row]
        shelf = SHELVES if thing.held else model.things[thing.law].shelf
        grid.mark(scratch.larder, row, shelf, thing.x, thing.y)
    thinkers = 0
    for row in range(tally.creatures):
        me = state.creatures[row]
        me.last_x, me.last_y, me.last_heading = me.x, me.y, me.heading
        about = not me.held and not is_egg(state, me)
        grid.mark(scratch.crowd, row, me.guild if about else GUILDS, me.x, me.y)
        scratch.thinkers[thinkers] = row
        thinkers += about & (me.next_think <= tally.tick)
        if has_gift(model, me):  # what no other can see, no other can snatch
            grid.mark(scratch.larder, me.target, SHELVES, me.x, me.y)
    grid.sort(scratch.crowd, tally.creatures)
    grid.sort(scratch.larder, tally.things)
    return thinkers
