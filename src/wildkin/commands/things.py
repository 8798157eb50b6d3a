"""Placing and carrying food and objects."""

import numpy as np

from wildkin import commands
from wildkin.commands.gifts import offer, swallow
from wildkin.commands.land import wash_ashore
from wildkin.commands.places import free_spots
from wildkin.core.errors import CommandError, WildkinError
from wildkin.habitat.food import import_things
from wildkin.habitat.fungi import endow
from wildkin.life.alteration import withdraw
from wildkin.model.engine import Engine
from wildkin.model.names import code_of
from wildkin.model.state import in_use


def place_food(engine: Engine, command: commands.PlaceFood) -> None:
    code_of(command.food, tuple(engine.scenario.foods), "a food")
    x, y = free_spots(engine, command.x, command.y, 1)
    taker = _clear_mouth(engine, command.to)
    energy = command.energy or engine.scenario.foods[command.food].energy
    first = int(engine.tally.things)
    import_things(engine, engine.names.things.index(command.food), energy, x, y)
    endow(engine, first)
    if taker is not None:
        offer(engine, taker, int(engine.tally.things) - 1)


def place_object(engine: Engine, command: commands.PlaceObject) -> None:
    code_of(command.object, tuple(engine.scenario.objects), "an object")
    x, y = free_spots(engine, command.x, command.y, 1)
    import_things(engine, engine.names.things.index(command.object), 0.0, x, y)
    wash_ashore(engine, np.array([engine.tally.things - 1]))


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
    if id < engine.tally.next_thing_id:
        raise CommandError(
            f"Thing {id} is gone: it was eaten, or has rotted.",
            "That is gone: it was eaten, or has rotted.",
        )
    raise WildkinError(f"No thing has had the id {id}. world.food() and world.objects() list them.")
