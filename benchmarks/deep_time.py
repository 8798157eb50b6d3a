"""Does `origins` go on evolving? Each seed runs for a thousand generations.

python -m benchmarks.deep_time [--seeds 5] [--generations 1000]
"""

import argparse
import math
import sys
import time
from functools import partial
from typing import NamedTuple

import polars as pl

import wildkin
from benchmarks.seeds import parse
from wildkin.experiments.radiation.measures import LEAST_MEMBERS, surveys
from wildkin.lab.workers.processes import in_parallel

KILLERS_PRESENT = 0.8  # of the time after the first
SPLIT_SECONDS, KILLER_SECONDS = 60, 180


class Outcome(NamedTuple):
    seed: int
    generation: int
    most_species: int
    split_seconds: float | None  # of one core's time, as is the next
    killer_seconds: float | None
    with_killers: float
    arose: int  # with the next, in the second half, of the species that ever had LEAST_MEMBERS
    died_out: int  # neither counts a species that merged into another

    def holds(self, generations: int) -> bool:
        lasted = self.generation >= generations and self.with_killers >= KILLERS_PRESENT
        return lasted and self.arose > 0 and self.died_out > 0

    def is_quick(self) -> bool:
        times = (self.split_seconds, SPLIT_SECONDS), (self.killer_seconds, KILLER_SECONDS)
        return all(taken is not None and taken < most for taken, most in times)


def measure(seed: int, generations: int) -> Outcome:
    world, began, rows, counted = wildkin.World("origins", seed), time.process_time(), [], set()
    for survey in surveys(world, generations):
        rows.append(survey._asdict() | {"seconds": round(time.process_time() - began)})
        counted.update(world.species().filter(pl.col("population") >= LEAST_MEMBERS)["id"])
    seen = pl.DataFrame(rows, infer_schema_length=None)
    half = seen.filter(pl.col("generation") >= generations / 2)["time"].min() or world.time
    species = world.species().filter(pl.col("id").is_in(counted), pl.col("merged_into").is_null())
    hunted = seen.filter(pl.col("killers").cum_max() > 0)
    return Outcome(
        seed=seed,
        generation=int(seen["generation"][-1]),
        most_species=seen["species"].max(),
        split_seconds=seen.filter(pl.col("species") > 1)["seconds"].min(),
        killer_seconds=hunted["seconds"].min(),
        with_killers=math.floor(100 * ((hunted["killers"] > 0).mean() or 0)) / 100,
        arose=len(species.filter(pl.col("appeared") >= half)),
        died_out=len(species.filter(pl.col("extinct") >= half)),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--generations", type=int, default=1000)
    options, seeds = parse(parser, count=5)
    jobs = [partial(measure, seed, options.generations) for seed in seeds]
    print("|", " | ".join(Outcome._fields), "|")
    runs = in_parallel(
        jobs, options.workers, lambda it: print("|", " | ".join(map(str, it)), "|", flush=True)
    )
    held = sum(run.holds(options.generations) for run in runs)
    print(
        f"It lives, keeps its killers, and gains and loses species in {held} of {len(runs)} seeds."
    )
    quick = sum(run.is_quick() for run in runs)
    print(f"The first split and the first killer came in time in {quick}.")
    sys.exit(min(held, quick) < 0.8 * len(runs))


if __name__ == "__main__":
    main()
