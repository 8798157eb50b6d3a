"""What does a door cost, against measuring the whole map's paths again?

python -m benchmarks.land
"""

from time import process_time

import numpy as np

import wildkin
from wildkin.commands import Block, Command, SetSeaLevel, Unblock

SIDES = (256, 1024)
CREATURES = 5000
FOUNDERS_A_TILE = 0.053  # in wild
DOORS = 100


def milliseconds(world: wildkin.World, commands: list[Command]) -> float:
    """The mean CPU time of all but the first two, which may compile."""
    for command in commands[:2]:
        world.apply(command)
    start = process_time()
    for command in commands[2:]:
        world.apply(command)
    return 1000 * (process_time() - start) / len(commands[2:])


def main() -> None:
    for side in SIDES:
        thinning = CREATURES / (FOUNDERS_A_TILE * side**2)
        rules = wildkin.load_scenario("wild", {"map.width": side, "map.height": side})
        amounts = {
            f"{table}.{name}.per_1000_tiles": row.per_1000_tiles * thinning
            for table in ("kinds", "foods", "spawners")
            for name, row in getattr(rules, table).items()
        }
        world = wildkin.World(rules, 1, overrides=amounts)
        places = np.random.default_rng(1).integers(side - 2, size=(DOORS, 2))
        door = milliseconds(
            world, [change(x=x, y=y, width=2) for x, y in places for change in (Block, Unblock)]
        )
        sea = milliseconds(world, [SetSeaLevel(level=it) for it in (0.12, 0.1) * 4])
        print(
            f"{side} tiles a side, {world.population:,} creatures: a door {door:.2f} ms of CPU, "
            f"the sea level {sea:.1f} ms, {sea / door:.0f} times that"
        )


if __name__ == "__main__":
    main()
