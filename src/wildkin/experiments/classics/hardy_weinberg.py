"""Hardy and Weinberg: with random mating, the genotypes are in the shares p², 2pq and q²."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import polars as pl
from scipy.stats import chi2

from wildkin.commands import Configure
from wildkin.experiments.claims import Claim, MedianWithin, percent
from wildkin.experiments.classics.generations import MINUTES_A_GENERATION, coats_of
from wildkin.experiments.experiment import SPREADS, Chart, Reproduction, Table, spreads
from wildkin.experiments.runs import Run, Runs
from wildkin.plot.arms import panels_figure
from wildkin.plot.style import INK, LOOKS, styled
from wildkin.scenario.loader import load_scenario
from wildkin.world import World

SCENARIO = "classic-hardy-weinberg"
GENERATIONS = 20
MIXED = {f"well mixed, q = {q}": q for q in (0.1, 0.3, 0.5, 0.8)}
VISCOUS = "viscous, q = 0.3"
STAY_AT_HOME = {"body.speed": 0.05, "breeding.nearness_weight": 1}

LEVEL = 0.05  # of the chi-squared test
NO_DEFICIT, DEFICIT = MedianWithin(-0.02, 0.02), MedianWithin(low=0.1)
SELDOM, MOSTLY = MedianWithin(high=2 * LEVEL), MedianWithin(low=0.5)
NO_DEFICIT_IN_ONE_GENERATION = MedianWithin(-0.06, 0.06)


def analyse(coats: pl.DataFrame) -> dict[str, float | None]:
    """Wright's F over all generations, and the share of them that a chi-squared test rejects."""
    born, q, grey = pl.col("born"), pl.col("q"), pl.col("grey")
    expected = 2 * q * (1 - q) * born
    return (
        coats.filter(expected > 0)
        .select(
            deficit=1 - grey.sum() / expected.sum(),
            rejected=(born * (1 - grey / expected) ** 2 > chi2.isf(LEVEL, 1)).mean(),
        )
        .row(0, named=True)
    )


def _bred(world: World, generations: int) -> pl.DataFrame:
    """The founders are left out, as they are drawn in the very shares that are being tested."""
    world.run(generations * MINUTES_A_GENERATION)
    return coats_of(world).filter(pl.col("generation") > 0)


def mixed(seed: int, q: float, generations: int = GENERATIONS) -> Run:
    world = World(SCENARIO, seed, overrides={"loci.coat.frequencies.black": q})
    coats = _bred(world, generations)
    return Run(analyse(coats), coats)


def viscous(seed: int, generations: int = GENERATIONS) -> Run:
    """Families stay together and mate with neighbours. Then one generation runs about."""
    world = World(SCENARIO, seed, overrides=STAY_AT_HOME)
    coats = _bred(world, generations)
    speed = load_scenario(SCENARIO).biologies["rabbit"].body.speed
    world.apply(Configure(overrides={"body.speed": speed, "breeding.nearness_weight": 0}))
    # The first generation after this is conceived before its parents have had time to move.
    restored = analyse(_bred(world, 2).tail(1))["deficit"]
    return Run(analyse(coats) | {"restored": restored}, coats)


def _claims(runs: Runs) -> Iterator[Claim]:
    paper = "Hardy and Weinberg: random mating gives the genotypes the shares p², 2pq and q²."
    deficit = f"F = 1 - heterozygotes / 2pq, among the young of {GENERATIONS} generations"
    rejected = f"The share of generations that a chi-squared test rejects at {LEVEL:.0%}"
    for arm, q in MIXED.items():
        yield Claim(
            claim=f"From q = {q}, heterozygotes are 2pq of the young",
            paper=paper,
            measure=deficit,
            ours=runs.of(arm, "deficit"),
            rule=NO_DEFICIT,
        )
    each = pl.DataFrame([runs.of(arm, "rejected") for arm in MIXED])
    yield Claim(
        claim="Single generations stray from those shares no more than by chance",
        paper=paper,
        measure=rejected,
        ours=each.mean_horizontal().alias("well mixed"),
        rule=SELDOM,
        show=percent,
    )
    wahlund = "Wahlund: a population whose parts don't mix has too few heterozygotes."
    yield Claim(
        claim="A viscous world has too few heterozygotes",
        paper=wahlund,
        measure=deficit,
        ours=runs.of(VISCOUS, "deficit"),
        rule=DEFICIT,
    )
    yield Claim(
        claim="The same test rejects the viscous world",
        paper=wahlund,
        measure=rejected,
        ours=runs.of(VISCOUS, "rejected"),
        rule=MOSTLY,
        show=percent,
    )
    yield Claim(
        claim="One generation of random mating restores the shares",
        paper="Hardy and Weinberg: the shares of the parents' genotypes don't matter.",
        measure="F among the young of the viscous world's first generation that ran about",
        ours=runs.of(VISCOUS, "restored"),
        rule=NO_DEFICIT_IN_ONE_GENERATION,
    )


@styled()
def _chart(runs: Runs) -> Chart:
    arms = {"Well mixed": list(MIXED), "Viscous": [VISCOUS]}
    figure, panels = panels_figure({title: title for title in arms}, 3.6)
    q = np.linspace(0, 1, 101)
    theory = {"white": (1 - q) ** 2, "grey": 2 * q * (1 - q), "black": q**2}
    for title, axes in panels.items():
        coats = runs.series.filter(pl.col("arm").is_in(arms[title]))
        for (coat, expected), look in zip(theory.items(), LOOKS, strict=False):
            dots = coats["q"], coats[coat] / coats["born"], look.marker
            axes.plot(*dots, color=look.colour, markersize=2, alpha=0.3, rasterized=True)
            axes.plot([], look.marker, color=look.colour, label=coat)
            axes.plot(q, expected, color=INK, linewidth=1, zorder=3)
        axes.plot([], color=INK, linewidth=1, label="p², 2pq and q²")
        axes.set(xlabel="q, the black allele's frequency", ylabel="share of the young")
        axes.set(xlim=(0, 1), ylim=(0, 1))
    figure.legend(*axes.get_legend_handles_labels(), loc="outside upper left", ncols=4)
    return Chart("Hardy-Weinberg", "Each generation of each run has a dot for each coat.", figure)


def _tables(runs: Runs) -> Iterator[Table]:
    headings = {"deficit": "F", "rejected": "Share of generations rejected"}
    about = f"{SPREADS} In 200 that can't mate with themselves, F is expected to be about -0.005."
    yield Table("The deficit of heterozygotes", about, spreads(runs, [*MIXED, VISCOUS], headings))


PART = Reproduction(
    title="Hardy-Weinberg",
    arms={arm: partial(mixed, q=q) for arm, q in MIXED.items()} | {VISCOUS: viscous},
    claims=_claims,
    charts=lambda runs: [_chart(runs)],
    tables=_tables,
    fitted=["Hardy-Weinberg: nothing was fitted."],
)
