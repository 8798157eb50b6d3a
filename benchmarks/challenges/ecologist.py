"""Scripts for the ecologist's challenges. Each does what its challenge's hint says."""

import numpy as np

from benchmarks.challenges.play import Moves, Script
from wildkin import World
from wildkin.commands import PlaceSpawner, RaiseLand, RemoveSpawners, SetSeaLevel

READING = 45  # seconds spent on the brief, while the world runs
STROKE = 0.25  # the most elevation that one command takes off


def end_the_drought(world: World) -> Moves:
    """Nine oases, in a grid."""
    yield READING
    side = world.scenario.map.width
    for x, y in ((side * i // 6, side * j // 6) for i in (3, 1, 5) for j in (3, 1, 5)):
        yield from dig(world, x, y, radius=4)
        rows, columns = np.indices((side, side))
        yield from plant(world, "apple_tree", np.hypot(columns - x, rows - y) < 10, 6)


def whiten_the_coats(world: World) -> Moves:
    yield READING
    yield from plant(world, "apple_tree", world.terrain() == "snow", 40)
    for level in (0.2, 0.3, 0.4, 0.5):
        yield SetSeaLevel(level=level)
        yield 30


def part_the_waters(world: World) -> Moves:
    yield READING
    yield from dig_a_strait(world)
    yield from sort_the_orchards(world)


def dig_a_strait(world: World) -> Moves:
    land = world.scenario.map
    for y in range(land.height):
        yield from dig(world, land.width // 2, y, radius=4)


def sort_the_orchards(world: World) -> Moves:
    """Melons take the place of the apples in the east."""
    middle = world.scenario.map.width // 2
    for _, x, y in world.spawners().rows():
        if x > middle - 3:
            yield RemoveSpawners(x=x, y=y, radius=1)
    columns = np.arange(world.scenario.map.width)
    yield from plant(world, "melon_vine", columns > middle + 5, 12)


def dig(world: World, x: int, y: int, radius: float) -> Moves:
    while is_dry(world, x, y):
        yield RaiseLand(x=x, y=y, radius=radius, amount=-STROKE)


def plant(world: World, spawner: str, where: np.ndarray, count: int) -> Moves:
    """On dry tiles among those marked, at random."""
    tiles = np.argwhere(where & (world.terrain() != "water"))
    for y, x in np.random.default_rng(0).permutation(tiles)[:count]:
        yield PlaceSpawner(spawner=spawner, x=x + 0.5, y=y + 0.5)


def is_dry(world: World, x: float, y: float) -> bool:
    return bool(world.terrain()[int(y), int(x)] != "water")


SCRIPTS: dict[str, Script] = {
    "challenge-drought": end_the_drought,
    "challenge-snow": whiten_the_coats,
    "challenge-strait": part_the_waters,
}
