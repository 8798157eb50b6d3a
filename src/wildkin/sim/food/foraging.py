"""What a creature gets from food, and what it expects to get for its time."""

import math
from typing import NamedTuple

from numpy import float64

from wildkin.engine.codes import Diet
from wildkin.engine.params import ActionParams, Model, trait
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.maths import power
from wildkin.runtime.tables import Array

_LEAST_SPEED = 0.01  # tiles a second, so that one that can't move still has a time for each place


class Feeding(NamedTuple):
    """How a creature would get and eat one food, which is the same for every piece of it."""

    speed: float  # tiles a second
    reach: float
    capacity: float
    bite: float
    bout: float  # seconds
    share: float  # of a bite, that it gains


@inlined
def can_digest(me: Creature, diet: int) -> bool:
    """Return whether it can digest some food of a Diet."""
    return bool(me.diets >> diet & 1)


@inlined
def likes(model: Model, state: State, row: int, diet: int, food: int) -> bool:
    """Return whether it has both the gut and the taste for a food."""
    kind = state.creatures[row].kind
    taste = trait(model.tastes[kind, food], state.genes[row])
    return (taste >= model.kinds[kind].diet.least_taste) & (_gut(state, row, diet, food) > 0)


@inlined
def digested(model: Model, state: State, row: int, diet: int, food: int) -> float:
    """Return the part of a bite that it gains."""
    kind = state.creatures[row].kind
    taste = trait(model.tastes[kind, food], state.genes[row])
    return _gut(state, row, diet, food) * power(taste, model.kinds[kind].diet.taste_power)


@inlined
def _gut(state: State, row: int, diet: int, food: int) -> float:
    return float(state.digestion[row, 0 if diet == Diet.PREY else 1 + food])


@inlined
def bite_of(model: Model, me: Creature, genome: Array, food: int) -> float:
    """Return the energy that it takes from a food in one bout."""
    params = model.things[food]
    share = 1.0 if me.reach >= params.height else me.reach / params.height
    return trait(model.kinds[me.kind].diet.bite, genome) * me.gape * params.richness * share * share


@inlined
def feeding_on(
    model: Model,
    state: State,
    row: int,
    going: ActionParams,
    eating: ActionParams,
    food: int,
    share: float,
) -> Feeding:
    me, genome = state.creatures[row], state.genes[row]
    speed = max(_LEAST_SPEED, me.best_speed * trait(going.pace, genome))
    bite, bout = bite_of(model, me, genome, food), max(model.dt, trait(eating.duration, genome))
    return Feeding(speed, going.reach, float64(me.capacity), bite, bout, share)


@inlined
def foraging_for(model: Model, state: State, row: int, action: ActionParams, food: int) -> Feeding:
    """It expects nothing from a food that it doesn't like."""
    share = digested(model, state, row, action.diet, food)
    share *= likes(model, state, row, action.diet, food)
    return feeding_on(model, state, row, action, action, food, share)


@inlined
def seconds_to_eat(feeding: Feeding, meal: float) -> float:
    return (max(1.0, meal / feeding.bite) if feeding.bite > 0 else math.inf) * feeding.bout


@inlined
def seconds_to_go(feeding: Feeding, distance: float) -> float:
    return max(0.0, distance - feeding.reach) / feeding.speed


@inlined
def payoff(feeding: Feeding, energy: float, distance: float) -> float:
    """Return the energy a second that it expects from walking to food and eating its fill."""
    meal = min(energy, feeding.capacity)
    return meal * feeding.share / (seconds_to_go(feeding, distance) + seconds_to_eat(feeding, meal))


@inlined
def appraised(model: Model, me: Creature, rate: float) -> tuple[bool, float]:
    """Return whether so much energy a second is worth its while and, if so, its appeal, to 1."""
    least = model.kinds[me.kind].diet.least_return * me.upkeep
    return rate > least, rate / (rate + me.gape)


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
