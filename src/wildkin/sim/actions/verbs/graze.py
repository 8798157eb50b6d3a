"""Graze the plant that covers a tile. Each bout is one bite."""

import numpy as np

from wildkin.engine.codes import NONE, Diet, EventType, Flow
from wildkin.engine.events import emit, tally
from wildkin.engine.params import ActionParams, Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State, Sward
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import drop_plan
from wildkin.sim.food.foraging import (
    appraised,
    bite_of,
    can_digest,
    digested,
    foraging_for,
    likes,
    payoff,
    swallow,
)
from wildkin.sim.mind.search import Search, nearness

_LEAVINGS = 0.5  # of a bite: it moves on from a tile that has less


@inlined
def is_able(model: Model, state: State, me: Creature, action: ActionParams) -> bool:
    return len(state.sward) > 0 and can_digest(me, Diet.PLANTS.value)


@inlined
def weigh_tile(
    model: Model, state: State, search: Search, tile: Sward, distance: float
) -> tuple[bool, float]:
    me = state.creatures[search.row]
    if tile.food == NONE:
        return False, 0.0
    action, energy = model.actions[me.kind, search.action], float(tile.energy)
    if model.kinds[me.kind].chooses_by_energy:
        feeding = foraging_for(model, state, search.row, action, tile.food)
        return appraised(model, me, payoff(feeding, energy, distance))
    is_liked = likes(model, state, search.row, action.diet, tile.food)
    is_enough = energy >= _LEAVINGS * bite_of(model, me, state.genes[search.row], tile.food)
    return is_enough & is_liked, nearness(search, distance)


@inlined
def settle(model: Model, state: State, scratch: Scratch, row: int) -> bool:
    me = state.creatures[row]
    tile = state.sward[int(me.goal_y), int(me.goal_x)]
    if tile.energy <= 0:
        drop_plan(me)
        return False
    before, bite = np.float64(tile.energy), bite_of(model, me, state.genes[row], tile.food)
    tile.energy = max(0.0, before - bite)
    share = digested(model, state, row, Diet.PLANTS.value, tile.food)
    gain = swallow(state, me, Diet.PLANTS.value, before - tile.energy, share)
    tally(scratch.buffer, me, Flow.PLANT.value, tile.food, NONE, gain)
    emit(state, scratch.buffer, EventType.ATE.value, me, NONE)
    if tile.energy < _LEAVINGS * bite:
        me.next_think = 0
    return True
