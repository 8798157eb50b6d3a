"""The paradox of enrichment: more food for the prey widens the swings, until a kind is lost."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

import numpy as np
import polars as pl

from wildkin.experiments.claims import (
    AtLeast,
    AtMost,
    Claim,
    MedianWithin,
    above_control,
    below_control,
)
from wildkin.experiments.classics.counts import after, counted
from wildkin.experiments.experiment import SPREADS, Chart, Reproduction, Table, spreads
from wildkin.experiments.runs import Run, Runs
from wildkin.plot.arms import panels_figure
from wildkin.plot.style import INK, LOOKS, styled

MINUTES, SETTLING = 45, 15  # the scenario enriches at minute 10
LEVELS = {"poor grass": 1, "twice the grass": 2, "3 times the grass": 3, "6 times the grass": 6}
POOR, FAIR, RICH, LUSH = LEVELS

SAME_PREY = MedianWithin(0.75, 1.25)
COLLAPSES, LASTS = AtLeast(0.8), AtMost(0.1)


def swings(counts: pl.DataFrame) -> dict[str, float | bool | None]:
    """Where a kind is lost there is nothing else to measure, as a collapse is no swing."""
    hares, foxes = pl.col("hare"), pl.col("fox")
    is_lost = (hares.last() == 0) | (foxes.last() == 0)
    measures = {
        "swing": hares.std() / hares.mean(),
        "fewest_hares": hares.min(),
        "most_hares": hares.max(),
        "mean_hares": hares.mean(),
        "mean_foxes": foxes.mean(),
    }
    kept = {name: pl.when(~is_lost).then(it.cast(pl.Float64)) for name, it in measures.items()}
    return counts.select(collapsed=is_lost, **kept).row(0, named=True)


def field(seed: int, level: float, minutes: float = MINUTES) -> Run:
    overrides = {"interventions.enrichment.level": level, "time.history_interval": 10}
    series = counted("classic-enrichment", seed, minutes, overrides)
    return Run(swings(series.filter(after(SETTLING))), series)


def _claims(runs: Runs) -> Iterator[Claim]:
    paper = "Rosenzweig: enriching the prey's food turns a steady state into ever wider cycles."
    window = f"from minute {SETTLING} to {MINUTES}"
    for poorer, richer in pairwise((POOR, FAIR, RICH)):
        yield Claim(
            claim=f"The swings are wider with {richer} than with {poorer}",
            paper=paper,
            measure=f"The standard deviation of hares over their mean, {window}",
            ours=runs.of(richer, "swing"),
            control=runs.of(poorer, "swing"),
            rule=above_control,
        )
    yield Claim(
        claim="With more food, hares fall lower",
        paper=paper,
        measure=f"The fewest hares, {window}",
        ours=runs.of(RICH, "fewest_hares"),
        control=runs.of(POOR, "fewest_hares"),
        rule=below_control,
    )
    balance = "The prey's equilibrium is set by what a predator needs, so predators take the gain."
    yield Claim(
        claim="Hares are no more plentiful on average",
        paper=balance,
        measure=f"Mean hares with {RICH}, over those with {POOR}",
        ours=runs.of(RICH, "mean_hares") / runs.of(POOR, "mean_hares"),
        rule=SAME_PREY,
    )
    yield Claim(
        claim="Foxes are more plentiful",
        paper=balance,
        measure=f"Mean foxes, {window}",
        ours=runs.of(RICH, "mean_foxes"),
        control=runs.of(POOR, "mean_foxes"),
        rule=above_control,
    )
    for claim, arm, rule in (
        ("Enough enrichment wipes a kind out", LUSH, COLLAPSES),
        ("On poor land both kinds last", POOR, LASTS),
    ):
        yield Claim(
            claim=claim,
            paper=paper,
            measure=f"Seeds that lose hares or foxes within {MINUTES} minutes",
            ours=runs.of(arm, "collapsed"),
            rule=rule,
        )


@styled()
def _chart(runs: Runs) -> Chart:
    titles = {"run": "Hares in the first seed", "range": "The most and the fewest hares"}
    figure, panels = panels_figure(titles, 3.4)
    first = runs.series.filter(seed=runs.series["seed"][0])
    for (arm, level), look in zip(LEVELS.items(), LOOKS, strict=False):
        series = first.filter(arm=arm)
        panels["run"].plot(series["time"] / 60, series["hare"], color=look.colour, label=arm)
        lost = runs.of(arm, "collapsed").to_numpy()
        places = level + np.linspace(-0.3, 0.3, len(lost))
        most, fewest = (runs.of(arm, name).to_numpy() for name in ("most_hares", "fewest_hares"))
        for marker, hares in (("^", most), ("v", fewest), ("x", np.where(lost, 0, np.nan))):
            panels["range"].plot(places, hares, marker, color=look.colour, markersize=4, alpha=0.6)
    balance = runs.series.filter(after(SETTLING), arm=POOR)["hare"].to_numpy().mean()
    panels["range"].axhline(balance, color=INK, linestyle="--", label="the equilibrium")
    panels["range"].set(xlabel="times the grass", xticks=list(LEVELS.values()))
    panels["run"].set(xlabel="minutes", xlim=0, ylim=0)
    figure.legend(loc="outside upper left", ncols=5)
    about = (
        "The grass is enriched at minute 10. In theory the equilibrium stays where it is on poor "
        "land, and the cycle widens around it. A pair of triangles is one run, and a cross is "
        "one that lost a kind."
    )
    return Chart("The paradox of enrichment", about, figure)


def _tables(runs: Runs) -> Iterator[Table]:
    headings = {
        "swing": "Swing",
        "fewest_hares": "Fewest hares",
        "mean_hares": "Mean hares",
        "most_hares": "Most hares",
        "mean_foxes": "Mean foxes",
        "collapsed": "Lost a kind",
    }
    about = f"{SPREADS} A run that loses a kind counts only in the last column."
    yield Table("Enrichment", about, spreads(runs, LEVELS, headings))


PART = Reproduction(
    title="The paradox of enrichment",
    arms={arm: partial(field, level=level) for arm, level in LEVELS.items()},
    claims=_claims,
    charts=lambda runs: [_chart(runs)],
    tables=_tables,
    fitted=[
        "Enrichment: the levels were chosen on seeds below 1001, to run from a steady state to "
        "collapse.",
    ],
)
