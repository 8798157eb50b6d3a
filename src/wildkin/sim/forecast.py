"""Bounds what the coming tick can need, by a look at each creature.

The native library sizes its tables by this, as WebAssembly pays for a row even if it is never used.
"""

from wildkin.engine.codes import NONE
from wildkin.engine.params import Model, trait
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined

_SOON = 2  # ticks. A bout ends in the nearest tick, so one with more than 1.5 to go can't.


@inlined
def forecast(model: Model, state: State) -> tuple[int, int]:
    """Return the most creatures that can think in the coming tick, and couples that can mate."""
    counters, thinkers, couples = state.counters[0], 0, 0
    for row in range(counters.creatures):
        me = state.creatures[row]
        thinkers += me.next_think <= counters.tick
        action = model.actions[me.kind, max(me.action, 0)]
        if action.breeds & (me.action != NONE):
            couples += trait(action.duration, state.genes[row]) - me.progress <= _SOON * model.dt
    if _may_mate_at_once(model):
        couples += thinkers
    return thinkers, min(couples, counters.creatures // 2)


@inlined
def _may_mate_at_once(model: Model) -> bool:
    """Whether any creature might finish mating in the tick in which it chooses to."""
    is_brief = False
    for kind in range(len(model.actions)):
        for action in model.actions[kind]:
            bout = action.duration
            is_brief |= action.breeds and (bout.gene != NONE or bout.constant <= _SOON * model.dt)
    return is_brief
