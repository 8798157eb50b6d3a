"""Warning parents that their young are in danger, and bringing them to their defence."""

from wildkin.engine.codes import NO_ACTOR, NONE
from wildkin.engine.params import trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.system import parallel, thinkers
from wildkin.features.company.following import distance_to, is_desperate, keep_to
from wildkin.features.company.links import row_for
from wildkin.features.parenting.tables import Model, State
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import actor_id, actor_of
from wildkin.sim.actions.settings import Verb
from wildkin.sim.mind.offers import action_with, may_try, propose
from wildkin.sim.mind.terms import recorded

_DEFEND, _ROAM = Verb.DEFEND.value, Verb.ROAM.value


@inlined
def _range_of(model: Model, state: State, row: int, code: int) -> float:
    """Return how near a foe must be for a parent to answer it. `code` is its defence, or NONE."""
    me = state.creatures[row]
    if code == NONE:
        return min(trait(model.kinds[me.kind].parenting.reach, state.genes[row]), me.best_sight)
    return min(trait(model.actions[me.kind, code].range, state.genes[row]), me.best_sight)


@inlined
def keep_charging(model: Model, state: State, row: int, parent_row: int) -> None:
    """A charge at an actor lasts until that is out of range of the young, which may be calm."""
    me, parent = state.creatures[row], state.creatures[parent_row]
    if parent.actor == NO_ACTOR or model.actions[parent.kind, parent.action].verb != _DEFEND:
        return
    actor, alarm = actor_of(state, parent), state.alarms[parent_row, 0]
    if distance_to(me, actor.x, actor.y) <= _range_of(model, state, parent_row, parent.action):
        alarm.ward, alarm.hunter, alarm.actor = me.id, NONE, parent.actor


@inlined
def raise_alarm(
    model: Model,
    state: State,
    scratch: Scratch,
    row: int,
    hunter: int,
    actor: int,
    x: float,
    y: float,
) -> None:
    """Tell both parents of a danger at (x, y). Each keeps to the foe that it is charging."""
    ward, kin = state.creatures[row], state.ancestry[row]
    spacing = trait(model.kinds[ward.kind].parenting.spacing, state.genes[row])
    for parent_id in (kin.parent_a, kin.parent_b):
        parent_row = row_for(state, scratch, parent_id)
        if parent_row == NONE or parent_id == hunter:
            continue
        parent, alarm = state.creatures[parent_row], state.alarms[parent_row, 0]
        code = action_with(model, parent, _DEFEND)
        if code == NONE and hunter == NONE:  # its guard is of no use against an actor
            continue
        if distance_to(parent, x, y) > _range_of(model, state, parent_row, code):
            continue
        is_charging = code != NONE and parent.action == code and parent.actor == actor
        if is_charging and parent.target != NONE:
            is_charging = state.creatures[parent.target].id == hunter
        if alarm.ward == NONE or is_charging:
            alarm.ward, alarm.hunter, alarm.actor = ward.id, hunter, actor
            if code == NONE:
                company = state.company[parent_row, 0]
                company.leader = ward.id
                keep_to(company, ward.x, ward.y, spacing)


@parallel(thinkers)
def offer_defence(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """A parent that has no action to charge with stands by its young, by roaming about it."""
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        me, alarm = state.creatures[row], state.alarms[row, 0]
        if alarm.ward == NONE or is_desperate(model, state, row):
            continue
        charge, roam, slot = action_with(model, me, _DEFEND), action_with(model, me, _ROAM), NONE
        if charge != NONE:
            slot = _offer_charge(model, state, scratch, thinker, charge)
        elif roam != NONE:
            slot = propose(model, state, scratch, thinker, roam, me.x, me.y)
        if slot != NONE:
            option, terms = scratch.options[slot], scratch.terms[slot]
            devotion = trait(model.kinds[me.kind].parenting.devotion, state.genes[row])
            option.score += recorded(terms, model.devotion_term, devotion)


@inlined
def _offer_charge(model: Model, state: State, scratch: Scratch, thinker: int, code: int) -> int:
    """Return the option's slot, or NONE if it has lately failed to get at the foe."""
    row = scratch.thinkers[thinker]
    alarm = state.alarms[row, 0]
    foe = row_for(state, scratch, alarm.hunter)
    if alarm.actor == NO_ACTOR:
        foe_id, x, y = alarm.hunter, state.creatures[foe].x, state.creatures[foe].y
    else:
        actor = state.actors[alarm.actor - 1]
        foe_id, x, y = actor_id(alarm.actor), actor.x, actor.y
    if not may_try(model, state, row, code, foe_id):
        return NONE
    slot = propose(model, state, scratch, thinker, code, x, y)
    option = scratch.options[slot]
    option.target, option.target_id, option.actor = foe, alarm.hunter, alarm.actor
    return slot
