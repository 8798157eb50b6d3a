"""Does `living-world` keep its invariants for a million ticks, at a cost that levels off?

python -m benchmarks.soak.world [--ticks 1000000] [--seed 1001] [--out out]
"""

import argparse
import sys
from pathlib import Path

import polars as pl
import psutil

import wildkin
from benchmarks.living_world import GUILDS
from benchmarks.soak.samples import CRITERION, keep, level_off, verdict
from benchmarks.soak.yardstick import Yardstick, ms_a_tick

SAMPLES = 100
CHECK_TICKS = 500
MIN_CREATURES = 200  # an empty world's costs level off too, and say nothing


def sample(world: wildkin.World, ticks: int, yardstick: Yardstick) -> dict[str, float]:
    costs, populations = [], []
    for _ in range(ticks // CHECK_TICKS):
        costs.append(ms_a_tick(world, CHECK_TICKS))
        populations.append(world.population)
        world.check()
    creatures = world.creatures()
    return {
        "tick": world.tick,
        "population": round(sum(populations) / len(populations)),
        **{guild: (creatures["guild"] == guild.removesuffix("s")).sum() for guild in GUILDS},
        "species": creatures["species"].n_unique(),
        "mebibytes": psutil.Process().memory_info().rss >> 20,
        "ms_a_tick": round(sum(costs) / len(costs), 3),
        "yardstick_ms": round(yardstick.ms_a_tick(), 3),
    }


def tell_fates(samples: pl.DataFrame) -> None:
    for guild in GUILDS:
        counts, absent = samples[guild], samples.filter(pl.col(guild) == 0)["tick"]
        fate = (
            f"; none in {len(absent)} samples, first at tick {absent[0]:,}" if len(absent) else ""
        )
        print(f"{guild}: {counts.min():,} to {counts.max():,}, and {counts[-1]:,} at the end{fate}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ticks", type=int, default=1_000_000, help="50,000 or more")
    parser.add_argument("--seed", type=int, default=1001)
    parser.add_argument("--out", type=Path, default="out")
    options = parser.parse_args()
    print(f"check() must hold every {CHECK_TICKS} ticks, and {MIN_CREATURES} creatures live on.")
    print(CRITERION)
    world, yardstick, rows = wildkin.World("living-world", options.seed), Yardstick(), []
    for _ in range(SAMPLES):
        rows.append(sample(world, max(CHECK_TICKS, options.ticks // SAMPLES), yardstick))
        print(rows[-1], flush=True)
    samples = pl.DataFrame(rows)
    tell_fates(samples)
    panels = [GUILDS, ("species",), ("mebibytes",), ("ms_a_tick", "yardstick_ms")]
    keep(samples, options.out / "soak-world", panels)
    print(f"pass: check() held through {world.tick:,} ticks")
    fewest = min(samples["population"])
    lived = verdict(f"the population was never under {fewest:,}", fewest >= MIN_CREATURES)
    sys.exit(not (lived and level_off(samples)))


if __name__ == "__main__":
    main()
