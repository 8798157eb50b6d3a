"""The rules of the commands for spawners and objects."""

import math

from numpy import float32

from wildkin.engine.codes import ThingLayer
from wildkin.engine.engine import Engine
from wildkin.engine.orders import GO_ON, Order, refusal, rule
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.runtime.errors import CommandError
from wildkin.runtime.words import spaced
from wildkin.sim.body.removal import fell
from wildkin.sim.directory import spawners_in, square
from wildkin.sim.food.commands import PlaceObject, PlaceSpawner, RemoveSpawners, SetAbundance
from wildkin.sim.food.food import add_thing
from wildkin.sim.land.places import circle, open_point, point, terrain_under

_CLEARING_RADIUS, _CLEARING_LIMITS = RemoveSpawners.usual_radius, RemoveSpawners.radius_limits


def _barren(command: PlaceSpawner, engine: Engine) -> CommandError:
    _, x, y = point(engine.model, engine.state, command.x, command.y)
    ground = engine.names.terrain[terrain_under(engine.state, x, y)]
    place, scenario = f"({command.x:.10g}, {command.y:.10g})", engine.scenario
    if beds := " or ".join(scenario.foods[scenario.spawners[command.spawner].food].terrain):
        return CommandError(
            f"{place} is {ground}, and {command.spawner} needs {beds}.",
            f"That is {spaced(ground)}, and it grows only in {spaced(beds)}.",
        )
    return CommandError(
        f"{place} is {ground}, where nothing can stand. Choose dry land.",
        f"That is {spaced(ground)}, where nothing can grow. Choose dry land.",
    )


BARREN = refusal("That spawner's food can't lie on the terrain there.", _barren)
NOT_AN_OBJECT = refusal("That is a food, and not an object.")


@rule(PlaceObject)
def place_object(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    if model.things[order.object].layer != ThingLayer.OBJECTS:
        return NOT_AN_OBJECT
    refused, x, y = open_point(model, state, order.x, order.y)
    if not refused:
        scratch.outcome[0].thing = state.counters[0].things
        add_thing(model, state, order.object, 0.0, x, y)
    return refused


@rule(PlaceSpawner)
def place_spawner(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """Its first drop is a whole interval away, so placing and removing it yields no food."""
    refused, x, y = point(model, state, order.x, order.y)
    if refused:
        return refused
    counters, params = state.counters[0], model.spawners[order.spawner]
    if not model.beds[params.food, terrain_under(state, x, y)]:
        return BARREN
    new = state.spawners[counters.spawners]
    new.x, new.y, new.type_id = x, y, order.spawner
    new.next_drop = counters.ripening + params.ticks
    counters.spawners += 1
    return GO_ON


@rule(RemoveSpawners)
def remove_spawners(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    refused, x, y, radius = circle(model, state, order, _CLEARING_RADIUS, _CLEARING_LIMITS)
    if refused:
        return refused
    rows, found = spawners_in(state, scratch, square(x, y, radius))[0], 0
    for row in rows:
        dx, dy = state.spawners[row].x - float32(x), state.spawners[row].y - float32(y)
        rows[found] = row
        found += int(float32(math.sqrt(dx * dx + dy * dy)) <= float32(radius))
    fell(state, scratch, rows[:found])
    return GO_ON


@rule(SetAbundance)
def set_abundance(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    state.counters[0].abundance = order.level
    return GO_ON
