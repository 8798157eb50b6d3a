"""Bounds what the coming tick can need, by a look at each creature.

The native library sizes its tables by this, as WebAssembly pays for a row even if it is never used.
"""

from wildkin.engine.codes import NONE
from wildkin.engine.params import Model, trait
from wildkin.engine.prefetch import creature_at
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined

_SOON = 2  # ticks. A bout ends in the nearest tick, so one with more than 1.5 to go can't.


@inlined
def forecast(model: Model, state: State) -> tuple[int, int]:
    """Return the most creatures that can think in the coming tick, and couples that can mate."""
    counters, thinkers, couples = state.counters[0], 0, 0
    plans, is_brief = _ways_to_mate(model)
    for row in range(counters.creatures):
        me = creature_at(state, row)
        thinkers += me.next_think <= counters.tick
        if plans >> (int(me.action) - NONE) & 1:
            action = model.actions[me.kind, me.action]
            left = trait(action.duration, state.genes[row]) - me.progress
            couples += action.breeds & (left <= _SOON * model.dt)
    if is_brief:
        couples += thinkers
    return thinkers, min(couples, counters.creatures // 2)


@inlined
def _ways_to_mate(model: Model) -> tuple[int, bool]:
    """Return a bit for each action by which some kind breeds, after one for having no action, and
    whether any creature might finish one in the tick in which it chooses to."""
    plans, is_brief = 0, False
    for kind in range(len(model.actions)):
        for code, action in enumerate(model.actions[kind]):
            if action.breeds:
                plans |= 1 << (code - NONE)
                bout = action.duration
                is_brief |= bout.gene != NONE or bout.constant <= _SOON * model.dt
    return plans, is_brief
