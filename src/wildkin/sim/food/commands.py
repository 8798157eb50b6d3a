"""Placing and carrying food and objects."""

from typing import Any

import numpy as np

from wildkin.engine.engine import Engine
from wildkin.engine.names import code_of
from wildkin.engine.state import in_use
from wildkin.features.fungi.growth import seed_genes
from wildkin.features.hand.gifts import offer, swallow
from wildkin.runtime.errors import CommandError, WildkinError
from wildkin.runtime.tables import resized
from wildkin.runtime.words import spaced
from wildkin.scenario import commands
from wildkin.scenario.areas import circle_of
from wildkin.sim.body.alteration import withdraw
from wildkin.sim.food.food import import_things
from wildkin.sim.land.commands import wash_ashore
from wildkin.sim.land.places import free_spots, spot, terrain_at


def place_food(engine: Engine, command: commands.PlaceFood) -> None:
    code_of(command.food, tuple(engine.scenario.foods), "a food")
    x, y = free_spots(engine, command.x, command.y, 1)
    taker = _clear_mouth(engine, command.to)
    energy = command.energy or engine.scenario.foods[command.food].energy
    first = int(engine.counters.things)
    import_things(engine, engine.names.things.index(command.food), energy, x, y)
    seed_genes(engine, first)
    if taker is not None:
        offer(engine, taker, int(engine.counters.things) - 1)


def place_object(engine: Engine, command: commands.PlaceObject) -> None:
    code_of(command.object, tuple(engine.scenario.objects), "an object")
    x, y = free_spots(engine, command.x, command.y, 1)
    import_things(engine, engine.names.things.index(command.object), 0.0, x, y)
    wash_ashore(engine, np.array([engine.counters.things - 1]))


def pick_up(engine: Engine, command: commands.PickUpThing) -> None:
    thing = engine.state.things[_row_of(engine, command.id)]
    if thing.held:
        raise CommandError(
            f"Thing {command.id} is already held. Drop it first.", "That is already held."
        )
    thing.held = True
    withdraw(engine.model, engine.state, np.array(in_use(engine.state).things["held"]))


def drop(engine: Engine, command: commands.DropThing) -> None:
    if not engine.state.things[_row_of(engine, command.id)].held:
        raise CommandError(
            f"Thing {command.id} is not held. Pick it up first.", "That is not held."
        )
    (x,), (y,) = free_spots(engine, command.x, command.y, 1)
    taker = _clear_mouth(engine, command.to)
    row = _row_of(engine, command.id)
    thing = engine.state.things[row]
    thing.x, thing.y, thing.held = x, y, False
    wash_ashore(engine, np.array([row]))
    if taker is not None:
        offer(engine, taker, row)


def _clear_mouth(engine: Engine, taker_id: int | None) -> int | None:
    """The row of the one that a gift is for, if any, once it has swallowed the last."""
    if taker_id is None:
        return None
    row = engine.row_of(taker_id)
    swallow(engine, row)
    return row


def _row_of(engine: Engine, id: int) -> int:
    for row in np.flatnonzero(in_use(engine.state).things["id"] == id):
        return int(row)
    if id < engine.counters.next_thing_id:
        raise CommandError(
            f"Thing {id} is gone: it was eaten, or has rotted.",
            "That is gone: it was eaten, or has rotted.",
        )
    raise WildkinError(f"No thing has had the id {id}. world.food() and world.objects() list them.")


def place(engine: Engine, command: commands.PlaceSpawner) -> None:
    """It first drops a whole interval later, so placing and removing in turn yields nothing."""
    state, type_id = engine.state, code_of(command.spawner, engine.names.spawners, "a spawner")
    x, y = spot(engine, command.x, command.y)
    if not engine.model.terrains["walkable"][code := terrain_at(engine, x, y)]:
        ground = engine.names.terrain[code]
        raise CommandError(
            f"({command.x:.10g}, {command.y:.10g}) is {ground}, where nothing can stand. "
            "Choose dry land.",
            f"That is {spaced(ground)}, where nothing can grow. Choose dry land.",
        )
    spawners: Any = resized(state.spawners, len(state.spawners) + 1)
    new = spawners[-1]
    new.x, new.y, new.type_id = x, y, type_id
    new.next_drop = engine.counters.ripening + engine.model.spawners[type_id].ticks
    engine.state = state._replace(spawners=spawners)


def remove(engine: Engine, command: commands.RemoveSpawners) -> None:
    x, y, radius = circle_of(command, engine.scenario.map)
    spawners = engine.state.spawners
    outside = np.hypot(spawners["x"] - x, spawners["y"] - y) > radius
    engine.state = engine.state._replace(spawners=spawners[outside])
