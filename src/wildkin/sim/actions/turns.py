"""Taking turns at what only one can have at a time: a toy, a bed, a partner. All serial."""

from wildkin.engine.codes import Cause, Verb
from wildkin.engine.params import Model
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import begin_plan, drop_plan, targets_creature
from wildkin.sim.body.body import can_mate, is_approachable

HOLD, TURN = 1, 2  # bits of the note that moving leaves: it has the one, or wants the other


@inlined
def claim(model: Model, state: State, row: int) -> None:
    """Take hold of the target, or wait if another has it."""
    me, tick = state.creatures[row], state.counters[0].tick
    verb = model.actions[me.kind, me.action].verb
    if not targets_creature(verb):
        thing = state.things[me.target]
        me.waiting = thing.in_use_until > tick
        me.engaged = not me.waiting
        thing.in_use_until = tick + 1
        return
    partner = state.creatures[me.target]
    if partner.cause != Cause.ALIVE or not will_pair(model, state, me, partner):
        drop_plan(me)
        return
    # A mate has no say, and leaves its toy or its meal, unless that was a gift. A talker waits.
    taken = partner.engaged and (verb == Verb.TALK or _is_paired(model, partner))
    me.waiting = taken or partner.matched
    if not me.waiting:
        begin_plan(partner, me.action, row)
        partner.goal_x, partner.goal_y = me.x, me.y
        me.engaged = partner.engaged = partner.led = partner.arrived = True


@inlined
def _is_paired(model: Model, me: Creature) -> bool:
    return me.engaged and targets_creature(model.actions[me.kind, me.action].verb)


@inlined
def is_promised(model: Model, state: State, me: Creature) -> bool:
    """Whether it is one of a pair that the hand named, which neither suitor nor gift parts."""
    return me.matched and _is_paired(model, me) and state.creatures[me.target].matched


@inlined
def will_pair(model: Model, state: State, me: Creature, partner: Creature) -> bool:
    """Whether the two could talk or mate now, as the first one's action has it."""
    if not is_approachable(model, partner):
        return False
    is_mating = model.actions[me.kind, me.action].verb == Verb.MATE
    return not is_mating or (can_mate(model, state, me) and can_mate(model, state, partner))


@inlined
def keep_hold(model: Model, state: State, row: int) -> None:
    """Renew a hold for this tick. One that is not renewed lapses, whatever ended the plan."""
    me = state.creatures[row]
    if not _is_paired(model, me):
        state.things[me.target].in_use_until = state.counters[0].tick + 1
        return
    partner = state.creatures[me.target]
    if not (partner.engaged and partner.action == me.action and partner.target == row):
        drop_plan(me)
