"""Do the 95% intervals cover the truth? Each is tried on neutral genes in running worlds.

python -m benchmarks.coverage [--seeds 20] [--first-seed 1001] [--keep FOLDER]
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np
import polars as pl
from scipy import stats

import wildkin
from benchmarks.seeds import parse
from wildkin import measures
from wildkin.experiments.claims import shift
from wildkin.lab.sweep import estimates
from wildkin.lab.workers.processes import in_parallel
from wildkin.world import simulation_of

# They mutate as usual, but never reach an end of their range. So the truth is known: a
# heritability of 1, no selection, and a mean of 0.5 across worlds.
MARKER = {"range": [-9.5, 10.5], "start": [0, 1], "mutation_size": 0.004, "weight": 0}
MARKERS = [f"marker_{number}" for number in range(100)]
SPLITS = 25  # markers on which survivorship is tried, as that is slow
MINUTES = 12
COHORTS = {  # scenario, kind, since, until
    "lesson": ("lesson", "grazer", 60, None),
    "lesson, born in 2 minutes": ("lesson", "grazer", 200, 320),
    "wild's grazers": ("wild", "grazer", 0, None),
    "wild's hunters": ("wild", "hunter", 0, None),
}
MIN_COVERAGE = 0.92
Z = stats.norm.ppf(0.975)

Trials = Iterator[tuple[str, list[bool]]]  # an interval's name, and whether it covered each time


def marked(scenario: str, seed: int, minutes: float = MINUTES) -> wildkin.World:
    world = wildkin.World(scenario, seed, overrides={f"genes.{name}": MARKER for name in MARKERS})
    world.run(minutes=minutes)
    return world


def within_a_world(
    world: wildkin.World, kind: str, since: float, until: float | None = None, splits: int = SPLITS
) -> Trials:
    for measure, column, truth in (
        (measures.selection, "differential", 0),
        (measures.heritability, "heritability", 1),
    ):
        table = measure(world, since=since, until=until).filter(
            pl.col("gene").is_in(MARKERS), kind=kind
        )
        covers = (table[column] - truth).abs() <= Z * table["se"]
        yield measure.__name__, covers.drop_nulls().to_list()
    for marker in MARKERS[:splits]:
        yield "survivorship", _alike_in_survival(world, kind, marker, since, until)


def _alike_in_survival(
    world: wildkin.World, kind: str, marker: str, since: float, until: float | None
) -> list[bool]:
    """Those with more of a marker against those with less, at the quartiles of age at death."""
    log, births, gene = simulation_of(world).log, world.births().filter(kind=kind), f"gene_{marker}"
    cohort = births.filter(pl.col("time").is_between(since, until or world.time, "left"))
    ages = world.deaths().join(cohort, "id", "semi")["age"]
    if ages.is_empty():
        return []
    # The two halves are passed off as species, which the measure can group by.
    halves = births.with_columns(species=(pl.col(gene) > cohort[gene].median()).cast(int))
    with patch.object(
        simulation_of(world), "log", lambda name: halves if name == "births" else log(name)
    ):
        table = measures.survivorship(world, by="species", since=since, until=until)
    curves = table.partition_by("species")
    covers = []
    for age in np.quantile(ages, [0.25, 0.5, 0.75]):
        rows = pl.concat(curve.filter(pl.col("age") <= age).tail(1) for curve in curves)
        if rows["se"].count() == 2:
            covers.append(abs(rows["surviving"].diff()[1]) <= Z * np.hypot(*rows["se"]))
    return covers


def across_worlds(means: np.ndarray) -> Trials:
    """`means` is [world, marker]. Worlds are taken in turn as one arm, and then as the other."""
    dice = np.random.default_rng(0)

    def covered(estimate, truth, *arms):
        found = (estimate(*(arm[:, marker] for arm in arms)) for marker in range(len(MARKERS)))
        return [low <= truth <= high for _, low, high in found]

    for count in (3, 10):
        for start in range(0, len(means) - 2 * count + 1, 2 * count):
            a, b = means[start : start + count], means[start + count : start + 2 * count]
            # Twins that share a seed have something in common. Here it is half of their variance.
            twins = (a + b) / 2, (a + np.roll(b, 1, axis=1)) / 2
            trials = {
                "mean": covered(estimates.mean, 0.5, a) + covered(estimates.mean, 0.5, b),
                "difference": covered(estimates.difference, 0, a, b),
                "paired difference": covered(estimates.paired_difference, 0, *twins),
                "share": covered(estimates.mean, 0.5, a > 0.5),
                "difference of shares": covered(estimates.difference, 0, a > 0.5, b > 0.5),
                "paired difference of shares": covered(
                    estimates.paired_difference, 0, *(twin > 0.5 for twin in twins)
                ),
            }
            yield from ((f"sweep, {count} replicates: {name}", it) for name, it in trials.items())
    for count in (6, 20):
        for start in range(0, len(means) - count + 1, count):
            some = means[start : start + count]
            rho = covered(estimates.rank_correlation, 0, dice.random(some.shape), some)
            yield f"sweep, {count} samples: rank correlation", rho
            gaps = some - np.roll(some, 1, axis=1)
            yield f"claim, {count} seeds: difference", covered(shift, 0, gaps)


def study(scenario: str, seed: int, folder: Path) -> tuple[list, tuple[float, ...]]:
    """A world's own trials, and its grazers' mean of each marker."""
    if not (save := folder / f"{scenario}-{seed}.wildkin").exists():
        marked(scenario, seed).save(save)
    world = wildkin.load(save)
    trials = [
        (f"{name}: {label}", covers)
        for label, (source, kind, since, until) in COHORTS.items()
        if source == scenario
        for name, covers in within_a_world(world, kind, since, until)
    ]
    return trials, world.history().select(f"grazer_gene_{it}" for it in MARKERS).row(-1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder to keep the worlds in, for next time")
    options, seeds = parse(parser, count=20)
    worlds = [("lesson", seed) for seed in seeds] + [("wild", seed) for seed in seeds[::4]]
    with TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        runs = in_parallel([partial(study, *world, folder) for world in worlds], options.workers)
    found = defaultdict(list)
    means = np.array([means for _, means in runs[: len(seeds)]])
    for name, covers in [*(it for trials, _ in runs for it in trials), *across_worlds(means)]:
        found[name] += covers
    missed = False
    for name, covers in sorted(found.items()):
        print(f"{name:52} {np.mean(covers):6.1%} of {len(covers):,}")
        missed |= stats.binomtest(sum(covers), len(covers)).proportion_ci().high < MIN_COVERAGE
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
