"""Eat a piece of food, or from an actor. Each bout is one bite."""

from wildkin.engine.codes import NO_ACTOR, NONE, Diet, EventType, Flow, ThingLayer
from wildkin.engine.events import emit, tally
from wildkin.engine.params import ActionParams, Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State, Thing
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import Sighting
from wildkin.runtime.tables import Table
from wildkin.sim.actions.plan import actor_of, drop_plan
from wildkin.sim.body.expression import best_digestion
from wildkin.sim.food.foraging import (
    Feeding,
    appraised,
    bite_of,
    can_digest,
    digested,
    foraging_for,
    likes,
    payoff,
    swallow,
)
from wildkin.sim.mind.search import Search, nearness, shortlist


@inlined
def edible(thing: Thing, diet: int) -> float:
    """Return the energy that a diet can take from a thing. Fresh meat counts only as prey."""
    if thing.bait:
        return thing.energy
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
    return can_digest(me, action.diet)


@inlined
def weigh(model: Model, state: State, search: Search, seen: Table[Sighting]) -> int:
    me, row = state.creatures[search.row], search.row
    action, kept = model.actions[me.kind, search.action], 0
    food, feeding = NONE, Feeding(0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    for one in seen:
        thing = state.things[one.row]
        energy = edible(thing, action.diet)
        if energy <= 0 or passes_by(model, state, search.scratch, row, one.row):
            continue
        if model.kinds[me.kind].chooses_by_energy:
            if thing.type_id != food:  # most pages hold one food
                food = thing.type_id
                feeding = foraging_for(model, state, row, action, food)
            will_do, appeal = appraised(model, me, payoff(feeding, energy, one.distance))
        else:
            taste = trait(model.tastes[me.kind, thing.type_id], state.genes[row])
            will_do = likes(model, state, row, action.diet, thing.type_id)
            appeal = nearness(search, one.distance) * taste
        kept = shortlist(seen, kept, one, will_do, appeal)
    return kept


@inlined
def settle(model: Model, state: State, scratch: Scratch, row: int) -> bool:
    counters, me = state.counters[0], state.creatures[row]
    diet = model.actions[me.kind, me.action].diet
    if me.actor != NO_ACTOR:  # an actor is never used up
        bite = trait(model.kinds[me.kind].diet.bite, state.genes[row]) * me.gape
        actor_of(state, me).eaten += bite
        counters.ledger.imported += bite
        gain = swallow(state, me, diet, bite, best_digestion(model, me, state.genes[row], diet))
        flow = Flow.PLANT if diet == Diet.PLANTS else Flow.CARRION
        tally(scratch.buffer, me, flow.value, NONE, NONE, gain)
        emit(state, scratch.buffer, EventType.ATE.value, me, NONE).actor = me.actor
        return True
    thing = state.things[me.target]
    on_offer, food = edible(thing, diet), thing.type_id
    if on_offer <= 0:
        drop_plan(me)
        return False
    bite = min(on_offer, bite_of(model, me, state.genes[row], food))
    is_fresh = diet == Diet.PREY and not thing.bait
    if is_fresh:
        thing.fresh -= bite
    # The last bite sets the rest exactly, so that rounding leaves no crumb to come back for.
    finishes_it = bite == on_offer and not is_fresh
    thing.energy = thing.fresh if finishes_it else max(thing.fresh, thing.energy - bite)
    if model.things[food].is_alive:
        scratch.palates[row].bit = me.target
        if scratch.palates[row].rejects:
            counters.ledger.undigested += bite
            emit(state, scratch.buffer, EventType.SICKENED.value, me, thing.id)
            drop_plan(me)
            return False
    gain = swallow(state, me, diet, bite, digested(model, state, row, diet, food))
    tally(scratch.buffer, me, _source(model, me, thing).value, food, thing.species, gain)
    emit(state, scratch.buffer, EventType.ATE.value, me, thing.id)
    return True


@inlined
def _source(model: Model, me: Creature, thing: Thing) -> Flow:
    """Meat that another species killed is carrion, however fresh."""
    if model.things[thing.type_id].layer == ThingLayer.PLANTS:
        return Flow.PLANT
    return Flow.KILL if thing.killer_species == me.species else Flow.CARRION
