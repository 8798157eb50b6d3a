"""Charge at a hunter or an actor, to drive it away from the young."""

from wildkin.engine.codes import NO_ACTOR, NONE, Cause, EventType, Stream
from wildkin.engine.events import emit
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import key_of, uniform
from wildkin.sim.actions.plan import drop_plan, give_up
from wildkin.sim.food.predation import kill_chance


@inlined
def settle(model: Model, state: State, scratch: Scratch, row: int) -> bool:
    """A blow that would have killed, were it a hunter's, makes the foe give up its hunt.

    A blow at an actor is only reported: the host decides what comes of it.
    """
    me = state.creatures[row]
    if me.actor != NO_ACTOR:
        emit(state, scratch.buffer, EventType.ATTACKED.value, me, NONE).actor = me.actor
        return True
    foe = state.creatures[me.target]
    if foe.cause != Cause.ALIVE or foe.action == NONE:
        drop_plan(me)
        return False
    emit(state, scratch.buffer, EventType.ATTACKED.value, me, foe.id)
    key = key_of(model.seed, state.counters[0].tick, me.id, Stream.ATTACK.value)
    is_hunting = model.actions[foe.kind, foe.action].attacks
    if not is_hunting or uniform(key, 0) > kill_chance(model, state, row, me.target):
        return False
    give_up(model, state, foe)
    return True
