"""Species and area: a balance of arrivals and extinctions keeps more kinds on a larger island."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np
import polars as pl
from matplotlib.ticker import NullFormatter, ScalarFormatter
from scipy.stats import hypergeom

from wildkin.experiments.claims import (
    MIN_SEEDS,
    AtLeast,
    Claim,
    MedianWithin,
    above_control,
    below_control,
    number,
    shift,
)
from wildkin.experiments.classics.counts import after, head_counts
from wildkin.experiments.experiment import SPREADS, Chart, Reproduction, Table, spreads
from wildkin.experiments.runs import Run, Runs
from wildkin.plot.arms import panels_figure
from wildkin.plot.style import INK, LOOKS, styled
from wildkin.runtime.tables import Array
from wildkin.world import World

MINUTES, SETTLING = 300, 50
ISLANDS = {f"an island of {tiles} tiles": tiles for tiles in (30, 90, 270, 810)}
SMALLEST, *_, LARGEST = ISLANDS
_MAP = 40 * 40
_INTERVAL = 10  # seconds between counts

RISING = AtLeast(0.9)
STEADY = MedianWithin(0.85, 1.15)


def sampled_kinds(shares: Array, animals: float) -> float:
    """The kinds to expect among so many animals, drawn from a mainland that has these shares."""
    return float(np.sum(1 - (1 - shares / shares.sum()) ** animals))


def rarefied_kinds(counts: Array, animals: float) -> float:
    """The kinds to expect among so many animals, drawn from a row of these counts by kind."""
    totals = counts.sum(axis=1, keepdims=True)
    missed = hypergeom.pmf(0, totals, counts, np.minimum(round(animals), totals))
    return float((1 - missed).sum(axis=1).mean())


def turnover(counts: Array) -> dict[str, float]:
    """`counts` has a row for each time, and a column for each kind."""
    present = counts > 0
    losses = np.count_nonzero(present[:-1] & ~present[1:])
    earlier, later = np.array_split(present.sum(axis=1), 2)
    return {
        "animals": counts.sum(axis=1).mean(),
        "kinds": present.sum(axis=1).mean(),
        "extinction": losses / (present[:-1].sum() * _INTERVAL / 60),
        "drift_in_kinds": later.mean() / earlier.mean(),
    }


def island_world(seed: int, tiles: int) -> World:
    overrides = {"map.sea_level": 1 - tiles / _MAP, "time.history_interval": _INTERVAL}
    return World("classic-species-area", seed, overrides=overrides)


def island(seed: int, tiles: int, minutes: float = MINUTES) -> Run:
    world = island_world(seed, tiles)
    world.run(minutes)
    counts = head_counts(world).filter(after(SETTLING)).drop("time").to_numpy().astype(int)
    measures = turnover(counts)
    shares = np.array([1 / it.immigration.interval for it in world.scenario.biologies.values()])
    measures["sampled"] = sampled_kinds(shares, measures["animals"])
    if tiles == ISLANDS[LARGEST]:
        for smaller in ISLANDS.values():
            part = measures["animals"] * smaller / tiles
            measures[f"part_{smaller}"] = rarefied_kinds(counts[::10], part)
    return Run(measures)


def slopes(areas: Array, kinds: Array) -> Array:
    """z in S = cA^z, for each column of `kinds`, which has a row for each area."""
    return np.asarray(np.polyfit(np.log(areas), np.log(kinds), 1)[0])


_AREAS = np.array(list(ISLANDS.values()))
OURS, MAINLAND, PARTS = "islands", "samples of the mainland", "samples of the largest island"


def _curves(runs: Runs) -> dict[str, Array]:
    """Kinds on the islands and in the two null models: a row an area, and a column a seed."""
    return {
        OURS: np.array([runs.of(arm, "kinds") for arm in ISLANDS]),
        MAINLAND: np.array([runs.of(arm, "sampled") for arm in ISLANDS]),
        PARTS: np.array([runs.of(LARGEST, f"part_{tiles}") for tiles in _AREAS]),
    }


def _claims(runs: Runs) -> Iterator[Claim]:
    curves = _curves(runs)
    z = {name: pl.Series(name, slopes(_AREAS, kinds)) for name, kinds in curves.items()}
    paper = "MacArthur and Wilson: arrivals balance extinctions, which are rarer on a large island."
    yield Claim(
        claim="The number of kinds rises with area",
        paper="Arrhenius: S = cA^z.",
        measure=f"Seeds in which each of {len(ISLANDS)} islands has more than the next smaller",
        ours=pl.Series(OURS, np.diff(curves[OURS], axis=0).min(axis=0)) > 0,
        rule=RISING,
    )
    for null in (MAINLAND, PARTS):
        yield Claim(
            claim=f"It rises more steeply than in {null}",
            paper="Passive sampling: more animals include more kinds, even if none ever dies out.",
            measure="z, the slope of log kinds on log area",
            ours=z[OURS],
            control=z[null],
            rule=above_control,
        )
    yield Claim(
        claim="Kinds die out more slowly on a large island",
        paper=paper,
        measure="Extinctions a minute, for each kind that is present",
        ours=runs.of(LARGEST, "extinction"),
        control=runs.of(SMALLEST, "extinction"),
        rule=below_control,
    )
    yield Claim(
        claim="The number of kinds has settled",
        paper=paper,
        measure=f"Mean kinds in the later half of minutes {SETTLING} to {MINUTES}, over the first",
        ours=runs.of(LARGEST, "drift_in_kinds"),
        rule=STEADY,
    )


@styled()
def _chart(runs: Runs) -> Chart:
    titles = {"kinds": "Kinds present", "extinction": "Extinctions a minute, for each kind"}
    figure, panels = panels_figure(titles, 3.4)
    curves, axes = _curves(runs), panels["kinds"]
    rates = np.array([runs.of(arm, "extinction") for arm in ISLANDS])
    for panel, values in ((axes, curves[OURS]), (panels["extinction"], rates)):
        panel.plot(_AREAS, values, "o", color=LOOKS[0].colour, markersize=4, alpha=0.4)
    z, level = np.polyfit(np.log(_AREAS), np.log(curves[OURS]).mean(axis=1), 1)
    axes.plot(_AREAS, math.exp(level) * _AREAS**z, color=INK, label=f"S = cA^z, with z = {z:.2f}")
    for name, look in zip((MAINLAND, PARTS), LOOKS[1:], strict=False):
        middle = np.median(curves[name], axis=1)
        axes.plot(_AREAS, middle, color=look.colour, linestyle=look.dashes, label=name)
    axes.set_yscale("log")
    axes.yaxis.set_major_formatter(ScalarFormatter())
    axes.set_yticks([2, 4, 8, 16])
    axes.yaxis.set_minor_formatter(NullFormatter())
    panels["extinction"].set_ylim(0)
    for axes in panels.values():
        axes.set(xscale="log", xlabel="tiles of land")
        axes.set_xticks(_AREAS, map(str, _AREAS))
        axes.minorticks_off()
    figure.legend(loc="outside upper left", ncols=3)
    about = f"A dot is one island's mean from minute {SETTLING} to {MINUTES}."
    return Chart("Species and area", about, figure)


def _tables(runs: Runs) -> Iterator[Table]:
    headings = {
        "animals": "Animals",
        "kinds": "Kinds",
        "sampled": "Kinds in a sample of the mainland",
        "extinction": "Extinctions a minute, for each kind",
    }
    yield Table("Islands", SPREADS, spreads(runs, ISLANDS, headings, corner="Island"))
    rows = []
    for name, kinds in _curves(runs).items():
        z = slopes(_AREAS, kinds)
        middle, low, high = map(number, shift(z))
        interval = f"{low} to {high}" if len(z) >= MIN_SEEDS else "too few replicates"
        rows.append({"Curve": name, "z": middle, "95% interval": interval})
    about = "The slope of log kinds on log area: the Hodges-Lehmann estimate over seeds."
    yield Table("The slope of species on area", about, rows)


PART = Reproduction(
    title="Species and area",
    arms={arm: partial(island, tiles=tiles) for arm, tiles in ISLANDS.items()},
    claims=_claims,
    charts=lambda runs: [_chart(runs)],
    tables=_tables,
    fitted=[
        "Islands: the rates of arrival and of death were chosen on seeds below 1001, so that no "
        "island is empty or holds every kind. The areas were then spread and the runs made longer, "
        "as a large island's count is noisy. z depends on all of these, and was not fitted.",
    ],
)
