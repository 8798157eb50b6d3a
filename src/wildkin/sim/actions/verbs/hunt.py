"""Chase prey, and try to kill it."""

from wildkin.engine.codes import NO_ACTOR, NONE, Cause, Diet, EventType, Stream
from wildkin.engine.events import emit
from wildkin.engine.params import ActionParams, Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import Sighting
from wildkin.runtime.rng import key_of, uniform
from wildkin.runtime.tables import Table
from wildkin.sim.actions.plan import give_up
from wildkin.sim.food.foraging import (
    Feeding,
    appraised,
    digested,
    feeding_on,
    seconds_to_eat,
    seconds_to_go,
)
from wildkin.sim.food.predation import (
    appetite,
    attack_of,
    can_hunt,
    chance_of,
    is_hidden_from,
    is_its_own,
    kill_chance,
)
from wildkin.sim.mind.search import Search, nearness, shortlist


@inlined
def is_able(model: Model, state: State, me: Creature, action: ActionParams) -> bool:
    return can_hunt(model, me)


@inlined
def weigh(model: Model, state: State, search: Search, seen: Table[Sighting]) -> int:
    me, row = state.creatures[search.row], search.row
    kind, hunt = model.kinds[me.kind], model.actions[me.kind, search.action]
    feast = hunt if kind.feasting == NONE else model.actions[me.kind, kind.feasting]
    share = digested(model, state, row, Diet.PREY.value, model.carcass)
    feeding = feeding_on(model, state, row, hunt, feast, model.carcass, share)
    if kind.chooses_by_energy and not _could_pay(model, me, feeding):
        return 0
    attack, kept = attack_of(model, state, row), 0
    for one in seen:
        prey = state.creatures[one.row]
        wish = appetite(model, state, row, prey)
        if wish <= 0 or is_hidden_from(state, one.row, me):
            continue
        chance = chance_of(model, state, attack, one.row)
        if kind.chooses_by_energy:
            rate = _payoff(model, me, feeding, prey, one.distance, chance)
            will_do, appeal = appraised(model, me, rate)
        else:
            will_do, appeal = True, nearness(search, one.distance)
        will_do &= chance >= kind.hunting.least_chance
        will_do &= one.distance <= search.radius * _visibility(model, state, hunt, prey)
        kept = shortlist(seen, kept, one, will_do, appeal * wish)
    return kept


@inlined
def spares(model: Model, state: State, row: int, other_row: int) -> bool:
    return is_its_own(model, state, row, other_row)


@inlined
def _could_pay(model: Model, me: Creature, feeding: Feeding) -> bool:
    """Return whether a sure kill, close by and a full meal, would be worth its while."""
    seconds = model.dt / 2 + seconds_to_eat(feeding, feeding.capacity)  # half, to cover rounding
    return appraised(model, me, feeding.capacity * feeding.share / seconds)[0]


@inlined
def _visibility(model: Model, state: State, hunt: ActionParams, prey: Creature) -> float:
    """Cover, and a coat of the ground's colour, shorten the range from which prey is seen."""
    ground = model.terrains[state.terrain[int(prey.y), int(prey.x)]]
    if not hunt.camouflage:
        return float(1 - ground.cover)
    contrast = 0.0
    for channel in range(3):
        contrast += abs(prey.coat[channel] - ground.colour[channel]) / 3
    return float((1 - ground.cover) * (1 - hunt.camouflage * (1 - contrast)))


@inlined
def _payoff(
    model: Model, me: Creature, feeding: Feeding, prey: Creature, distance: float, chance: float
) -> float:
    """Return the energy a second that it expects from a chase, and then a meal or a rest."""
    meat = (prey.body + prey.energy) * model.kinds[prey.kind].body.kill_share
    meal, respite = min(meat, feeding.capacity), model.kinds[me.kind].mind.respite
    seconds = model.dt + seconds_to_go(feeding, distance) + (1 - chance) * respite
    seconds += chance * seconds_to_eat(feeding, meal)
    return chance * meal * feeding.share / seconds


@inlined
def settle(model: Model, state: State, scratch: Scratch, row: int) -> bool:
    """An attack on an actor is only reported: the host decides what comes of it."""
    me = state.creatures[row]
    if me.actor != NO_ACTOR:
        emit(state, scratch.buffer, EventType.ATTACKED.value, me, NONE).actor = me.actor
        give_up(model, state, me)
        return False
    prey = state.creatures[me.target]
    if prey.cause != Cause.ALIVE:
        return False
    emit(state, scratch.buffer, EventType.ATTACKED.value, me, prey.id)
    key = key_of(model.seed, state.counters[0].tick, me.id, Stream.ATTACK.value)
    if uniform(key, 0) > kill_chance(model, state, row, me.target):
        give_up(model, state, me)
        return False
    prey.cause, scratch.killers[me.target] = Cause.HUNTED, row
    return True
