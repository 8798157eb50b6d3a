from pathlib import Path

import wildkin
from wildkin.commands import BuildFence

SHORE = Path(__file__).with_name("shore.toml")
RESTLESS = {"actions.migrate.pace": 4, "flocking.wander": 2, "body.speed": 8}


def shore(overrides=None, seed=0, threads=1):
    return wildkin.World(SHORE, seed, overrides=overrides, threads=threads)


def fence(world, name, x, y, to_x, to_y):
    world.apply(BuildFence(fence=name, x=x, y=y, to_x=to_x, to_y=to_y))


def ground(world, rows):
    """The terrains under some creatures or things."""
    return set(world.terrain()[rows["y"].cast(int), rows["x"].cast(int)])
