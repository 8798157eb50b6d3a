"""How a tame creature behaves: it follows or stays, spares its own, and still feeds itself."""

import math

from wildkin.engine.codes import NO_ACTOR, NONE, Source, Term
from wildkin.engine.options import option_slots, remove_slot
from wildkin.engine.params import Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Option, State
from wildkin.engine.system import parallel, thinkers
from wildkin.features.company.following import lowest_vital, sustains
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import drop_plan, is_roaming
from wildkin.sim.actions.settings import Target
from wildkin.sim.body.body import top_speed
from wildkin.sim.body.owners import owner_of, share_an_owner
from wildkin.sim.mind.terms import recorded

_AT_HAND = 1.0  # tiles: one that stays goes no further for anything, and comes back from further


@parallel(thinkers)
def obey(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Comes after every option has been offered and scored."""
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        owner = owner_of(state, row)
        if owner == NO_ACTOR:
            continue
        is_free, at_meal = is_fending(model, state, row), False
        is_staying, slots = state.bonds[row, 0].staying, option_slots(scratch, thinker)
        for slot in range(slots.stop - 1, slots.start - 1, -1):
            option = scratch.options[slot]
            is_meal = _is_its_meal(model, state, row, option)
            is_barred = (
                is_staying and not (is_free or is_meal) and _is_errand(model, state, row, option)
            )
            if is_barred or _is_against_its_own(model, state, row, option):
                remove_slot(scratch, thinker, slot)
            else:
                at_meal |= is_meal
        if state.actors[owner - 1].present and not (is_free or is_staying or at_meal):
            _follow(model, state, scratch, thinker, owner)


@inlined
def is_fending(model: Model, state: State, row: int) -> bool:
    """Return whether it is so short of food or water that it goes where it likes."""
    forage = trait(model.kinds[state.creatures[row].kind].taming.forage, state.genes[row])
    return lowest_vital(model, state, row, True) < forage


@inlined
def _is_its_meal(model: Model, state: State, row: int, option: Option) -> bool:
    """Once it has begun to eat or drink, it goes on for as long as it knows of more."""
    me = state.creatures[row]
    need = model.actions[me.kind, option.action].need
    is_known = option.source != Source.GUESSED
    is_its_need = need != NONE and need == me.active_need
    return is_its_need and is_known and sustains(model.needs[me.kind, need], True)


@inlined
def _is_errand(model: Model, state: State, row: int, option: Option) -> bool:
    action = model.actions[state.creatures[row].kind, option.action]
    return option.distance > _AT_HAND and not (action.moves or action.retaliates)


@inlined
def _is_against_its_own(model: Model, state: State, row: int, option: Option) -> bool:
    """Return whether an option is to attack or flee its owner, or to charge one of the owner's."""
    if option.actor != NO_ACTOR:
        return option.actor == owner_of(state, row)
    attacks = model.actions[state.creatures[row].kind, option.action].attacks
    return attacks and option.target != NONE and share_an_owner(state, row, option.target)


@inlined
def _follow(model: Model, state: State, scratch: Scratch, thinker: int, owner: int) -> None:
    """Make its roaming be with its owner, however far off, and score more with the distance."""
    row, actor = scratch.thinkers[thinker], state.actors[owner - 1]
    me, genome = state.creatures[row], state.genes[row]
    kind = model.kinds[me.kind]
    distance = math.sqrt((actor.x - me.x) ** 2 + (actor.y - me.y) ** 2)
    remoteness = min(1.0, distance / trait(kind.taming.leash, genome))
    for slot in option_slots(scratch, thinker):
        option, terms = scratch.options[slot], scratch.terms[slot]
        action = model.actions[me.kind, option.action]
        if action.moves and action.target == Target.NOTHING:
            option.actor, option.x, option.y, option.distance = owner, actor.x, actor.y, distance
            # In place of any pull toward other company.
            pull = trait(kind.mind.attachment, genome) * remoteness - terms[Term.ATTACHMENT.value]
            option.score += recorded(terms, Term.ATTACHMENT.value, pull)


@parallel(thinkers)
def stay(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Comes after steering, which would have those that are told to stay roam off."""
    for row in scratch.thinkers[start:stop]:
        me, bond = state.creatures[row], state.bonds[row, 0]
        if not (bond.staying and is_roaming(model, me)) or is_fending(model, state, row):
            continue
        if (bond.x - me.x) ** 2 + (bond.y - me.y) ** 2 > _AT_HAND * _AT_HAND:
            me.goal_x, me.goal_y, me.speed = bond.x, bond.y, top_speed(model, state, me)
            me.heading = maths.atan2(bond.y - me.y, bond.x - me.x)
        else:
            next_think = me.next_think
            drop_plan(me)
            me.next_think = next_think
