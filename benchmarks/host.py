"""What does wildlife cost a game that draws 60 frames a second?

python -m benchmarks.host [--scenario wild|woodland] [--creatures 5000] [--minutes 10]

Each frame moves the player, advances the world, and reads every creature and event. CPU time is
that of this thread, so it leaves out the time that other programs took from it.
"""

import argparse
import math
import time
from typing import Any

import numpy as np

import wildkin
from benchmarks.speed.worlds import CREATURES_A_TILE, SETTLING_MINUTES
from wildkin.commands import PlaceActor

FRAME = 1 / 60
HEADINGS = ("mean", "with a tick", "without", "99.9th", "worst")
WOODLAND_CREATURES = 1250  # on average over autumn and winter, which the frames span


def wild(creatures: int) -> dict[str, Any]:
    side = round((1.04 * creatures / CREATURES_A_TILE) ** 0.5)
    return {"map.width": side, "map.height": side}


def woodland(creatures: int) -> dict[str, Any]:
    """A larger island with the same densities, and with immigration, so that all is on."""
    usual, scale = wildkin.load_scenario("woodland"), creatures / WOODLAND_CREATURES
    side = round(usual.map.width * scale**0.5)
    overrides = {"map.width": side, "map.height": side, "immigration.enabled": True}
    for name, kind in usual.kinds.items():
        numbers = usual.biologies[name].numbers.range
        overrides[f"kinds.{name}.count"] = round(kind.count * scale)
        overrides[f"kinds.{name}.numbers.range"] = [round(end * scale) for end in numbers]
    return overrides


OVERRIDES = {"wild": wild, "woodland": woodland}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", choices=OVERRIDES, default="wild")
    parser.add_argument("--creatures", type=int, default=5000, help="at least")
    parser.add_argument("--minutes", type=float, default=10)
    asked = parser.parse_args()
    overrides = OVERRIDES[asked.scenario](asked.creatures)
    world, side = wildkin.World(asked.scenario, 1001, overrides=overrides), overrides["map.width"]
    world.run(minutes=SETTLING_MINUTES)
    world.advance(0)

    rows = []
    for number in range(round(asked.minutes * 60 / FRAME)):
        turn = number * FRAME * 9 / side  # round a circle, at 3 tiles a second
        x, y = side / 2 + side / 3 * math.cos(turn), side / 2 + side / 3 * math.sin(turn)
        cpu, wall = time.thread_time(), time.perf_counter()
        world.apply(PlaceActor(name="player", x=x, y=y, role="threat"))
        frame = world.advance(FRAME)
        _ = frame.x, frame.y, frame.heading, frame.action, frame.looks, frame.events.event
        cpu, wall = time.thread_time() - cpu, time.perf_counter() - wall
        rows.append((cpu, wall, len(frame), frame.ticks, frame.dropped))

    cpus, walls, creatures, ticks, dropped = np.array(rows).T
    print(f"{len(rows):,} frames of {creatures.mean():,.0f} creatures, all in view.")
    print(f"{'ms':9}", *(f"{heading:>11}" for heading in HEADINGS))
    for clock, costs in (("CPU time", 1000 * cpus), ("wall time", 1000 * walls)):
        means = costs.mean(), costs[ticks > 0].mean(), costs[ticks == 0].mean()
        print(f"{clock:9}", *(f"{it:11.2f}" for it in (*means, *np.quantile(costs, [0.999, 1]))))
    print(
        f"The mean is {cpus.mean() / FRAME:.1%} of a frame. The worst was frame {cpus.argmax():,}."
    )
    print(f"Dropped {dropped.sum():.1f} s.")


if __name__ == "__main__":
    main()
