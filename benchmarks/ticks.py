"""Does the length of a tick change what happens? Each seed runs at every length.

python -m benchmarks.ticks [wild] [--seeds 20] [--minutes 4] [--side 80]
"""

import argparse
import sys
from functools import partial

import polars as pl

import wildkin
from benchmarks.seeds import parse
from wildkin.lab.workers.processes import in_parallel

TICKS = (0.025, 0.1, 0.25, 0.5)
COMMON = 0.03  # of all deaths
WIDEST = 1.15  # the largest mean over the smallest


def measure(scenario: str, side: int, minutes: float, tick: float, seed: int) -> dict[str, float]:
    """Each guild's mean number over the run, and the deaths by each cause."""
    size = {"map.width": side, "map.height": side} if side else {}
    world = wildkin.World(scenario, seed, overrides=size | {"time.tick": tick})
    world.run(minutes)
    alive = world.history().select("grazers", "scavengers", "hunters").mean().row(0, named=True)
    toll = world.death_toll().group_by("cause").agg(pl.col("deaths").sum()).sort("cause")
    return {"tick": tick} | alive | {f"died: {cause}": count for cause, count in toll.rows()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", default="wild")
    parser.add_argument("--minutes", type=float, default=4)
    parser.add_argument("--side", type=int, default=80, help="0 keeps the scenario's own map")
    options, seeds = parse(parser, count=20)
    run = partial(measure, options.scenario, options.side, options.minutes)
    jobs = [partial(run, tick, seed) for tick in TICKS for seed in seeds]
    runs = pl.DataFrame(in_parallel(jobs, options.workers), infer_schema_length=None).fill_null(0)
    by_tick = runs.group_by("tick", maintain_order=True)
    means, errors = by_tick.mean(), by_tick.agg(pl.all().std() / len(seeds) ** 0.5)
    deaths = means.select("^died.*$").sum_horizontal().mean()
    print(f"{'tick':18}", *(f"{tick:>13}" for tick in TICKS), "  widest ratio")
    agree = True
    for name in means.columns[1:]:
        if means[name].mean() < (COMMON * deaths if name.startswith("died") else 1):
            continue
        ratio = means[name].max() / means[name].min()
        cells = map("{:7.1f} ±{:4.1f}".format, means[name], errors[name].fill_null(0))
        print(f"{name:18}", *cells, f"  {ratio:.2f}")
        agree &= ratio <= WIDEST
    sys.exit(not agree)


if __name__ == "__main__":
    main()
