"""Gause's principle: two kinds can't both last on one food, and can on two."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from scipy.integrate import solve_ivp

from wildkin.experiments.claims import AtLeast, Claim, MedianWithin
from wildkin.experiments.classics.counts import after, counted
from wildkin.experiments.experiment import SPREADS, Chart, Reproduction, Table, spreads
from wildkin.experiments.runs import Run, Runs
from wildkin.plot.arms import panels_figure
from wildkin.plot.style import INK, LOOKS, styled
from wildkin.runtime.tables import Array
from wildkin.scenario.loader import load_scenario
from wildkin.scenario.schema import Scenario

MINUTES, SETTLING = 30, 20
FEW = 10
ONE, TWO = "classic-exclusion", "classic-coexistence"
ONE_FOOD, HARES, GOATS = "one food", "hares alone on grass", "goats alone on grass"
FEW_HARES, FEW_GOATS = "two foods, few hares", "two foods, few goats"
ARMS: dict[str, tuple[str, dict[str, Any]]] = {
    HARES: (ONE, {"kinds.goat.count": 0}),
    GOATS: (ONE, {"kinds.hare.count": 0}),
    ONE_FOOD: (ONE, {}),
    FEW_HARES: (TWO, {"kinds.hare.count": FEW}),
    FEW_GOATS: (TWO, {"kinds.goat.count": FEW}),
}

NEARLY_ALWAYS = AtLeast(0.9)
ESTABLISHED = 5 * FEW
CAPACITY_TOLERANCE, RATE_TOLERANCE, SHARE_TOLERANCE = 0.05, 0.3, 0.1


def consumer_resource(rules: Scenario, capacity: float, times: Array) -> Array:
    """Hares and goats over time, if each food is shared evenly among those that can eat it.

    `capacity` is how many hares live alone where all is grass. The rest is from the scenario.
    """
    gut, death = _goats_gut(rules), rules.biologies["goat"].mortality.weight
    clover = float(np.ptp(rules.plants["clover"].moisture)) if "clover" in rules.plants else 0.0

    def growth(_: float, counts: Array) -> list[float]:
        hares, goats = counts
        grass = capacity * (1 - clover) / (hares + goats)  # each one's, in what a hare needs
        goats_food = goats * gut["grass"] * grass + (goats > 0) * gut["clover"] * capacity * clover
        return [death * hares * (grass - 1), death * (goats_food - goats)]

    start = [rules.kinds[kind].count for kind in ("hare", "goat")]
    return np.asarray(solve_ivp(growth, (0, times[-1]), start, t_eval=times, rtol=1e-6).y)


def _goats_gut(rules: Scenario) -> dict[str, float]:
    return {food: float(share) for food, share in rules.biologies["goat"].diet.shares.items()}


def rate_of_exclusion(counts: pl.DataFrame) -> float:
    """The fall in a minute of log(goats / hares), after the first minute and until goats are few.

    Among few, the want of mates and the luck of being measured at all would both bend the line.
    """
    is_many = (pl.min_horizontal("hare", "goat") > 2 * FEW).cum_min()
    time, hares, goats = counts.filter(after(1), is_many)["time", "hare", "goat"].to_numpy().T
    return float(np.polyfit(time / 60, np.log(hares / goats), 1)[0]) if len(time) > 2 else math.nan


def pasture(seed: int, arm: str, minutes: float = MINUTES) -> Run:
    scenario, overrides = ARMS[arm]
    series = counted(scenario, seed, minutes, overrides | {"time.history_interval": 10})
    hares, goats = series.filter(after(SETTLING)).select("hare", "goat").mean().row(0)
    measures = {
        "mean_hares": hares,
        "mean_goats": goats,
        "last_hares": series["hare"][-1],
        "last_goats": series["goat"][-1],
        "exclusion": rate_of_exclusion(series) if arm == ONE_FOOD else None,
    }
    return Run(measures, series)


def _capacity(runs: Runs) -> float:
    return float(np.median(runs.of(HARES, "mean_hares").to_numpy()))


def _claims(runs: Runs) -> Iterator[Claim]:
    def ends(arm: str) -> tuple[pl.Series, pl.Series]:
        return runs.of(arm, "last_hares"), runs.of(arm, "last_goats")

    rules = load_scenario(ONE)
    digested = _goats_gut(rules)["grass"]
    rate = 60 * rules.biologies["goat"].mortality.weight * (1 - digested)
    paper = "Gause: of two species that live on one food, the more efficient excludes the other."
    yield Claim(
        claim="Each kind lasts alone on grass",
        paper=paper,
        measure=f"Seeds in which each, alone, has over {ESTABLISHED} after {MINUTES} minutes",
        ours=((ends(HARES)[0] > ESTABLISHED) & (ends(GOATS)[1] > ESTABLISHED)).alias("each alone"),
        rule=NEARLY_ALWAYS,
    )
    yield Claim(
        claim="Alone, each kind's number is in proportion to its digestion",
        paper=f"Goats get {digested} as much from grass, so it feeds {digested} as many.",
        measure="Mean goats alone, over mean hares alone",
        ours=runs.of(GOATS, "mean_goats") / runs.of(HARES, "mean_hares"),
        rule=MedianWithin(digested - CAPACITY_TOLERANCE, digested + CAPACITY_TOLERANCE),
    )
    hares, goats = ends(ONE_FOOD)
    yield Claim(
        claim="Together on one food, the hares exclude the goats",
        paper=paper,
        measure=f"Seeds with hares and no goats after {MINUTES} minutes",
        ours=(hares > 0) & (goats == 0),
        rule=NEARLY_ALWAYS,
    )
    yield Claim(
        claim="The goats dwindle at the rate that theory gives",
        paper=f"The loser falls at its death rate times its want of food: {rate:.2g} a minute.",
        measure=f"The fall in a minute of log(goats / hares), while there are over {2 * FEW} goats",
        ours=runs.of(ONE_FOOD, "exclusion"),
        rule=MedianWithin(rate * (1 - RATE_TOLERANCE), rate * (1 + RATE_TOLERANCE)),
    )
    for arm, few in ((FEW_HARES, "hares"), (FEW_GOATS, "goats")):
        hares, goats = ends(arm)
        yield Claim(
            claim=f"On two foods, {FEW} {few} increase and both kinds last",
            paper="Two species coexist if each can increase while it is rare.",
            measure=f"Seeds in which both have over {ESTABLISHED} after {MINUTES} minutes",
            ours=(hares > ESTABLISHED) & (goats > ESTABLISHED),
            rule=NEARLY_ALWAYS,
        )
    settled = consumer_resource(load_scenario(TWO), _capacity(runs), np.array([60.0 * MINUTES]))
    share = float(settled[1, 0] / settled.sum())
    hares, goats = runs.of(FEW_GOATS, "mean_hares"), runs.of(FEW_GOATS, "mean_goats")
    yield Claim(
        claim="On two foods, they settle in the shares that theory gives",
        paper=f"If each food is shared evenly by its eaters, {share:.2f} of the animals are goats.",
        measure=f"The goats' share, from minute {SETTLING} to {MINUTES}",
        ours=goats / (hares + goats),
        rule=MedianWithin(share - SHARE_TOLERANCE, share + SHARE_TOLERANCE),
    )


@styled()
def _chart(runs: Runs) -> Chart:
    figure, panels = panels_figure({arm: arm.capitalize() for arm in ARMS}, 2.7)
    for arm, axes in panels.items():
        each = runs.series.filter(arm=arm).partition_by("seed")
        times = each[0]["time"].to_numpy()
        theory = consumer_resource(load_scenario(*ARMS[arm]), _capacity(runs), times)
        for kind, expected, look in zip(("hare", "goat"), theory, LOOKS, strict=False):
            counts = np.column_stack([series[kind] for series in each])
            if counts.any():
                axes.plot(times / 60, counts, color=look.colour, alpha=0.2, linewidth=0.7)
                axes.plot(times / 60, expected, color=INK, linestyle="--", linewidth=1.2)
                axes.plot([], color=look.colour, label=f"{kind}s")
        axes.set(xlabel="minutes", xlim=(0, times[-1] / 60), ylim=(0, 1.25 * _capacity(runs)))
    key = panels[ONE_FOOD]
    key.plot([], color=INK, linestyle="--", label="theory")
    figure.legend(*key.get_legend_handles_labels(), loc="outside upper left", ncols=3)
    about = (
        "A thin line is one run. The theory is a consumer-resource model, whose only measured "
        "value is how many hares live alone."
    )
    return Chart("Gause's principle", about, figure)


def _tables(runs: Runs) -> Iterator[Table]:
    headings = {"mean_hares": "Hares", "mean_goats": "Goats"}
    about = f"Means from minute {SETTLING} to {MINUTES}. {SPREADS}"
    yield Table("Hares and goats", about, spreads(runs, ARMS, headings))


PART = Reproduction(
    title="Gause's principle",
    arms={arm: partial(pasture, arm=arm) for arm in ARMS},
    claims=_claims,
    charts=lambda runs: [_chart(runs)],
    tables=_tables,
    fitted=[
        "Gause: the goats' gut and the share of clover were chosen from the theory. Bites were "
        "made large and quick on seeds below 1001, as the theory has no time for eating. With "
        "slower ones the goats' share on two foods was 0.35, and with small ones they were lost.",
    ],
)
