"""Does `wild` keep its balance when life goes faster or slower?

python -m benchmarks.pace_of_life [--seeds 5] [--first-seed 3001] [--minutes 20]

Each arm runs for the minutes divided by its pace. The control only shortens lives, childhood and
the wait between broods. An arm is in balance if each guild's mean number, over the second half of
the runs, is within a quarter of that at a pace of 1.
"""

import argparse
from functools import partial
from typing import Any

import polars as pl

import wildkin
from benchmarks.seeds import parse
from wildkin.lab.workers.processes import in_parallel

GUILDS = ("grazers", "scavengers", "hunters")
TOLERANCE = 0.25
ONLY_LIVES = {
    "genes.life_span": {"range": [50, 140], "start": [80, 110]},
    "breeding.interval": 10,
    "comfort": {"rise": 0.1, "fall": 0.1},
}
ARMS = {f"pace {pace:g}": (pace, {"time.pace_of_life": pace}) for pace in (1, 0.5, 2, 4)}
ARMS["control at 2"] = (2, ONLY_LIVES)


def measure(arm: str, seed: int, minutes: float) -> dict[str, Any]:
    pace, overrides = ARMS[arm]
    world = wildkin.World("wild", seed, overrides={"map.width": 96, "map.height": 96} | overrides)
    world.run(minutes=minutes / pace)
    world.check()
    history = world.history()
    means = history.filter(pl.col("time") >= world.time / 2)[GUILDS].mean().row(0, named=True)
    last = history.row(-1, named=True)
    lasted = all(last[guild] for guild in GUILDS)
    return {"arm": arm, **means, "generations": last["grazer_generation"], "lasted": lasted}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    options, seeds = parse(parser, count=5, first=3001)
    jobs = [partial(measure, arm, seed, options.minutes) for arm in ARMS for seed in seeds]
    runs = pl.DataFrame(in_parallel(jobs, options.workers))
    arms = runs.group_by("arm", maintain_order=True).agg(
        pl.mean(*GUILDS, "generations"), pl.sum("lasted")
    )
    near = (abs(pl.col(guild) / pl.first(guild) - 1) <= TOLERANCE for guild in GUILDS)
    arms = arms.with_columns(in_balance=pl.all_horizontal(near))
    print(arms.write_csv(separator="\t", float_precision=1))


if __name__ == "__main__":
    main()
