"""Chase prey, and try to kill it."""

from wildkin.engine.codes import NO_ACTOR, NONE, Cause, Diet, EventType, Stream
from wildkin.engine.events import emit
from wildkin.engine.params import ActionParams, Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import key_of, uniform
from wildkin.sim.actions.plan import give_up
from wildkin.sim.food.foraging import appraised, digested, seconds_to_eat, seconds_to_go
from wildkin.sim.food.predation import appetite, can_hunt, is_hidden_from, is_its_own, kill_chance
from wildkin.sim.mind.search import Search, nearness


@inlined
def is_able(model: Model, state: State, me: Creature, action: ActionParams) -> bool:
    return can_hunt(model, me)


@inlined
def weigh(
    model: Model, state: State, search: Search, row: int, distance: float
) -> tuple[bool, float]:
    me, prey = state.creatures[search.row], state.creatures[row]
    hunt, wish = model.actions[me.kind, search.action], appetite(model, state, search.row, prey)
    if wish <= 0 or distance > search.radius * _visibility(model, state, hunt, prey):
        return False, 0.0
    if is_hidden_from(state, row, me):
        return False, 0.0
    kind, chance = model.kinds[me.kind], 1.0
    if kind.chooses_by_energy or kind.hunting.least_chance > 0:
        chance = kill_chance(model, state, search.row, row)
    if chance < kind.hunting.least_chance:
        return False, 0.0
    will_do, appeal = True, nearness(search, distance)
    if kind.chooses_by_energy:
        rate = _payoff(model, state, search.row, hunt, prey, distance, chance)
        will_do, appeal = appraised(model, me, rate)
    return will_do and not is_its_own(model, state, search.row, row), appeal * wish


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
    model: Model,
    state: State,
    row: int,
    hunt: ActionParams,
    prey: Creature,
    distance: float,
    chance: float,
) -> float:
    """Return the energy a second that it expects from a chase, and then a meal or a rest."""
    me = state.creatures[row]
    kind = model.kinds[me.kind]
    meat = (prey.body + prey.energy) * model.kinds[prey.kind].body.kill_share
    meal = min(meat, float(me.capacity))
    feast = hunt if kind.feasting == NONE else model.actions[me.kind, kind.feasting]
    seconds = (
        model.dt + seconds_to_go(state, row, hunt, distance) + (1 - chance) * kind.mind.respite
    )
    seconds += chance * seconds_to_eat(model, state, row, feast, model.carcass, meal)
    return chance * meal * digested(model, state, row, Diet.PREY.value, model.carcass) / seconds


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
