"""Do Mesa and the engine agree? Both go on from one settled world of `wild`.

python -m benchmarks.mesa_wild [--seeds 10] [--seed 1001] [--minutes 2]
"""

import argparse

import polars as pl

import wildkin
from benchmarks.mesa_wild.model import Wild
from benchmarks.speed.worlds import SETTLING_MINUTES

SMALL = {"map.width": 80, "map.height": 80}
GUILDS = ("grazer", "scavenger", "hunter")
CAUSES = ("old_age", "starvation", "hunted", "thirst", "breeding")


def both(seed: int, minutes: float) -> list[dict]:
    """For each, the guilds' mean numbers, the births, and the deaths by cause."""
    world = wildkin.World("wild", seed, overrides=SMALL)
    world.run(SETTLING_MINUTES)
    model, first_tick, since = Wild(world), world.tick, pl.col("time") > world.time
    world.run(minutes)
    for _ in range(first_tick, world.tick):
        model.step()
    history, births, deaths = (
        log.filter(since) for log in (world.history(), world.births(), world.deaths())
    )
    counts = model.datacollector.model_vars["guilds"]
    return [
        {"model": "engine", "births": len(births)}
        | {f"{guild}s": history[f"{guild}s"].mean() for guild in GUILDS}
        | {cause: len(deaths.filter(cause=cause)) for cause in CAUSES},
        {"model": "Mesa", "births": model.births}
        | {f"{guild}s": sum(count[guild] for count in counts) / len(counts) for guild in GUILDS}
        | {cause: model.deaths[cause] for cause in CAUSES},
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1001)
    parser.add_argument("--minutes", type=float, default=2)
    asked = parser.parse_args()
    seeds = range(asked.seed, asked.seed + asked.seeds)
    runs = pl.DataFrame([row for seed in seeds for row in both(seed, asked.minutes)])
    engine, mesa = (runs.filter(model=name).drop("model") for name in ("engine", "Mesa"))
    print(f"Means and standard deviations over {asked.seeds} seeds.")
    print(f"{'':12}{'engine':>18}{'Mesa':>18}  within the spread")
    for ours, theirs in zip(engine, mesa, strict=True):
        figures = "".join(f"{each.mean():10.1f} ±{each.std():6.1f}" for each in (ours, theirs))
        agree = abs(ours.mean() - theirs.mean()) <= min(ours.std(), theirs.std())
        print(f"{ours.name:12}{figures}  {'yes' if agree else 'NO'}")


if __name__ == "__main__":
    main()
