"""Do grazers, scavengers and hunters live together in `wild` for an hour, with no restocking?

python -m benchmarks.coexistence [--seeds 30] [--first-seed 1001] [--minutes 60]
"""

import argparse
import sys
from functools import partial

import polars as pl

import wildkin
from benchmarks.seeds import parse
from wildkin.lab.workers.processes import in_parallel

OWN_FOOD = {"grazer": "plants", "scavenger": "carrion", "hunter": "prey"}
MIN_ANIMALS = 10
MIN_GENERATIONS_AN_HOUR = 25
MIN_SHARE_OF_SEEDS = 0.9


def measure(seed: int, minutes: float) -> dict[str, float]:
    """Counts are the least in any row of history, which has one every five seconds."""
    world = wildkin.World("wild", seed=seed)
    world.run(minutes=minutes)
    world.check()
    history = world.history()
    last = history.row(-1, named=True)
    row = {"seed": seed, "fewest": min(history["population"]), "most": max(history["population"])}
    for guild, food in OWN_FOOD.items():
        eaten = sum(last[f"{guild}_intake_{any_food}"] for any_food in OWN_FOOD.values())
        row[f"{guild}s"] = min(history[f"{guild}s"])
        row[f"{guild}_generation"] = last[f"{guild}_generation"] or 0.0
        row[f"{guild}_own_food"] = last[f"{guild}_intake_{food}"] / eaten
    return row


def guilds_last(row: dict[str, float]) -> bool:
    return all(row[f"{guild}s"] >= MIN_ANIMALS for guild in OWN_FOOD)


def coexist(row: dict[str, float], minutes: float) -> bool:
    thrive = all(
        row[f"{guild}_generation"] >= MIN_GENERATIONS_AN_HOUR * minutes / 60
        and row[f"{guild}_own_food"] > 0.5
        for guild in OWN_FOOD
    )
    return 1000 <= row["fewest"] <= row["most"] <= 3000 and guilds_last(row) and thrive


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=60)
    options, seeds = parse(parser, count=30)

    def emit(row: dict[str, float]) -> None:
        outcome = "coexist" if coexist(row, options.minutes) else "FAILS"
        print(f"seed {row['seed']}: {outcome}", flush=True)

    jobs = [partial(measure, seed, options.minutes) for seed in seeds]
    rows = in_parallel(jobs, options.workers, on_done=emit)
    table = pl.DataFrame([row | {"coexist": coexist(row, options.minutes)} for row in rows])
    print(table.write_csv(separator="\t", float_precision=2))
    for name, column in table.drop("seed", "coexist").to_dict().items():
        low, middle, high = (column.quantile(share, "linear") for share in (0, 0.5, 1))
        print(f"{name:22} median {middle:8.2f}, from {low:.2f} to {high:.2f}")
    passed = sum(table["coexist"])
    lasted = sum(map(guilds_last, rows))
    print(f"All three guilds lasted in {lasted} of {len(rows)} seeds, and {passed} met every aim.")
    sys.exit(passed < MIN_SHARE_OF_SEEDS * len(rows))


if __name__ == "__main__":
    main()
