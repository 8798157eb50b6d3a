"""Leading the young, feeding them and guarding them."""

from wildkin.engine.codes import NO_ACTOR, NONE
from wildkin.engine.params import trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.system import serial
from wildkin.features.company.following import can_help, distance_to, is_fleeing, keep_to
from wildkin.features.company.links import row_for
from wildkin.features.parenting.defence import keep_charging, raise_alarm
from wildkin.features.parenting.tables import Model, State
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import actor_of
from wildkin.sim.body.body import is_adult, is_egg
from wildkin.sim.food.predation import is_hidden_from, resistance_of
from wildkin.sim.land.paths import is_clear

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
        if is_young(model, state, row):
            kin = state.ancestry[row]
            # The last has the last word, so it follows the suitor if it can.
            for parent_id in (kin.parent_b, kin.parent_a):
                parent_row = row_for(state, scratch, parent_id)
                if parent_row != NONE:
                    _attend(model, state, row, parent_row)
                    _feed(model, state, row, parent_row)
                    keep_charging(model, state, row, parent_row)
        if me.action == NONE:
            continue
        action = model.actions[me.kind, me.action]
        if action.attacks and me.target != NONE and not is_hidden_from(state, me.target, me):
            if is_young(model, state, me.target):
                raise_alarm(model, state, scratch, me.target, me.id, NO_ACTOR, me.x, me.y)
        elif me.actor != NO_ACTOR and (action.escapes or action.retaliates):
            actor = actor_of(state, me)
            if is_young(model, state, row) and not state.company[row, 0].hidden:
                raise_alarm(model, state, scratch, row, NONE, me.actor, actor.x, actor.y)


@inlined
def is_young(model: Model, state: State, row: int) -> bool:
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
def ration(model: Model, state: State, row: int, parent_row: int) -> float:
    """Return the energy that a parent gives one of its young in this tick.

    It gives until its own stores are no fuller than theirs, and keeps what it needs to live.
    """
    me, parent = state.creatures[row], state.creatures[parent_row]
    kind = model.kinds[me.kind]
    if distance_to(me, parent.x, parent.y) > trait(kind.parenting.spacing, state.genes[row]):
        return 0.0
    if me.held or parent.held or is_fleeing(model, me) or is_fleeing(model, parent):
        return 0.0
    even = (me.energy + parent.energy) / (float(me.capacity) + float(parent.capacity))
    spare = parent.energy - max(even, kind.mind.critical) * parent.capacity
    most = trait(kind.parenting.feed, state.genes[parent_row]) * parent.upkeep * model.dt
    energy = min(spare, most, me.capacity - me.energy)
    return energy if energy > 0 and is_clear(model, state, parent.gait, parent, me.x, me.y) else 0.0


@inlined
def _feed(model: Model, state: State, row: int, parent_row: int) -> None:
    energy = ration(model, state, row, parent_row)
    state.creatures[parent_row].energy -= energy
    state.creatures[row].energy += energy
