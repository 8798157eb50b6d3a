"""Scripts for the challenges on `terraces`. Each shapes the land once, as its hint says."""

import numpy as np

from benchmarks.challenges.ecologist import READING
from benchmarks.challenges.play import Moves, Script
from wildkin import World
from wildkin.commands import RaiseLand, SetSeaLevel

BRUSH = 6  # the radius that the game's brush begins with
DAB = 0.1  # half a second of it


def raise_a_mountain(world: World) -> Moves:
    yield READING
    yield from raise_to(world, "upland", 0.62, 1)


def raise_two_steps(world: World) -> Moves:
    yield READING
    yield from raise_to(world, "heath", 0.42, 1)
    yield from raise_to(world, "forest", 0.66, 1)


def make_every_niche(world: World) -> Moves:
    yield READING
    yield from raise_to(world, "heath", 0, 0.32)
    yield from raise_to(world, "upland", 0.72, 1)
    yield SetSeaLevel(level=0)


def raise_to(world: World, terrain: str, west: float, east: float) -> Moves:
    """Brush the lowest land between two shares of the map's width, until it has all turned."""
    land, floor = world.scenario.map, world.scenario.terrain[terrain].elevation[0]
    across = np.arange(land.width) / land.width
    is_island = world.scenario.map.by_tile("heightmap") > land.sea_level
    wanted = is_island & (west <= across) & (across < east)
    while (heights := np.where(wanted, world.elevation(), 1)).min() < floor:
        y, x = np.unravel_index(heights.argmin(), heights.shape)
        yield RaiseLand(x=int(x), y=int(y), radius=BRUSH, amount=DAB)


SCRIPTS: dict[str, Script] = {
    "challenge-wool": raise_a_mountain,
    "challenge-titan": raise_two_steps,
    "challenge-web": make_every_niche,
}
