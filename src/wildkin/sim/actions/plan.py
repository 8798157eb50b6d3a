"""A creature's plan is an action and its target. These functions begin, end and read plans."""

from wildkin.engine.codes import NO_ACTOR, NONE
from wildkin.engine.params import Model
from wildkin.engine.state import Actor, Creature, State
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.settings import Target

ON_THE_SPOT = 0.4  # tiles from a sought place at which a creature has arrived; under half a tile


@inlined
def drop_plan(me: Creature) -> None:
    """Make the creature choose again in the next tick. Its active need stays, as it is unmet."""
    me.action = me.target = NONE
    me.actor = NO_ACTOR
    me.arrived = me.detouring = me.finished = me.seeking = False
    me.engaged = me.waiting = me.led = me.matched = me.rebuffed = False
    me.progress = me.travelled = me.worth = me.pace = 0.0
    me.next_think = 0


@inlined
def begin_plan(me: Creature, action: int, target: int) -> None:
    drop_plan(me)
    me.action, me.target = action, target


@inlined
def give_up(model: Model, state: State, me: Creature) -> None:
    """Drop the plan, and bar its action, with any that are still barred, for `mind.respite`."""
    tick = state.counters[0].tick
    if tick >= me.retry_from:
        me.given_up = 0
    me.given_up |= 1 << me.action
    me.retry_from = tick + int(model.kinds[me.kind].mind.respite / model.dt)
    drop_plan(me)


@inlined
def plan_group(me: Creature) -> int:
    """Those in one group take the same branches, which the processor can then predict."""
    return 2 * (int(me.action) + 1) + me.arrived


@inlined
def plan_groups(model: Model) -> int:
    """How many there are."""
    return 2 * (int(model.actions.shape[1]) + 1)


@inlined
def follows_creature(model: Model, me: Creature) -> bool:
    """Return whether its target is a row of creatures, not of things. It must have a plan."""
    return model.actions[me.kind, me.action].target == Target.CREATURE


@inlined
def has_gift(model: Model, me: Creature) -> bool:
    """Whether its target is a thing that the hand gave it."""
    return me.matched and not follows_creature(model, me)


@inlined
def has_given_up(me: Creature, action: int, tick: int) -> bool:
    return (tick < me.retry_from) & bool(me.given_up >> action & 1)


@inlined
def actor_of(state: State, me: Creature) -> Actor:
    return state.actors[me.actor - 1]


@inlined
def actor_id(number: int) -> int:
    """Return a negative id for an actor, which no creature or thing has."""
    return NONE - number


@inlined
def target_id(model: Model, state: State, me: Creature) -> int:
    if me.actor != NO_ACTOR:
        return actor_id(me.actor)
    if follows_creature(model, me):
        return state.creatures[me.target].id
    return state.things[me.target].id


@inlined
def is_roaming(model: Model, me: Creature) -> bool:
    if me.action == NONE:
        return False
    action = model.actions[me.kind, me.action]
    return action.moves and action.target == Target.NOTHING


@inlined
def is_busy(model: Model, me: Creature) -> bool:
    """Whether it will see its action through, as do partners and those with the hand's plan."""
    if me.action == NONE or me.waiting or me.seeking:
        return False
    if model.actions[me.kind, me.action].escapes:
        return False
    return me.led or me.matched or model.kinds[me.kind].sees_through
