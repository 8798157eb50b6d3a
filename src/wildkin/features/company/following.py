"""Keeping up with a leader or near a home, for as long as the creature's needs allow."""

import math

from wildkin.engine.codes import NO_ACTOR, NONE, NeedDynamics, Term
from wildkin.engine.options import option_slots
from wildkin.engine.params import Model, NeedParams, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Company, Creature, State
from wildkin.engine.system import parallel, thinkers
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import is_roaming
from wildkin.sim.actions.settings import Target
from wildkin.sim.body.body import is_asleep
from wildkin.sim.body.owners import owner_of
from wildkin.sim.land.paths import is_clear
from wildkin.sim.mind.scoring import is_prompted
from wildkin.sim.mind.terms import recorded


@inlined
def distance_to(me: Creature, x: float, y: float) -> float:
    return math.sqrt((x - me.x) ** 2 + (y - me.y) ** 2)


@inlined
def keep_to(company: Company, x: float, y: float, spacing: float) -> None:
    company.x, company.y, company.spacing = x, y, spacing


@inlined
def sustains(params: NeedParams, even_stores: bool) -> bool:
    """Return whether a need can kill or, with `even_stores`, is a hunger that can't."""
    return params.vital or (even_stores and params.dynamics == NeedDynamics.STORES)


@inlined
def lowest_vital(model: Model, state: State, row: int, even_stores: bool) -> float:
    """Return the level of the lowest of the needs that sustain it."""
    kind, lowest = state.creatures[row].kind, 1.0
    for need in range(state.needs.shape[1]):
        if sustains(model.needs[kind, need], even_stores):
            lowest = min(lowest, state.needs[row, need])
    return lowest


@inlined
def is_desperate(model: Model, state: State, row: int) -> bool:
    """Return whether it must leave its leader or its hiding place, to stay alive."""
    critical = model.kinds[state.creatures[row].kind].mind.critical
    return lowest_vital(model, state, row, False) < critical


@inlined
def is_fleeing(model: Model, me: Creature) -> bool:
    return me.action != NONE and model.actions[me.kind, me.action].escapes


@inlined
def can_help(model: Model, state: State, row: int, other: Creature, reach: float) -> bool:
    """Return whether an ally is near another, awake, out in the open and not running away, with
    nothing between them that it can't cross."""
    me = state.creatures[row]
    if is_fleeing(model, me) or me.held or state.company[row, 0].hidden or is_asleep(model, me):
        return False
    is_near = distance_to(me, other.x, other.y) <= reach
    return is_near and is_clear(model, state, me.gait, me, other.x, other.y)


@parallel(thinkers)
def keep_up(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        company = state.company[row, 0]
        if company.spacing == 0:
            continue
        # A tame parent keeps to its owner, who may not go where there is food.
        is_loose = company.leader == NONE or owner_of(state, row) != NO_ACTOR
        if is_loose and _is_foraging(model, state, row):
            company.spacing = 0.0
        elif company.leader == NONE:
            continue
        elif is_desperate(model, state, row):
            company.spacing = 0.0
        else:
            pull = _pull(model, state, row)
            for slot in option_slots(scratch, thinker):
                option, terms = scratch.options[slot], scratch.terms[slot]
                action = model.actions[state.creatures[row].kind, option.action]
                if action.moves and action.target == Target.NOTHING and option.actor == NO_ACTOR:
                    option.score += recorded(terms, Term.ATTACHMENT.value, pull)


@inlined
def _is_foraging(model: Model, state: State, row: int) -> bool:
    """One that wants food or water must be free to look for it anywhere."""
    me, genome, levels = state.creatures[row], state.genes[row], state.needs[row]
    for code, action in enumerate(model.actions[me.kind]):
        is_vital = (
            action.present and action.need != NONE and model.needs[me.kind, action.need].vital
        )
        if is_vital and is_prompted(model, me.kind, code, genome, levels, me.active_need):
            return True
    return False


@inlined
def _pull(model: Model, state: State, row: int) -> float:
    """The pull grows from one spacing off to two, and fades as the follower grows hungry.

    One that is asleep, or has set out for something, finishes that first.
    """
    me, company = state.creatures[row], state.company[row, 0]
    remoteness = distance_to(me, company.x, company.y) / company.spacing - 1
    if remoteness <= 0 or me.target != NONE or me.seeking or is_asleep(model, me):
        return 0.0
    if me.action != NONE and model.actions[me.kind, me.action].target == Target.TERRAIN:
        return 0.0
    if not is_clear(model, state, me.gait, me, company.x, company.y):
        return 0.0
    mind = model.kinds[me.kind].mind
    if is_roaming(model, me):  # or it would dither
        remoteness *= mind.flee_persistence
    attachment = trait(mind.attachment, state.genes[row])
    return attachment * min(1.0, remoteness) * lowest_vital(model, state, row, False)
