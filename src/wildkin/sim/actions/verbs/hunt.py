"""Chase prey, and try to kill it."""

from wildkin.engine.codes import NO_ACTOR, NONE, Cause, Diet, EventType, Stream
from wildkin.engine.events import emit
from wildkin.engine.params import ActionParams, Model
from wildkin.engine.prefetch import WHOLE
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.engine.workspace import LANES, Prey
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.prefetch import prefetch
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
    Attack,
    appetite,
    attack_of,
    can_hunt,
    chance_of,
    defence_of,
    is_hidden_from,
    is_its_own,
    kill_chance,
)
from wildkin.sim.mind.search import Search, nearness, shortlist

_NO_GAIN = -1.0  # the appeal of prey that is not worth its while


@inlined
def is_able(model: Model, state: State, me: Creature, action: ActionParams) -> bool:
    return can_hunt(model, me)


@inlined
def is_futile(model: Model, state: State, search: Search) -> bool:
    """Return whether even a sure kill, close by and a full meal, is not worth its while."""
    me = state.creatures[search.row]
    kind = model.kinds[me.kind]
    if not (kind.chooses_by_energy and kind.diet.least_return > 0):
        return False
    feeding = _feeding(model, state, search)
    seconds = model.dt / 2 + seconds_to_eat(feeding, feeding.capacity)  # half, to cover rounding
    return not appraised(model, me, feeding.capacity * feeding.share / seconds)[0]


@inlined
def weigh(model: Model, state: State, search: Search, seen: Table[Sighting]) -> int:
    count = _notice(model, state, search, seen)
    if count == 0:
        return 0
    prey, attack = search.scratch.space.prey[0], attack_of(model, state, search.row)
    for at in range(count):
        one = seen[at]
        other = state.creatures[one.row]
        prey.distance[at] = one.distance
        prey.meat[at] = (other.body + other.energy) * model.kinds[other.kind].body.kill_share
        prey.resistance[at], prey.agility[at] = defence_of(model, state, attack, one.row)
    _appraise(model, state, search, attack, prey, count)
    least_chance, kept = model.kinds[state.creatures[search.row].kind].hunting.least_chance, 0
    for at in range(count):
        will_do = (prey.appeal[at] != _NO_GAIN) & (prey.chance[at] >= least_chance)
        kept = shortlist(seen, kept, seen[at], will_do, prey.appeal[at] * seen[at].appeal)
    return kept


@inlined
def _appraise(
    model: Model, state: State, search: Search, attack: Attack, prey: Prey, count: int
) -> None:
    """Fill in each prey's chance and appeal.

    These loops read only columns, so they are compiled to do LANES at once. They run on into the
    places not in use, which is quicker than finishing one by one.
    """
    me = state.creatures[search.row]
    places = min((count + LANES - 1) // LANES * LANES, len(prey.chance))
    for at in range(places):
        prey.chance[at] = chance_of(attack, prey.resistance[at], prey.agility[at])
    if not model.kinds[me.kind].chooses_by_energy:
        for at in range(places):
            prey.appeal[at] = nearness(search, prey.distance[at])
        return
    feeding = _feeding(model, state, search)
    for at in range(places):
        rate = _payoff(model, me, feeding, prey.meat[at], prey.distance[at], prey.chance[at])
        pays, appeal = appraised(model, me, rate)
        prey.appeal[at] = appeal if pays else _NO_GAIN


@inlined
def _notice(model: Model, state: State, search: Search, seen: Table[Sighting]) -> int:
    """Shortlist the prey that it can see, with its appetite for each as the appeal so far."""
    me, kept = state.creatures[search.row], 0
    hunt = model.actions[me.kind, search.action]
    for one in seen:
        prey = state.creatures[one.row]
        wish = appetite(model, state, search.row, prey)
        if wish <= 0 or is_hidden_from(state, one.row, me):
            continue
        prefetch(state.creatures, one.row, WHOLE)
        is_seen = one.distance <= search.radius * _visibility(model, state, hunt, prey)
        kept = shortlist(seen, kept, one, is_seen & (one.row != search.row), wish)
    return kept


@inlined
def spares(model: Model, state: State, row: int, other_row: int) -> bool:
    return is_its_own(model, state, row, other_row)


@inlined
def _feeding(model: Model, state: State, search: Search) -> Feeding:
    me, row = state.creatures[search.row], search.row
    kind, hunt = model.kinds[me.kind], model.actions[me.kind, search.action]
    feast = hunt if kind.feasting == NONE else model.actions[me.kind, kind.feasting]
    share = digested(model, state, row, Diet.PREY.value, model.carcass)
    return feeding_on(model, state, row, hunt, feast, model.carcass, share)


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
    model: Model, me: Creature, feeding: Feeding, meat: float, distance: float, chance: float
) -> float:
    """Return the energy a second that it expects from a chase, and then a meal or a rest."""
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
