"""Taking up and dropping plans."""

from wildkin.engine.codes import NO_ACTOR, NONE, Scorer, Verb
from wildkin.engine.params import Model
from wildkin.engine.state import Actor, Creature, State
from wildkin.runtime.backend import inlined

ON_THE_SPOT = 0.4  # tiles from a place that it seeks; less than half a tile


@inlined
def drop_plan(me: Creature) -> None:
    """Choose again in the next tick. The active need stays: it is no nearer to being met."""
    me.action = me.target = NONE
    me.actor = NO_ACTOR
    me.arrived = me.detouring = me.finished = me.seeking = False
    me.engaged = me.waiting = me.led = me.matched = False
    me.progress = me.travelled = me.worth = me.pace = 0.0
    me.next_think = me.unmatched = me.declined = 0


@inlined
def begin_plan(me: Creature, action: int, target: int) -> None:
    drop_plan(me)
    me.action, me.target = action, target


@inlined
def give_up(model: Model, state: State, me: Creature) -> None:
    """Leave the action alone for a while, with any others lately given up."""
    tick = state.counters[0].tick
    if tick >= me.retry_from:
        me.given_up = 0
    me.given_up |= 1 << me.action
    me.retry_from = tick + int(model.kinds[me.kind].mind.respite / model.dt)
    drop_plan(me)


@inlined
def targets_creature(verb: int) -> bool:
    return (verb == Verb.HUNT) | (verb == Verb.MATE) | (verb == Verb.TALK)


@inlined
def has_gift(model: Model, me: Creature) -> bool:
    """Whether its target is a thing that the hand gave it."""
    return me.matched and not targets_creature(model.actions[me.kind, me.action].verb)


@inlined
def has_given_up(me: Creature, action: int, tick: int) -> bool:
    return tick < me.retry_from and bool(me.given_up >> action & 1)


@inlined
def actor_of(state: State, me: Creature) -> Actor:
    return state.actors[me.actor - 1]


@inlined
def actor_id(number: int) -> int:
    """Stands for an actor among the ids of creatures and things."""
    return NONE - number


@inlined
def target_id(model: Model, state: State, me: Creature) -> int:
    if me.actor != NO_ACTOR:
        return actor_id(me.actor)
    if targets_creature(model.actions[me.kind, me.action].verb):
        return state.creatures[me.target].id
    return state.things[me.target].id


@inlined
def is_roaming(model: Model, me: Creature) -> bool:
    return me.action != NONE and model.actions[me.kind, me.action].verb == Verb.ROAM


@inlined
def is_busy(model: Model, me: Creature) -> bool:
    """A utility mind sees an action through. So does any partner, and any with the hand's plan."""
    if me.action == NONE or me.waiting or me.seeking:
        return False
    if model.actions[me.kind, me.action].verb == Verb.FLEE:
        return False
    return me.led or me.matched or model.kinds[me.kind].scorer == Scorer.UTILITY
