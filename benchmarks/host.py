"""What does wildlife cost a game that draws 60 frames a second?

python -m benchmarks.host [--creatures 5000] [--minutes 10]

Each frame moves the player, advances the world, and reads every creature and event.
"""

import argparse
import math
import time

import numpy as np

import wildkin
from benchmarks.speed.worlds import CREATURES_A_TILE, SETTLING_MINUTES
from wildkin.commands import PlaceActor

FRAME = 1 / 60


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--creatures", type=int, default=5000, help="at least")
    parser.add_argument("--minutes", type=float, default=10)
    asked = parser.parse_args()
    side = round((1.04 * asked.creatures / CREATURES_A_TILE) ** 0.5)
    world = wildkin.World("wild", seed=1001, overrides={"map.width": side, "map.height": side})
    world.run(minutes=SETTLING_MINUTES)
    world.advance(0)

    rows = []
    for number in range(round(asked.minutes * 60 / FRAME)):
        turn = number * FRAME * 9 / side  # round a circle, at 3 tiles a second
        x, y = side / 2 + side / 3 * math.cos(turn), side / 2 + side / 3 * math.sin(turn)
        start = time.perf_counter()
        world.apply(PlaceActor(name="player", x=x, y=y, role="threat"))
        frame = world.advance(FRAME)
        _ = frame.x, frame.y, frame.heading, frame.action, frame.looks, frame.events.event
        rows.append((time.perf_counter() - start, len(frame), frame.ticks, frame.dropped))

    seconds, creatures, ticks, dropped = np.array(rows).T
    costs = 1000 * seconds
    print(f"{len(rows):,} frames of {creatures.mean():,.0f} creatures, all in view.")
    print(f"Mean {costs.mean():.2f} ms, which is {seconds.mean() / FRAME:.1%} of a frame.")
    print(f"With a tick {costs[ticks > 0].mean():.2f} ms; without, {costs[ticks == 0].mean():.2f}.")
    print(f"99.9th percentile {np.quantile(costs, 0.999):.2f} ms; worst {costs.max():.2f}.")
    print(f"Dropped {dropped.sum():.1f} s.")


if __name__ == "__main__":
    main()
