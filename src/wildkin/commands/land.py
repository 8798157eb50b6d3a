"""Changing the land, and what a flood does to the things on it."""

import numpy as np

from wildkin import commands
from wildkin.core.rows import Array
from wildkin.habitat.paths import DRY_LAND, UNREACHED, survey
from wildkin.habitat.terrain import natural_terrain, walkable
from wildkin.life.alteration import withdraw
from wildkin.life.rows import sweep
from wildkin.model.codes import Shelf
from wildkin.model.engine import Engine
from wildkin.model.names import code_of
from wildkin.model.state import in_use

_STEPS = np.array([(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)])  # staying put wins ties


def paint(engine: Engine, command: commands.PaintTerrain) -> None:
    code = code_of(command.terrain, engine.names.terrain, "a terrain")
    tiles, was_dry = command.tiles(engine.scenario.map), walkable(engine)
    engine.state.terrain[tiles] = code
    _settle(engine, was_dry)


def reshape(engine: Engine, command: commands.RaiseLand) -> None:
    """A bell that is centred on the tile at (x, y), and dies away at the radius."""
    column, line, radius = command.circle(engine.scenario.map)
    elevation = engine.state.elevation
    y, x = np.ogrid[: elevation.shape[0], : elevation.shape[1]]
    squares = ((x - int(column)) ** 2 + (y - int(line)) ** 2) / radius**2
    inside = squares < 1
    gain = command.amount * (1 - squares[inside]) ** 2
    elevation[inside] = np.clip(elevation[inside] + gain, 0, 1)
    _retile(engine, inside)


def set_sea_level(engine: Engine, command: commands.SetSeaLevel) -> None:
    elevation, before = engine.state.elevation, float(engine.tally.sea_level)
    engine.tally.sea_level = command.level
    _retile(engine, (elevation < before) != (elevation < command.level))


def _retile(engine: Engine, tiles: Array) -> None:
    state, was_dry = engine.state, walkable(engine)
    state.terrain[tiles] = natural_terrain(engine, state.elevation[tiles], state.patches[tiles])
    _settle(engine, was_dry)


def _settle(engine: Engine, was_dry: Array) -> None:
    """Objects wash ashore. Flooded food spoils, or it would lure the hungry to no end."""
    survey(engine)
    things = in_use(engine.state).things
    flooded = (was_dry & ~walkable(engine))[things["y"].astype(int), things["x"].astype(int)]
    is_object = engine.model.things["shelf"][things["law"]] == Shelf.OBJECTS
    wash_ashore(engine, np.flatnonzero(is_object & ~things["held"]))
    spoiled = flooded & ~is_object & ~things["held"]
    engine.tally.ledger.rotted += things["energy"][spoiled].sum()
    things["energy"][spoiled] = 0
    sweep(engine)


def wash_ashore(engine: Engine, rows: Array) -> None:
    """Move any of these things that are in the water to the nearest dry tile, if there is one."""
    things, field = in_use(engine.state).things, engine.scratch.distances[DRY_LAND]
    tiles = np.stack([things["y"][rows], things["x"][rows]], axis=1).astype(int)
    steps = field[tiles[:, 0], tiles[:, 1]]
    adrift = (steps > 0) & (steps < UNREACHED)
    if not adrift.any():
        return
    rows, tiles = rows[adrift], tiles[adrift]
    for _ in range(steps[adrift].max()):
        around = np.clip(tiles[:, None] + _STEPS, 0, np.array(field.shape) - 1)
        tiles = around[np.arange(len(rows)), field[around[..., 0], around[..., 1]].argmin(axis=1)]
    for axis, name in enumerate("yx"):
        # Each keeps its place within a tile, so that two seldom land on one spot.
        things[name][rows] = tiles[:, axis] + 0.1 + 0.8 * (things[name][rows] % 1)
    withdraw(engine.model, engine.state, np.isin(np.arange(len(things)), rows))
