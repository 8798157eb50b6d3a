"""Placing and removing spawners."""

from typing import Any

import numpy as np

from wildkin import commands
from wildkin.commands.places import spot, terrain_at
from wildkin.core.errors import CommandError
from wildkin.core.rows import resized
from wildkin.core.words import spaced
from wildkin.model.engine import Engine
from wildkin.model.names import code_of
from wildkin.scenario.areas import circle_of


def place(engine: Engine, command: commands.PlaceSpawner) -> None:
    """It first drops a whole interval later, so placing and removing in turn yields nothing."""
    state, law = engine.state, code_of(command.spawner, engine.names.spawners, "a spawner")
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
    new.x, new.y, new.law = x, y, law
    new.next_drop = engine.tally.ripening + engine.model.spawners[law].ticks
    engine.state = state._replace(spawners=spawners)


def remove(engine: Engine, command: commands.RemoveSpawners) -> None:
    x, y, radius = circle_of(command, engine.scenario.map)
    spawners = engine.state.spawners
    outside = np.hypot(spawners["x"] - x, spawners["y"] - y) > radius
    engine.state = engine.state._replace(spawners=spawners[outside])
