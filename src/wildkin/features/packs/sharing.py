"""Joining a pack-mate in its hunt, and at its kill."""

from wildkin.engine.codes import NONE, Diet
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.features.company.following import distance_to, is_desperate
from wildkin.features.company.offers import may_try, propose
from wildkin.features.packs.membership import leader_of
from wildkin.features.packs.tables import State
from wildkin.runtime.backend import inlined, kernel
from wildkin.sim.actions.settings import Target
from wildkin.sim.actions.targets import is_able
from wildkin.sim.actions.verbs.eat import edible
from wildkin.sim.body.body import is_adult
from wildkin.sim.food.predation import appetite, is_hidden_from, leaves_alone
from wildkin.sim.mind.scoring import is_prompted
from wildkin.sim.mind.terms import recorded


def join_in(engine: Engine) -> None:
    engine.in_parallel(_join_in, engine.thinkers, engine.names.terms.index("loyalty"))


@kernel
def _join_in(
    model: Model, state: State, scratch: Scratch, start: int, stop: int, term: int
) -> None:
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        me = state.creatures[row]
        if state.members[row, 0].pack == NONE or not me.deliberating:
            continue
        has_meal = _has_meal(model, state, scratch, thinker)
        hunter, mate = NONE, leader_of(state, scratch, row)
        while mate != NONE and not has_meal:
            other = state.creatures[mate]
            if other.target != NONE:
                action = model.actions[other.kind, other.action]
                if action.target == Target.FOOD and action.diet == Diet.PREY:
                    has_meal = mate != row and _share_kill(model, state, scratch, thinker, mate)
                elif (
                    action.attacks and hunter == NONE and _wishes(model, state, mate, other.action)
                ):
                    hunter = mate
            mate = scratch.next_mates[mate]
        if not has_meal and hunter != NONE and hunter != row:
            _share_hunt(model, state, scratch, thinker, hunter, term)


@inlined
def _wishes(model: Model, state: State, row: int, code: int) -> bool:
    """Whether its own need prompts an action. Helpers alone can't keep a hunt going."""
    me = state.creatures[row]
    return is_prompted(model, me.kind, code, state.genes[row], state.needs[row], me.active_need)


@inlined
def _has_meal(model: Model, state: State, scratch: Scratch, thinker: int) -> bool:
    """Whether it wants, and sees, some meat."""
    actions = model.actions[state.creatures[scratch.thinkers[thinker]].kind]
    for option in scratch.options[thinker][: scratch.option_counts[thinker]]:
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
def _share_kill(model: Model, state: State, scratch: Scratch, thinker: int, mate: int) -> bool:
    """Offer the kill that a mate is feeding on, and return whether it was wanted."""
    row, other = scratch.thinkers[thinker], state.creatures[mate]
    code, kill = other.action, state.things[other.target]
    if edible(kill, Diet.PREY.value) <= 0 or not _wishes(model, state, row, code):
        return False
    if not _can_join(model, state, row, code, kill.id, kill.x, kill.y):
        return False
    option = scratch.options[thinker, propose(model, state, scratch, thinker, code, kill.x, kill.y)]
    option.target, option.target_id = other.target, kill.id
    return True


@inlined
def _share_hunt(
    model: Model, state: State, scratch: Scratch, thinker: int, mate: int, term: int
) -> None:
    """Offer a mate's prey in place of any of its own. The young don't join in."""
    row, other = scratch.thinkers[thinker], state.creatures[mate]
    me, code, prey = state.creatures[row], other.action, state.creatures[other.target]
    loyalty = trait(model.kinds[me.kind].pack.loyalty, state.genes[row])
    if loyalty == 0 or other.target == row or not is_adult(model, state, me):
        return
    if is_desperate(model, state, row) and me.active_need != model.actions[me.kind, code].need:
        return
    if appetite(model, state, row, prey) <= 0 or is_hidden_from(state, other.target, me):
        return
    if leaves_alone(model, state, mate, other.target):
        return
    if _can_join(model, state, row, code, prey.id, prey.x, prey.y):
        slot = propose(model, state, scratch, thinker, code, prey.x, prey.y)
        option = scratch.options[thinker, slot]
        option.target, option.target_id = other.target, prey.id
        option.score += recorded(scratch.terms[thinker, slot], term, loyalty)
