"""Exclusive targets, which one creature holds while others wait. Only serial stages call these."""

from wildkin.engine.codes import Cause
from wildkin.engine.params import Model
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined
from wildkin.sim.actions import verbs
from wildkin.sim.actions.plan import begin_plan, drop_plan
from wildkin.sim.body.body import can_sire, is_approachable
from wildkin.sim.heredity.outlook import may_breed
from wildkin.sim.heredity.sexes import is_courted

HOLD, TURN = 1, 2  # bits in `Scratch.notes`: the creature holds a target; it has a bout to settle


@inlined
def claim(model: Model, state: State, row: int) -> None:
    """Take hold of the target, or wait if another has it."""
    me = state.creatures[row]
    action = model.actions[me.kind, me.action]
    if not action.pairs:
        thing = state.things[me.target]
        me.waiting = thing.in_use
        me.engaged = not me.waiting
        thing.in_use = True
        return
    partner = state.creatures[me.target]
    if partner.cause != Cause.ALIVE or not will_pair(model, state, me, partner):
        drop_plan(me)
        return
    # Even a verb that interrupts doesn't take a partner from another partner, or from a gift.
    taken = partner.engaged and (not action.interrupts or _is_paired(model, partner))
    me.waiting = taken or partner.matched
    if not me.waiting:
        begin_plan(partner, me.action, row)
        partner.goal_x, partner.goal_y = me.x, me.y
        me.engaged = partner.engaged = partner.led = partner.arrived = True


@inlined
def _is_paired(model: Model, me: Creature) -> bool:
    return me.engaged and model.actions[me.kind, me.action].pairs


@inlined
def is_promised(model: Model, state: State, me: Creature) -> bool:
    """Return whether it is in a pair that the hand matched, which no suitor or gift breaks."""
    return me.matched and _is_paired(model, me) and state.creatures[me.target].matched


@inlined
def will_pair(model: Model, state: State, me: Creature, partner: Creature) -> bool:
    """Return whether `partner` could join in the action of `me` now."""
    action = model.actions[me.kind, me.action]
    if action.breeds:
        sires = model.kinds[me.kind].breeding.sires
        is_fit = (partner.willing or me.matched) if sires else may_breed(state, partner)
        is_fit = is_fit and can_sire(model, state, partner) and is_courted(model, partner)
    else:
        is_fit = verbs.is_able(action.verb, (model, state, partner, action))
    is_able = verbs.is_able(action.verb, (model, state, me, action))
    return is_fit and is_able and is_approachable(model, partner)


@inlined
def keep_hold(model: Model, state: State, row: int) -> None:
    """Renew a hold for this tick. One that is not renewed lapses, whatever ended the plan."""
    me = state.creatures[row]
    if not _is_paired(model, me):
        state.things[me.target].in_use = True
        return
    partner = state.creatures[me.target]
    if not (partner.engaged and partner.action == me.action and partner.target == row):
        drop_plan(me)
