"""Do dens save rabbits, do packs take deer that lone wolves can't, and do guarded young survive?

python -m benchmarks.family [--seeds 20] [--minutes 6] [--only dens|packs|young|fawns]

Each claim compares a world with the same seed's world without the feature. It holds if the 95%
interval of the difference, by Wilcoxon's signed-rank test, lies on the claimed side of 0. A world's
first measure and first control decide; the others are only reported. Packs must do more than
beat lone wolves that try for any deer: a quarter of their kills must.
"""

import argparse
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

import wildkin
from benchmarks import seeds
from wildkin.experiments.claims import number, shift

Measures = dict[str, float]
GROWN_BY = 90  # seconds: older than any deer here takes to grow up, if it is fed


def lives(world: wildkin.World) -> pl.DataFrame:
    """Every grazer that has lived, with its last age, and its cause of death if it has one."""
    dead = world.deaths().select("id", "kind", "age", "time", pl.col("cause").cast(pl.String))
    alive = world.creatures().select("id", "kind", "age", time=pl.lit(world.time))
    everyone = pl.concat([dead, alive], how="diagonal_relaxed").filter(kind="grazer")
    return everyone.with_columns(born=pl.col("time") - pl.col("age"))


def of_rabbits(world: wildkin.World, minutes: float) -> Measures:
    world.run(minutes=minutes)
    rabbits = lives(world)
    hours = (rabbits["time"] - rabbits["born"].clip(0)).sum() / 3600
    causes = rabbits["cause"].drop_nulls()
    return {
        "rabbits killed, per rabbit-hour": (causes == "hunted").sum() / hours,
        "early deaths of any cause, per rabbit-hour": (causes != "old_age").sum() / hours,
        "rabbits at the end": rabbits["cause"].null_count(),
    }


def adults_seen(world: wildkin.World, minutes: float) -> list[int]:
    """Run the world, and return the ids of all that were adults at one of its looks."""
    grown: set[int] = set()
    while world.time < 60 * minutes:
        grown.update(world.creatures().filter(stage="adult")["id"])
        world.step(20)
    return list(grown)


def of_adults(world: wildkin.World, minutes: float) -> Measures:
    grown = adults_seen(world, minutes)
    killed = lives(world).filter(cause="hunted")["id"]
    adults = killed.is_in(grown).sum()
    return {
        "adult deer killed": adults,
        "young deer killed": len(killed) - adults,
        "wolves at the end": len(world.creatures().filter(kind="hunter")),
    }


def of_young(world: wildkin.World, minutes: float) -> Measures:
    grown = adults_seen(world, minutes)
    fawns = lives(world).filter(pl.col("born").is_between(1, world.time - GROWN_BY))
    lost = fawns.filter(~pl.col("id").is_in(grown))
    return {
        "fawns that grow up, %": 100 * (1 - len(lost) / len(fawns)),
        "fawns killed, %": 100 * len(lost.filter(cause="hunted")) / len(fawns),
    }


class Claim(NamedTuple):
    measure: Callable[[wildkin.World, float], Measures]
    sign: int  # of the claimed difference
    controls: dict[str, dict[str, Any]]
    share: float = 1  # of the deciding measure, that is set against the control's


TRYING = {"kinds.hunter.hunting.least_chance": 0}
ALONE = {"kinds.hunter.pack.enabled": False}
NO_CARE = {"no care": {"kinds.grazer.parenting.enabled": False}}
CLAIMS = {
    "dens": Claim(of_rabbits, -1, {"no homes": {"kinds.grazer.home.enabled": False}}),
    "packs": Claim(
        of_adults,
        +1,
        {"alone, trying for any": ALONE | TRYING, "alone": ALONE},
        share=0.25,
    ),
    "young": Claim(of_young, +1, NO_CARE),
    "fawns": Claim(of_young, +1, NO_CARE),
}


def arm(name: str, overrides: dict[str, Any], numbers: range, minutes: float) -> pl.DataFrame:
    with warnings.catch_warnings(action="ignore"):  # a control leaves some settings idle
        scenario = wildkin.load_scenario(Path(__file__).with_name(f"{name}.toml"), overrides)
    return pl.DataFrame(
        CLAIMS[name].measure(wildkin.World(scenario, seed), minutes) for seed in numbers
    )


def judge(name: str, numbers: range, minutes: float) -> bool:
    claim, ours, holds = CLAIMS[name], arm(name, {}, numbers, minutes), True
    for label, overrides in claim.controls.items():
        control = arm(name, overrides, numbers, minutes)
        for measure in ours.columns:
            differences = np.asarray(ours[measure] - control[measure], float)
            estimate, low, high = shift(differences)
            if measure == ours.columns[0] and label == next(iter(claim.controls)):
                margins = np.asarray(claim.share * ours[measure] - control[measure], float)
                margin, least, most = shift(margins)
                holds &= least > 0 if claim.sign > 0 else most < 0
                if claim.share != 1:
                    interval = f"{number(margin)} ({number(least)} to {number(most)})"
                    print(f"| {name} | {label} | {claim.share} of it | | | {interval} | |")
            cells = (
                *(name, label, measure),
                *(number(it[measure].median()) for it in (ours, control)),
                f"{number(estimate)} ({number(low)} to {number(high)})",
                f"{np.count_nonzero(differences > 0)} of {len(differences)}",
            )
            print(f"| {' | '.join(cells)} |", flush=True)
    return holds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=6)
    parser.add_argument("--only", choices=list(CLAIMS))
    options, numbers = seeds.parse(parser, 20, first=3001)
    print("| world | control | measure | with the feature | control | difference | higher in |")
    print("|---" * 7 + "|")
    names = [options.only] if options.only else CLAIMS
    failed = [name for name in names if not judge(name, numbers, options.minutes)]
    sys.exit(f"These claims did not hold: {', '.join(failed)}." if failed else 0)


if __name__ == "__main__":
    main()
