"""Dropping a creature's plan."""

from wildkin.core.jit import inlined
from wildkin.model.codes import NONE, Verb
from wildkin.model.laws import Model
from wildkin.model.state import Creature, State


@inlined
def drop_plan(me: Creature) -> None:
    """Stand until the next decision. The profile stays: its need is no nearer to being met."""
    me.action = me.target = NONE
    me.arrived = me.detouring = me.finished = False
    me.progress = me.travelled = 0.0


@inlined
def give_up(model: Model, state: State, me: Creature) -> None:
    me.given_up = me.action
    me.retry_from = state.tally[0].tick + int(model.kinds[me.kind].mind.respite / model.dt)
    drop_plan(me)


@inlined
def targets_creature(verb: int) -> bool:
    return verb == Verb.HUNT or verb == Verb.MATE
