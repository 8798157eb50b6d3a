"""Eat a piece of food, or from an actor. Each bout is one bite."""

from wildkin.engine.codes import NO_ACTOR, NONE, Diet, EventType
from wildkin.engine.events import emit
from wildkin.engine.params import ActionParams, Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State, Thing
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import actor_of, drop_plan
from wildkin.sim.body.body import can_digest
from wildkin.sim.mind.search import Search, nearness


@inlined
def edible(thing: Thing, diet: int) -> float:
    """Return the energy that a diet can take from a thing. Fresh meat counts only as prey."""
    return thing.fresh if diet == Diet.PREY else thing.energy - thing.fresh


@inlined
def passes_by(model: Model, state: State, scratch: Scratch, row: int, thing_row: int) -> bool:
    """Return whether a thinker overlooks a piece of living food as too small, or shuns it."""
    thing = state.things[thing_row]
    params = model.things[thing.type_id]
    if not params.is_alive:
        return False
    is_shunned = scratch.warnings[thing_row] >= scratch.palates[row].shuns_from
    return bool(thing.energy < params.least_energy or is_shunned)


@inlined
def is_able(model: Model, state: State, me: Creature, action: ActionParams) -> bool:
    return can_digest(model, me, action.diet)


@inlined
def weigh(
    model: Model, state: State, search: Search, row: int, distance: float
) -> tuple[bool, float]:
    kind, thing = state.creatures[search.row].kind, state.things[row]
    taste = trait(model.tastes[kind, thing.type_id], state.genes[search.row])
    palatable = taste >= model.kinds[kind].diet.least_taste
    will_do = palatable and edible(thing, model.actions[kind, search.action].diet) > 0
    will_do = will_do and not passes_by(model, state, search.scratch, search.row, row)
    return will_do, nearness(search, distance) * taste


@inlined
def settle(model: Model, state: State, scratch: Scratch, row: int) -> bool:
    counters, me = state.counters[0], state.creatures[row]
    bite = trait(model.kinds[me.kind].diet.bite, state.genes[row]) * me.bulk
    if me.actor != NO_ACTOR:  # an actor is never used up
        actor_of(state, me).eaten += bite
        counters.ledger.imported += bite
        _digest(model, state, me, bite, 1.0)
        emit(state, scratch.buffer, EventType.ATE.value, me, NONE).actor = me.actor
        return True
    thing, diet = state.things[me.target], model.actions[me.kind, me.action].diet
    on_offer = edible(thing, diet)
    if on_offer <= 0:
        drop_plan(me)
        return False
    bite = min(on_offer, bite)
    if diet == Diet.PREY:
        thing.fresh -= bite
    # The last bite sets the rest exactly, so that rounding leaves no crumb to come back for.
    finishes_it = bite == on_offer and diet != Diet.PREY
    thing.energy = thing.fresh if finishes_it else max(thing.fresh, thing.energy - bite)
    if model.things[thing.type_id].is_alive:
        scratch.palates[row].bit = me.target
        if scratch.palates[row].rejects:
            counters.ledger.undigested += bite
            emit(state, scratch.buffer, EventType.SICKENED.value, me, thing.id)
            drop_plan(me)
            return False
    _digest(model, state, me, bite, trait(model.tastes[me.kind, thing.type_id], state.genes[row]))
    emit(state, scratch.buffer, EventType.ATE.value, me, thing.id)
    return True


@inlined
def _digest(model: Model, state: State, me: Creature, bite: float, taste: float) -> None:
    counters, params = state.counters[0], model.kinds[me.kind].diet
    diet = model.actions[me.kind, me.action].diet
    digested = maths.power(me.shares[diet], params.specialisation)
    digested *= maths.power(taste, params.taste_power)
    energy = min(me.capacity, me.energy + bite * digested)
    gain, me.energy = energy - me.energy, energy
    counters.intake[me.guild, diet] += gain
    counters.ledger.undigested += bite - gain
    me.travelled = 0.0
