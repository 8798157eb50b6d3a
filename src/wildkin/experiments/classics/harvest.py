"""Harvesting the large leaves smaller bodies than a random harvest does, and they are inherited."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
import polars as pl

from wildkin.experiments.claims import Claim, MedianWithin, below_control
from wildkin.experiments.classics.counts import after
from wildkin.experiments.experiment import SPREADS, Chart, Reproduction, Table, spreads
from wildkin.experiments.runs import Run, Runs
from wildkin.plot.arms import panels_figure
from wildkin.plot.style import FAINT, INK, LOOKS, styled
from wildkin.runtime.tables import Array
from wildkin.world import World

# As in the scenario.
SHARE, EVERY, UNTIL = 0.2, 15, 300  # the harvest, in seconds
MATURITY, LIFE_SPAN = 10, 100
DEVIATION = 0.1  # of size, whose mean is 1

MINUTES, SETTLING = 8, 7  # by then, all that lived through a harvest have died


class Harvest(NamedTuple):
    first: str
    heritability: float


LARGE, RANDOM = "the largest are taken", "as many are taken at random"
NOT_INHERITED = "the largest, no inheritance"
ARMS = {
    LARGE: Harvest("highest", 0.5),
    RANDOM: Harvest("random", 0.5),
    NOT_INHERITED: Harvest("highest", 0.001),  # the least that a scenario can set
}

AS_PREDICTED = MedianWithin(0.85, 1.15)
UNCHANGED = MedianWithin(1 - DEVIATION / 5, 1 + DEVIATION / 5)


def infinitesimal(harvest: Harvest, seconds: int, number: int = 20_000) -> Array:
    """The mean size of the newborn in each second, in Fisher's infinitesimal model.

    The breeder's equation has no simple form when generations overlap and each animal faces many
    harvests. So this follows a large population that has ages and breeding values, and no genes.
    """
    rng = np.random.default_rng(0)
    additive, environment = DEVIATION * np.sqrt([harvest.heritability, 1 - harvest.heritability])
    value = rng.normal(1, additive, number)
    size = rng.normal(value, environment)
    age = rng.uniform(MATURITY, LIFE_SPAN, number)
    newborn = np.empty(seconds)
    for second in range(seconds):
        dead, adult = age >= LIFE_SPAN, age >= MATURITY
        if 0 < second <= UNTIL and second % EVERY == 0:
            rank = size if harvest.first == "highest" else rng.random(number)
            dead |= adult & (rank > np.quantile(rank[adult], 1 - SHARE))
        parents = value[adult & ~dead]
        newborn[second] = parents.mean()
        midparents = rng.choice(parents, (2, dead.sum())).mean(0)
        value[dead] = rng.normal(midparents, additive / np.sqrt(2))
        size[dead] = rng.normal(value[dead], environment)
        age = np.where(dead, 0, age) + 1
    return newborn


def harvested(seed: int, arm: str, minutes: float = MINUTES) -> Run:
    first, heritability = ARMS[arm]
    overrides = {"interventions.harvest.first": first, "genes.size.heritability": heritability}
    world = World("classic-harvest", seed, overrides=overrides)
    world.run(min(minutes, UNTIL / 60))
    survivors = world.creatures()["gene_size"].to_numpy().mean()
    world.run(minutes - min(minutes, UNTIL / 60))
    births = world.births()
    newborn = births.filter(after(SETTLING))["gene_size"].to_numpy().mean()
    spells = births.group_by(spell=pl.col("time") // EVERY)
    series = spells.agg(pl.mean("time"), size=pl.mean("gene_size")).drop("spell").sort("time")
    return Run({"survivors": float(survivors), "newborn": float(newborn)}, series)


def _claims(runs: Runs) -> Iterator[Claim]:
    paper = "A harvest that takes the large selects for small bodies."
    survivors = "The mean size of those that are left by the last harvest"
    newborn = f"The mean size of those born from minute {SETTLING}, whose parents saw no harvest"
    for claim, arm, measure, words in (
        ("Harvesting the large leaves smaller bodies", LARGE, "survivors", survivors),
        ("The young are still smaller after the harvest has ended", LARGE, "newborn", newborn),
        ("Even without inheritance, survivors are small", NOT_INHERITED, "survivors", survivors),
    ):
        yield Claim(
            claim=claim,
            paper=paper,
            measure=words,
            ours=runs.of(arm, measure),
            control=runs.of(RANDOM, measure),
            rule=below_control,
        )
    for claim, arm in (
        ("Without inheritance, the young are no smaller", NOT_INHERITED),
        ("A random harvest leaves the young as large as ever", RANDOM),
    ):
        yield Claim(
            claim=claim,
            paper="Evolution needs both selection and inheritance.",
            measure=newborn,
            ours=runs.of(arm, "newborn"),
            rule=UNCHANGED,
        )
    loss = 1 - infinitesimal(ARMS[LARGE], 60 * MINUTES)[60 * SETTLING :].mean()
    yield Claim(
        claim="The young shrink by as much as quantitative genetics predicts",
        paper=f"In the infinitesimal model, with these ages and harvests, they lose {loss:.3f}.",
        measure="Their loss of size, over that",
        ours=(1 - runs.of(LARGE, "newborn")) / loss,
        rule=AS_PREDICTED,
    )


@styled()
def _chart(runs: Runs) -> Chart:
    figure, panels = panels_figure({arm: arm.capitalize() for arm in ARMS}, 3.2)
    for arm, axes in panels.items():
        for run in runs.series.filter(arm=arm).partition_by("seed"):
            minutes = run["time"] / 60
            axes.plot(minutes, run["size"], color=LOOKS[0].colour, alpha=0.25, linewidth=0.7)
        theory = infinitesimal(ARMS[arm], 60 * MINUTES)
        axes.plot(np.arange(len(theory)) / 60, theory, color=INK, label="the infinitesimal model")
        axes.axvline(UNTIL / 60, color=FAINT, linestyle=":", label="the last harvest")
        axes.set(xlabel="minutes", ylabel="size of the newborn", xlim=(0, MINUTES), ylim=(0.6, 1.1))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper left", ncols=2)
    about = "A thin line is one run. The model has the scenario's settings, and nothing fitted."
    return Chart("Harvesting the large", about, figure)


def _tables(runs: Runs) -> Iterator[Table]:
    headings = {"survivors": "After the last harvest", "newborn": f"Born from minute {SETTLING}"}
    about = f"The founders' mean is 1. {SPREADS}"
    yield Table("Mean size under a harvest", about, spreads(runs, ARMS, headings))


PART = Reproduction(
    title="Harvesting the large",
    arms={arm: partial(harvested, arm=arm) for arm in ARMS},
    claims=_claims,
    charts=lambda runs: [_chart(runs)],
    tables=_tables,
    fitted=["Harvesting the large: nothing was fitted."],
)
