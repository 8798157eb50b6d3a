"""Adds the host's actors to each thinker's options, as threats, prey, food or company."""

import math

from wildkin.engine.codes import DANGER, NO_ACTOR, NONE, Role
from wildkin.engine.options import add_slot, option_slots
from wildkin.engine.params import ActionParams, trait
from wildkin.engine.state import BY_SIGHT, Actor, Option
from wildkin.engine.system import parallel, serial, thinkers
from wildkin.features.actors.tables import NAME_AT, Model, Presence, Scratch, State
from wildkin.features.memory.memories import learn
from wildkin.features.wounds.health import dreaded_actor, foe_of
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.raw import byte_of
from wildkin.sim.actions.plan import actor_id, has_given_up, is_busy
from wildkin.sim.actions.settings import Target
from wildkin.sim.actions.targets import is_able
from wildkin.sim.body.body import alertness_of, sight_of
from wildkin.sim.body.owners import owner_of
from wildkin.sim.mind.scoring import is_prompted
from wildkin.sim.mind.search import fill
from wildkin.sim.mind.senses import out_of_reach, startle


@serial
def list_cast(model: Model, state: State, scratch: Scratch) -> None:
    """List the actors that are present, and then one with the number NO_ACTOR."""
    listed = 0
    for row, actor in enumerate(state.actors[: state.counters[0].actors]):
        if actor.present:
            presence = scratch.cast[listed]
            presence.x, presence.y, presence.radius = actor.x, actor.y, actor.radius
            presence.number, presence.named = row + 1, _named(model, state, row)
            listed += 1
    scratch.cast[listed].number = NO_ACTOR


@inlined
def _named(model: Model, state: State, row: int) -> int:
    """Return an actor's column in `Model.attitudes`, or NONE."""
    names = model.actor_names
    for column in range(len(names)):
        for place in range(names.shape[1]):
            if byte_of(state.actors, row, NAME_AT + place) != names[column, place]:
                break
            if names[column, place] == 0 or place + 1 == names.shape[1]:
                return column
    return NONE


