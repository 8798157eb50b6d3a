"""Leading the young, guarding them, and coming to their defence."""

from wildkin.engine.codes import NO_ACTOR, NONE
from wildkin.engine.params import trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.system import parallel, serial, thinkers
from wildkin.features.company.following import can_help, distance_to, is_desperate, keep_to
from wildkin.features.company.links import row_for
from wildkin.features.parenting.tables import Model, State
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import actor_id, actor_of
from wildkin.sim.actions.settings import Verb
from wildkin.sim.body.body import is_adult, is_egg
from wildkin.sim.food.predation import is_hidden_from, resistance_of
from wildkin.sim.mind.offers import action_with, may_try, propose
from wildkin.sim.mind.terms import recorded

_DEFEND = Verb.DEFEND.value
_LAGGING = 2  # spacings: a parent with nothing to do goes back for one that is further off


@serial
def mind_young(model: Model, state: State, scratch: Scratch) -> None:
    """Serial, as the young and their hunters write to the parents."""
    rows, count = scratch.turns, 0
    for row in range(state.counters[0].creatures):
        me, alarm = state.creatures[row], state.alarms[row, 0]
        alarm.ward = alarm.hunter = NONE
        alarm.actor = NO_ACTOR
        # Few have parents that care, or are hunting, and a branch on each would be hard to predict.
        attacks = model.actions[me.kind, max(0, me.action)].attacks
        rows[count] = row
        count += model.kinds[me.kind].parenting.enabled | attacks
    for row in rows[:count]:
        me = state.creatures[row]
        if _is_young(model, state, row):
            kin = state.ancestry[row]
            # The last has the last word, so it follows the suitor if it can.
            for parent_id in (kin.parent_b, kin.parent_a):
                parent_row = row_for(state, scratch, parent_id)
                if parent_row != NONE:
                    _attend(model, state, row, parent_row)
                    _keep_charging(model, state, row, parent_row)
        if me.action == NONE:
            continue
        action = model.actions[me.kind, me.action]
        if action.attacks and me.target != NONE and not is_hidden_from(state, me.target, me):
            _raise_alarm(model, state, scratch, me.target, me.id, NO_ACTOR, me.x, me.y)
        elif me.actor != NO_ACTOR and (action.escapes or action.retaliates):
            actor = actor_of(state, me)
            _raise_alarm(model, state, scratch, row, NONE, me.actor, actor.x, actor.y)


@inlined
def _is_young(model: Model, state: State, row: int) -> bool:
    me = state.creatures[row]
    cared_for = model.kinds[me.kind].parenting.enabled
    return cared_for and not (is_adult(model, state, me) or is_egg(state, me))


@inlined
def _attend(model: Model, state: State, row: int, parent_row: int) -> None:
    me, parent = state.creatures[row], state.creatures[parent_row]
    mine, theirs = state.company[row, 0], state.company[parent_row, 0]
    params, distance = model.kinds[me.kind].parenting, distance_to(me, parent.x, parent.y)
    if can_help(model, state, parent_row, me, trait(params.reach, state.genes[parent_row])):
        mine.guard += trait(params.guard, state.genes[parent_row]) * resistance_of(parent)
    if distance > trait(params.range, state.genes[row]) or parent.held:
        return
    spacing = trait(params.spacing, state.genes[row])
    mine.leader = parent.id
    keep_to(mine, parent.x, parent.y, spacing)
    is_first = parent.id == state.ancestry[row].parent_a
    if is_first and distance > _LAGGING * spacing and theirs.leader == NONE:
        keep_to(theirs, me.x, me.y, spacing)


@inlined
def _range_of(model: Model, state: State, row: int, code: int) -> float:
    me = state.creatures[row]
    return min(trait(model.actions[me.kind, code].range, state.genes[row]), me.best_sight)


@inlined
def _keep_charging(model: Model, state: State, row: int, parent_row: int) -> None:
    """A charge at an actor lasts until that is out of range of the young, which may be calm."""
    me, parent = state.creatures[row], state.creatures[parent_row]
    if parent.actor == NO_ACTOR or model.actions[parent.kind, parent.action].verb != _DEFEND:
        return
    actor, alarm = actor_of(state, parent), state.alarms[parent_row, 0]
    if distance_to(me, actor.x, actor.y) <= _range_of(model, state, parent_row, parent.action):
        alarm.ward, alarm.hunter, alarm.actor = me.id, NONE, parent.actor


@inlined
def _raise_alarm(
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
    if not _is_young(model, state, row) or (hunter == NONE and state.company[row, 0].hidden):
        return
    kin = state.ancestry[row]
    for parent_id in (kin.parent_a, kin.parent_b):
        parent_row = row_for(state, scratch, parent_id)
        if parent_row == NONE or parent_id == hunter:
            continue
        parent, alarm = state.creatures[parent_row], state.alarms[parent_row, 0]
        code = action_with(model, parent, _DEFEND)
        if code == NONE or distance_to(parent, x, y) > _range_of(model, state, parent_row, code):
            continue
        is_charging = parent.action == code and parent.actor == actor
        if is_charging and parent.target != NONE:
            is_charging = state.creatures[parent.target].id == hunter
        if alarm.ward == NONE or is_charging:
            alarm.ward, alarm.hunter, alarm.actor = state.creatures[row].id, hunter, actor


@parallel(thinkers)
def offer_defence(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        me, alarm = state.creatures[row], state.alarms[row, 0]
        if alarm.ward == NONE or is_desperate(model, state, row):
            continue
        code, foe = action_with(model, me, _DEFEND), row_for(state, scratch, alarm.hunter)
        if alarm.actor == NO_ACTOR:
            foe_id, x, y = alarm.hunter, state.creatures[foe].x, state.creatures[foe].y
        else:
            actor = state.actors[alarm.actor - 1]
            foe_id, x, y = actor_id(alarm.actor), actor.x, actor.y
        if not may_try(model, state, row, code, foe_id):
            continue
        slot = propose(model, state, scratch, thinker, code, x, y)
        option = scratch.options[thinker, slot]
        option.target, option.target_id, option.actor = foe, alarm.hunter, alarm.actor
        devotion = trait(model.kinds[me.kind].parenting.devotion, state.genes[row])
        option.score += recorded(scratch.terms[thinker, slot], model.devotion_term, devotion)
