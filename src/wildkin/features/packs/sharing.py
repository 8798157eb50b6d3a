"""Joining a pack-mate in its hunt, and at its kill."""

from wildkin.engine.codes import NO_ACTOR, NONE, Diet, ThingLayer
from wildkin.engine.options import option_slots
from wildkin.engine.params import trait
from wildkin.engine.system import parallel, thinkers
from wildkin.features.company.following import distance_to, is_desperate
from wildkin.features.packs.membership import leader_of
from wildkin.features.packs.tables import Model, Scratch, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import gather, scan
from wildkin.sim.actions.plan import actor_id, actor_of
from wildkin.sim.actions.settings import Target
from wildkin.sim.actions.targets import is_able
from wildkin.sim.body.body import is_adult
from wildkin.sim.food.predation import appetite, can_hunt, is_hidden_from, leaves_alone
from wildkin.sim.land.paths import can_touch
from wildkin.sim.mind.offers import can_feed_on, may_try, propose, wishes
from wildkin.sim.mind.terms import recorded

_BESIDE = 2.0  # tiles: a fresh kill that is this near to any of a pack is the pack's


@parallel(thinkers)
def join_in(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """A pack that has a kill is called to no hunt."""
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        me = state.creatures[row]
        if state.members[row, 0].pack == NONE or not (me.deliberating and can_hunt(model, me)):
            continue
        head = leader_of(state, scratch, row)
        if scratch.next_mates[head] == NONE or _has_meal(model, state, scratch, thinker):
            continue
        kill = _kill_of(model, state, scratch, row)
        hunter = _hunter_of(model, state, scratch, head)
        if kill != NONE:
            _share_kill(model, state, scratch, thinker, kill)
        elif hunter != NONE and _is_called(model, state, scratch, row, hunter):
            _share_hunt(model, state, scratch, thinker, hunter)


@inlined
def _kill_of(model: Model, state: State, scratch: Scratch, row: int) -> int:
    """Return the row of a fresh kill that it could eat, and one of its pack is at, or NONE."""
    code, grid = model.kinds[state.creatures[row].kind].feasting, scratch.thing_grid
    mate = NONE if code == NONE else leader_of(state, scratch, row)
    while mate != NONE:
        other = state.creatures[mate]
        found = scratch.space.found
        around = scan(grid, ThingLayer.CARRION.value, other.x, other.y, _BESIDE, 0.0)
        for page in range(around.pages):
            for near in found[: gather(grid, around, page, found)]:
                kill = state.things[near.row]
                is_meal = kill.fresh > 0 and can_feed_on(model, state, row, code, kill)
                if is_meal and can_touch(model, state, other.x, other.y, kill.x, kill.y, _BESIDE):
                    return int(near.row)
        mate = scratch.next_mates[mate]
    return NONE


@inlined
def _hunter_of(model: Model, state: State, scratch: Scratch, head: int) -> int:
    """Return the row of the first of a pack that is after some prey, or NONE."""
    mate = head
    while mate != NONE:
        other = state.creatures[mate]
        has_target = other.target != NONE or other.actor != NO_ACTOR
        if has_target and model.actions[other.kind, other.action].attacks:
            break
        mate = scratch.next_mates[mate]
    return mate


@inlined
def _is_called(model: Model, state: State, scratch: Scratch, row: int, hunter: int) -> bool:
    """A pack's hunt goes on while any of them is hungry. One that began it needs no call."""
    code, mate = state.creatures[hunter].action, leader_of(state, scratch, row)
    if hunter == row and wishes(model, state, row, code):
        return False
    while mate != NONE and not wishes(model, state, mate, code):
        mate = scratch.next_mates[mate]
    return mate != NONE


@inlined
def _has_meal(model: Model, state: State, scratch: Scratch, thinker: int) -> bool:
    """Whether it wants, and sees, some meat."""
    actions = model.actions[state.creatures[scratch.thinkers[thinker]].kind]
    for slot in option_slots(scratch, thinker):
        option = scratch.options[slot]
        action = actions[option.action]
        if action.target == Target.FOOD and action.diet != Diet.PLANTS:
            return True
    return False


@inlined
def _can_join(model: Model, state: State, row: int, code: int, id: int, x: float, y: float) -> bool:
    me = state.creatures[row]
    is_near = distance_to(me, x, y) <= trait(model.kinds[me.kind].pack.range, state.genes[row])
    return is_near and is_able(model, state, me, code) and may_try(model, state, row, code, id)


@inlined
def _share_kill(model: Model, state: State, scratch: Scratch, thinker: int, place: int) -> None:
    row, kill = scratch.thinkers[thinker], state.things[place]
    code = model.kinds[state.creatures[row].kind].feasting
    if not wishes(model, state, row, code):
        return
    if _can_join(model, state, row, code, kill.id, kill.x, kill.y):
        slot = propose(model, state, scratch, thinker, code, kill.x, kill.y)
        option = scratch.options[slot]
        option.target, option.target_id = place, kill.id


@inlined
def _share_hunt(model: Model, state: State, scratch: Scratch, thinker: int, mate: int) -> None:
    """Offer a mate's prey in place of any of its own. The young don't join in."""
    row, other = scratch.thinkers[thinker], state.creatures[mate]
    me, code = state.creatures[row], other.action
    loyalty = trait(model.kinds[me.kind].pack.loyalty, state.genes[row])
    if loyalty == 0 or not is_adult(model, state, me):
        return
    if is_desperate(model, state, row) and me.active_need != model.actions[me.kind, code].need:
        return
    if other.actor == NO_ACTOR:
        prey = state.creatures[other.target]
        id, x, y, is_fair = prey.id, prey.x, prey.y, _is_fair_game(model, state, row, mate)
    else:  # a tame one doesn't turn on its company
        actor = actor_of(state, other)
        id, x, y = actor_id(other.actor), actor.x, actor.y
        is_fair = not _heeds_otherwise(scratch, thinker, code, other.actor)
    if is_fair and _can_join(model, state, row, code, id, x, y):
        slot = propose(model, state, scratch, thinker, code, x, y)
        option = scratch.options[slot]
        option.target, option.target_id, option.actor = other.target, max(NONE, id), other.actor
        option.score += recorded(scratch.terms[slot], model.loyalty_term, loyalty)


@inlined
def _is_fair_game(model: Model, state: State, row: int, mate: int) -> bool:
    """Whether it would eat a mate's prey, and that mate, with the help it has, would take it on."""
    me, prey_row = state.creatures[row], state.creatures[mate].target
    if prey_row == row or appetite(model, state, row, state.creatures[prey_row]) <= 0:
        return False
    return not (is_hidden_from(state, prey_row, me) or leaves_alone(model, state, mate, prey_row))


@inlined
def _heeds_otherwise(scratch: Scratch, thinker: int, code: int, actor: int) -> bool:
    for slot in option_slots(scratch, thinker):
        option = scratch.options[slot]
        if option.actor == actor and option.action != code:
            return True
    return False