@parallel(thinkers)
def perceive(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Comes after sensing, whose options an actor has to compete with."""
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        me = state.creatures[row]
        alertness = alertness_of(model, me)
        attacker, foe = dreaded_actor(state, row), foe_of(state, row)
        owner, persistence = owner_of(state, row), model.kinds[me.kind].mind.flee_persistence
        for each in scratch.cast:
            if each.number == NO_ACTOR:
                break
            role, share = NONE, 1.0
            if each.named != NONE:
                role, share = _attitude(model, state, row, each)
            furthest = me.best_sight if each.radius == BY_SIGHT else each.radius
            radius = alertness * float(furthest) * share
            if each.number == attacker:
                role, radius = Role.THREAT.value, math.inf
            # One that it is already heeding is heeded further, or it would dither at the edge.
            keenness = persistence if each.number == me.actor else 1.0
            squared = (each.x - me.x) ** 2 + (each.y - me.y) ** 2
            if not squared < (radius * keenness) ** 2:
                continue
            if role == NONE:
                role = state.actors[each.number - 1].roles[me.kind, me.guild]
            if each.number == owner or (role == Role.THREAT and each.number == foe):
                continue
            if each.radius == BY_SIGHT and each.number != attacker:
                sight = sight_of(model, state, me, state.genes[row])
                if role == Role.THREAT:
                    sight = min(sight, _flight_range(model, state, row))
                radius = alertness * sight * share
            distance = math.sqrt(squared)
            if distance < radius * keenness:
                _heed(model, state, scratch, thinker, each.number, role, distance, radius)


@inlined
def _flight_range(model: Model, state: State, row: int) -> float:
    """Return the longest range of its actions that flee. With none, it still fears what it sees."""
    longest = -1.0
    for action in model.actions[state.creatures[row].kind]:
        if action.escapes:
            longest = max(longest, trait(action.range, state.genes[row]))
    return math.inf if longest < 0 else longest


@inlined
def _attitude(model: Model, state: State, row: int, actor: Presence) -> tuple[int, float]:
    """Return the role that `fears` or `eats` gives it, or NONE, and a share of its radius."""
    me, genome = state.creatures[row], state.genes[row]
    relation = model.attitudes[me.kind, actor.named]
    if relation.is_fear_given and (not relation.may_eat or trait(relation.fear, genome) > 0):
        return Role.THREAT.value, trait(relation.fear, genome)
    if not relation.may_eat:
        return NONE, 1.0
    is_food = state.actors[actor.number - 1].roles[me.kind, me.guild] == Role.FOOD
    return Role.FOOD.value if is_food else Role.PREY.value, trait(relation.appetite, genome)


@inlined
def _heed(
    model: Model,
    state: State,
    scratch: Scratch,
    thinker: int,
    number: int,
    role: int,
    distance: float,
    radius: float,
) -> None:
    """Offer an actor for each action that its role calls for."""
    row, actor = scratch.thinkers[thinker], state.actors[number - 1]
    me, appeal = state.creatures[row], max(0.0, 1.0 - distance / radius)
    if role == Role.THREAT and model.kinds[me.kind].emotions.enabled:
        learn(model, state, row, DANGER, actor.x, actor.y)
    for code, action in enumerate(model.actions[me.kind]):
        if not _calls_for(role, actor, action) or not _is_open(model, state, row, code, number):
            continue
        option = _slot_for(scratch, thinker, code, action, me.actor)
        if action.escapes:
            _add_threat(option, me.x, me.y, actor, number, distance, appeal)
        elif _is_displaced(option, number, appeal, me.actor):
            fill(option, code, actor.x, actor.y, distance, appeal)
            option.actor = number
            if action.moves:
                option.pull = _pull(model, state, row, number, distance / radius)
        if not me.deliberating:
            startle(state, row)
        me.offered |= 1 << code


@inlined
def _pull(model: Model, state: State, row: int, number: int, remoteness: float) -> float:
    """Beside its company it sees to its needs, and it leaves them as that moves off.

    One that has set out for water goes on, or a herd that is led away from it would die of thirst.
    """
    me = state.creatures[row]
    if me.action != NONE and model.actions[me.kind, me.action].target == Target.TERRAIN:
        return 0.0
    mind = model.kinds[me.kind].mind
    keenness = mind.flee_persistence if number == me.actor else 1.0
    return trait(mind.attachment, state.genes[row]) * min(1.0, keenness * remoteness)


@inlined
def _calls_for(role: int, actor: Actor, action: ActionParams) -> bool:
    fits = role != Role.IGNORED and role == action.role
    return fits and (role != Role.FOOD or action.diet == actor.diet)


@inlined
def _is_open(model: Model, state: State, row: int, code: int, number: int) -> bool:
    """Whether it would consider an action now. Even a hunter, or one that is busy, can flee."""
    me = state.creatures[row]
    if not model.actions[me.kind, code].escapes:
        barred = out_of_reach(model, state, row, code) == actor_id(number)
        if barred or is_busy(model, me) or not is_able(model, state, me, code):
            return False
    if has_given_up(me, code, state.counters[0].tick):
        return False
    return is_prompted(model, me.kind, code, state.genes[row], state.needs[row], me.active_need)


@inlined
def _slot_for(
    scratch: Scratch, thinker: int, code: int, action: ActionParams, heeded: int
) -> Option:
    """A new slot, with no appeal, if the action has one left. Or else its weakest option."""
    options, weakest, least, taken = scratch.options, 0, math.inf, 0
    for slot in option_slots(scratch, thinker):
        if options[slot].action == code:
            taken += 1
            claim = _claim(options[slot].actor, options[slot].appeal, heeded)
            if claim < least:
                weakest, least = slot, claim
    if taken >= (1 if action.moves else action.targets):
        return options[weakest]
    slot = add_slot(scratch, thinker)
    fill(options[slot], code, 0.0, 0.0, math.inf, 0.0)
    return options[slot]


@inlined
def _claim(number: int, appeal: float, heeded: int) -> float:
    """An option's claim to a slot. The actor that it is already heeding keeps one."""
    return 1.0 + appeal if number != NO_ACTOR and number == heeded else appeal


@inlined
def _is_displaced(option: Option, number: int, appeal: float, heeded: int) -> bool:
    vacant = option.actor == NO_ACTOR and option.target == NONE
    return vacant or _claim(number, appeal, heeded) > _claim(option.actor, option.appeal, heeded)


@inlined
def _add_threat(
    flight: Option, x: float, y: float, actor: Actor, number: int, distance: float, appeal: float
) -> None:
    """As with hunters, a flight is named for the nearest and placed where all are centred."""
    if flight.distance == math.inf:
        flight.x, flight.y = x, y
    if distance > 0:
        flight.x += (actor.x - x) / distance**2
        flight.y += (actor.y - y) / distance**2
    if distance < flight.distance:
        flight.actor, flight.target_id, flight.distance = number, NONE, distance
    flight.appeal = max(flight.appeal, appeal)
