"""What a creature gets from food, and what it expects to get for its time."""

import math

from wildkin.engine.codes import DIETS, Diet
from wildkin.engine.params import ActionParams, Model, trait
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.maths import power
from wildkin.runtime.tables import Array

_LEAST_SPEED = 0.01  # tiles a second, so that one that can't move still has a time for each place


@inlined
def can_digest(me: Creature, diet: int) -> bool:
    """Return whether it can digest some food of a Diet."""
    return bool(me.diets >> diet & 1)


@inlined
def likes(model: Model, state: State, row: int, diet: int, food: int) -> bool:
    """Return whether it has both the gut and the taste for a food."""
    kind = state.creatures[row].kind
    taste = trait(model.tastes[kind, food], state.genes[row])
    return taste >= model.kinds[kind].diet.least_taste and _gut(state, row, diet, food) > 0


@inlined
def digested(model: Model, state: State, row: int, diet: int, food: int) -> float:
    """Return the part of a bite that it gains."""
    kind = state.creatures[row].kind
    taste = trait(model.tastes[kind, food], state.genes[row])
    return _gut(state, row, diet, food) * power(taste, model.kinds[kind].diet.taste_power)


@inlined
def _gut(state: State, row: int, diet: int, food: int) -> float:
    return float(state.digestion[row, diet if diet == Diet.PREY else DIETS + food])


@inlined
def bite_of(model: Model, me: Creature, genome: Array, food: int) -> float:
    """Return the energy that it takes from a food in one bout."""
    params = model.things[food]
    share = 1.0 if me.reach >= params.height else me.reach / params.height
    return trait(model.kinds[me.kind].diet.bite, genome) * me.gape * params.richness * share * share


@inlined
def seconds_to_eat(
    model: Model, state: State, row: int, action: ActionParams, food: int, meal: float
) -> float:
    genome = state.genes[row]
    bite = bite_of(model, state.creatures[row], genome, food)
    bouts = max(1.0, meal / bite) if bite > 0 else math.inf
    return bouts * max(model.dt, trait(action.duration, genome))


@inlined
def seconds_to_go(state: State, row: int, action: ActionParams, distance: float) -> float:
    speed = state.creatures[row].best_speed * trait(action.pace, state.genes[row])
    return max(0.0, distance - action.reach) / max(_LEAST_SPEED, speed)


@inlined
def payoff(
    model: Model,
    state: State,
    row: int,
    action: ActionParams,
    food: int,
    energy: float,
    distance: float,
) -> float:
    """Return the energy a second that it expects from walking to food and eating its fill."""
    if not likes(model, state, row, action.diet, food):
        return 0.0
    meal = min(energy, float(state.creatures[row].capacity))
    seconds = seconds_to_go(state, row, action, distance)
    seconds += seconds_to_eat(model, state, row, action, food, meal)
    return meal * digested(model, state, row, action.diet, food) / seconds


@inlined
def appraised(model: Model, me: Creature, rate: float) -> tuple[bool, float]:
    """Return whether so much energy a second is worth its while, and its appeal, from 0 to 1."""
    if not rate > model.kinds[me.kind].diet.least_return * me.upkeep:
        return False, 0.0
    return True, rate / (rate + me.gape)


def expected_rate(me: Creature, appeal: float) -> float:
    """Return the energy a second that has this appeal."""
    return float(me.gape * appeal / (1 - appeal))


@inlined
def swallow(state: State, me: Creature, diet: int, bite: float, share: float) -> float:
    """Add a share of a bite to its stores, book the rest, and return what it gained."""
    counters = state.counters[0]
    energy = min(me.capacity, me.energy + bite * share)
    gain, me.energy = energy - me.energy, energy
    counters.intake[me.guild, diet] += gain
    counters.ledger.undigested += bite - gain
    me.travelled = 0.0
    return gain
