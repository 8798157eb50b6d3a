"""The rules of the commands that pick things up and put food down."""

import math

from wildkin.engine.codes import ThingLayer
from wildkin.engine.orders import GO_ON, Order, refusal, rule
from wildkin.engine.scratch import Scratch
from wildkin.features.fungi.tables import Model, State
from wildkin.features.hand.commands import PickUp, PickUpThing, PlaceFood
from wildkin.runtime.errors import CommandError
from wildkin.sim.followers import withdraw
from wildkin.sim.food.food import add_thing
from wildkin.sim.land.places import open_point

HELD = refusal(
    "That creature is already held.", "Creature {id} is already held. Drop it first.", CommandError
)
THING_HELD = refusal(
    "That is already held.", "Thing {id} is already held. Drop it first.", CommandError
)
NOT_FOOD = refusal("That is an object, and not a food.")
NOT_MEAT = refusal("Only meat can be bait.")


@rule(PickUp)
def pick_up(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    me = state.creatures[scratch.outcome[0].creature]
    if me.held:
        return HELD
    me.held = True
    return GO_ON


@rule(PickUpThing)
def pick_up_thing(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    row = scratch.outcome[0].thing
    if state.things[row].held:
        return THING_HELD
    state.things[row].held = True
    withdraw(model, state, scratch, row)
    return GO_ON


@rule(PlaceFood)
def place_food(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    counters, food = state.counters[0], model.things[order.food]
    refused, x, y = open_point(model, state, order.x, order.y)
    if refused or food.layer == ThingLayer.OBJECTS:
        return refused or NOT_FOOD
    if order.bait and food.layer != ThingLayer.CARRION:
        return NOT_MEAT
    scratch.outcome[0].thing = counters.things
    energy = food.energy if math.isnan(order.energy) else order.energy
    add_thing(model, state, order.food, energy, x, y).bait = order.bait != 0
    counters.ledger.imported += energy
    counters.has_lures |= order.bait != 0
    return GO_ON
