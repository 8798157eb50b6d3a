"""Predator-prey cycles: they are more than red noise, and predators lag by a quarter period."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import polars as pl
from scipy.signal import correlate, lfilter

from wildkin.experiments.claims import AtLeast, AtMost, Claim, MedianWithin
from wildkin.experiments.classics.counts import after, counted
from wildkin.experiments.experiment import SPREADS, Chart, Reproduction, Table, spreads
from wildkin.experiments.runs import Run, Runs
from wildkin.plot.arms import panels_figure
from wildkin.plot.style import FAINT, INK, LOOKS, styled
from wildkin.runtime.tables import Array

MINUTES, SETTLING = 50, 5
INTERVAL = 20  # seconds between counts
HUNTED, ALONE = "hares and foxes", "hares with no foxes"
# Alone, hares are nine times as dense. A smaller map gives them about their usual number.
ARMS: dict[str, dict[str, Any]] = {
    HUNTED: {},
    ALONE: {"kinds.fox.count": 0, "map.width": 16, "map.height": 16},
}
SURROGATES = 999
_PADDING = 16  # times a series' length, for a finer choice of periods

SIGNIFICANCE = 0.05
CYCLING, FALSE_ALARMS = AtLeast(0.9), AtMost(0.2)
LAG = MedianWithin(0.2, 0.3)


def correlations(first: Array, second: Array) -> Array:
    """Between `first` and `second` so many samples later, from 0 to a quarter of their length."""
    first, second = ((it - it.mean()) / it.std() for it in (first, second))
    count = len(first)
    return np.asarray(correlate(second, first)[count - 1 :][: count // 4] / count)


def red_noise_chance(series: Array, seed: int) -> float:
    """How often red noise, as smooth as the series, has as deep a trough of autocorrelation.

    A cycle is at its lowest half a period after its highest. Red noise only forgets.
    """
    ours = correlations(series, series)
    shocks = np.random.default_rng(seed).standard_normal((SURROGATES, 2 * len(series)))
    noises = lfilter([1], [1, -ours[1]], shocks)[:, len(series) :]
    as_deep = sum(correlations(noise, noise).min() <= ours.min() for noise in noises)
    return float((1 + as_deep) / (1 + SURROGATES))


def period_and_lag(prey: Array, predators: Array) -> tuple[float, float]:
    """The prey's strongest period, in samples, and the share of it by which the predators lag."""
    length = _PADDING * len(prey)
    first, second = (np.fft.rfft(it - it.mean(), length) for it in (prey, predators))
    peak = 1 + int(np.abs(first[1:]).argmax())
    return length / peak, float(np.angle(first[peak] / second[peak]) / math.tau)


def _logs(series: pl.DataFrame, kind: str) -> Array:
    return series.filter(after(SETTLING))[kind].log().to_numpy()


def field(seed: int, arm: str, minutes: float = MINUTES) -> Run:
    """A run that loses a kind has no cycle, and no lag."""
    overrides = ARMS[arm] | {"time.history_interval": INTERVAL}
    series = counted("classic-cycles", seed, minutes, overrides)
    measures = {"cycles": False, "period": math.nan, "lag": math.nan}
    if series["hare"][-1] and (arm == ALONE or series["fox"][-1]):
        hares = _logs(series, "hare")
        measures["cycles"] = red_noise_chance(hares, seed) < SIGNIFICANCE
        if arm == HUNTED:
            period, lag = period_and_lag(hares, _logs(series, "fox"))
            measures |= {"period": period * INTERVAL / 60, "lag": lag}
    return Run(measures, series)


def _claims(runs: Runs) -> Iterator[Claim]:
    paper = "Lotka and Volterra: predators and prey drive each other round a cycle."
    measure = (
        "Seeds in which the autocorrelation of log hares has a deeper trough than red noise, "
        f"at p < {SIGNIFICANCE}"
    )
    for claim, arm, rule in (
        ("Hunted hares cycle", HUNTED, CYCLING),
        ("Hares alone do not cycle", ALONE, FALSE_ALARMS),
    ):
        yield Claim(
            claim=claim, paper=paper, measure=measure, ours=runs.of(arm, "cycles"), rule=rule
        )
    yield Claim(
        claim="Foxes lag by a quarter of the period",
        paper="Predators increase fastest when prey are most plentiful.",
        measure="The phase of log foxes behind log hares, at the strongest period",
        ours=runs.of(HUNTED, "lag"),
        rule=LAG,
    )


@styled()
def _chart(runs: Runs) -> Chart:
    titles = {"run": "The first seed", "lag": "Correlation of hares with later foxes"}
    figure, panels = panels_figure(titles, 3.4)
    each = runs.series.filter(arm=HUNTED).partition_by("seed")
    axes = panels["run"]
    for kind, label, look in (("hare", "hares", LOOKS[0]), ("fox", "foxes", LOOKS[2])):
        axes.plot(each[0]["time"] / 60, each[0][kind], color=look.colour, label=label)
    alone = runs.series.filter(arm=ALONE, seed=each[0]["seed"][0])
    axes.plot(alone["time"] / 60, alone["hare"], color=FAINT, linewidth=0.8, label=ALONE)
    axes.set(xlabel="minutes", xlim=0, ylim=0)
    axes = panels["lag"]
    for series, period in zip(each, runs.of(HUNTED, "period"), strict=True):
        if period:
            found = correlations(_logs(series, "hare"), _logs(series, "fox"))
            lags = np.arange(len(found)) * INTERVAL / (60 * period)
            axes.plot(lags, found, color=LOOKS[2].colour, alpha=0.3, linewidth=1)
    lags = np.linspace(0, 1, 100)
    axes.plot(lags, np.sin(math.tau * lags), color=INK, linestyle="--", label="a quarter's lag")
    axes.set(xlabel="periods later", xlim=(0, 1), xticks=np.linspace(0, 1, 5))
    axes.grid(axis="x")
    figure.legend(loc="outside upper left", ncols=4)
    about = "On the right, a thin line is one seed, and the dashed one is an endless, even cycle."
    return Chart("Predator-prey cycles", about, figure)


def _tables(runs: Runs) -> Iterator[Table]:
    headings = {"period": "Period, minutes", "lag": "Lag, periods"}
    yield Table("The cycle", SPREADS, spreads(runs, [HUNTED], headings))


PART = Reproduction(
    title="Predator-prey cycles",
    arms={arm: partial(field, arm=arm) for arm in ARMS},
    claims=_claims,
    charts=lambda runs: [_chart(runs)],
    tables=_tables,
    fitted=[
        "Cycles: the regrowth of grass, the hares' bite, and the foxes' range and time for a meal "
        "were chosen on seeds below 1001, so that the swings are wide and both kinds last. "
        "Nothing was fitted to the lag.",
    ],
)
