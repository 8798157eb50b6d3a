"""What do actors cost: to move, and in a tick?

python -m benchmarks.actors
"""

import statistics
import time

import numpy as np

import wildkin
from wildkin.commands import PlaceActor

SIDE = 308  # tiles, for about 5,000 founders
COUNTS = (0, 1, 32, 1024)
TICKS = 300
MOVES = 2000


def peopled(count: int) -> wildkin.World:
    """The actors are ignored, so that every world has the same creatures doing the same."""
    world = wildkin.World("wild", seed=1, overrides={"map.width": SIDE, "map.height": SIDE})
    for number, (x, y) in enumerate(np.random.default_rng(1).uniform(0, SIDE, (count, 2))):
        world.apply(PlaceActor(name=f"actor {number}", x=x, y=y, role="ignored"))
    return world


def main() -> None:
    worlds = [peopled(count) for count in COUNTS]
    times: list[list[float]] = [[] for _ in worlds]
    for world in worlds:
        world.step()  # which loads the kernels
    for _ in range(TICKS):
        for world, taken in zip(worlds, times, strict=True):
            start = time.process_time()
            world.step()
            taken.append(time.process_time() - start)
    ticks = list(map(statistics.mean, times))
    print(f"{worlds[0].population:,} creatures: a tick takes {ticks[0] * 1e3:.2f} ms of CPU")
    for count, tick in zip(COUNTS[1:], ticks[1:], strict=True):
        print(f"actors {count:5,}: {tick / ticks[0]:.2f} times that")
    start = time.process_time()
    for step in range(MOVES):
        worlds[-1].apply(PlaceActor(name="actor 0", x=step / MOVES, y=1))
    move = (time.process_time() - start) / MOVES
    print(f"a move: {move * 1e6:.0f} microseconds, or {move / ticks[0]:.1%} of a tick")


if __name__ == "__main__":
    main()
