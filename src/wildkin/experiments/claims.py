"""A claim, and the rules that turn its measure, one value for each seed, into a verdict."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
import polars as pl

from wildkin.runtime.tables import Array

CONFIDENCE = 0.95
# With fewer, even seeds that all agree would do so by chance more often than CONFIDENCE allows.
MIN_SEEDS = math.ceil(math.log2(2 / (1 - CONFIDENCE)))

Show = Callable[[float], str]
QUARTILES = {"median": 0.5, "lower_quartile": 0.25, "upper_quartile": 0.75}


class Verdict(StrEnum):
    HOLDS = "holds"
    FAILS = "fails"
    TOO_FEW = "too few replicates"
    NOT_RUN = "not run"


class Ruling(NamedTuple):
    rule: str
    evidence: str
    verdict: Verdict


class Rule(Protocol):
    def __call__(self, ours: pl.Series, control: pl.Series | None, show: Show) -> Ruling: ...


def above_control(ours: pl.Series, control: pl.Series | None, show: Show) -> Ruling:
    return _paired(ours, control, show, "above", lambda low, _: low > 0)


def below_control(ours: pl.Series, control: pl.Series | None, show: Show) -> Ruling:
    return _paired(ours, control, show, "below", lambda _, high: high < 0)


@dataclass(frozen=True)
class MedianWithin:
    low: float = -math.inf
    high: float = math.inf

    def __call__(self, ours: pl.Series, control: pl.Series | None, show: Show) -> Ruling:
        if self.low == -math.inf:
            rule = f"median at most {show(self.high)}"
        elif self.high == math.inf:
            rule = f"median at least {show(self.low)}"
        else:
            rule = f"median from {show(self.low)} to {show(self.high)}"
        values = ours.drop_nulls().to_numpy()
        if len(values) < MIN_SEEDS:
            return _too_few(rule, len(values))
        median = float(np.median(values))
        evidence = f"median {show(median)}{_left_out(ours)}"
        return Ruling(rule, evidence, _verdict(self.low <= median <= self.high))


@dataclass(frozen=True)
class AtLeast:
    """A true-or-false measure is true in this share of seeds. A missing one counts against."""

    share: float

    def __call__(self, ours: pl.Series, control: pl.Series | None, show: Show) -> Ruling:
        rule = f"in at least {self.share:.0%} of seeds"
        return _counted(ours, False, rule, lambda share: share >= self.share)


@dataclass(frozen=True)
class AtMost:
    """A true-or-false measure is true in at most this share. A missing one counts against."""

    share: float

    def __call__(self, ours: pl.Series, control: pl.Series | None, show: Show) -> Ruling:
        rule = f"in at most {self.share:.0%} of seeds"
        return _counted(ours, True, rule, lambda share: share <= self.share)


@dataclass(frozen=True)
class NotRun:
    """Takes the place of a rule whose measure needs something that is missing."""

    why: str

    def __call__(self, ours: pl.Series, control: pl.Series | None, show: Show) -> Ruling:
        return Ruling("none", self.why, Verdict.NOT_RUN)


def shift(differences: Array) -> tuple[float, float, float]:
    """The Hodges-Lehmann estimate, and the interval that Wilcoxon's signed-rank test gives it.

    SciPy has the test, but not its interval.
    """
    count = len(differences)
    averages = np.sort(np.add.outer(differences, differences)[np.triu_indices(count)]) / 2
    chances = np.ones(1)  # of each sum of positive ranks, if signs fall at random
    for rank in range(1, count + 1):
        chances = (np.pad(chances, (0, rank)) + np.pad(chances, (rank, 0))) / 2
    tail = int(np.count_nonzero(chances.cumsum() <= (1 - CONFIDENCE) / 2))
    return float(np.median(averages)), float(averages[tail - 1]), float(averages[-tail])


def _paired(
    ours: pl.Series,
    control: pl.Series | None,
    show: Show,
    side: str,
    holds: Callable[[float, float], bool],
) -> Ruling:
    if control is None:
        raise ValueError("This rule needs a control.")
    rule = f"{side} the control, {CONFIDENCE:.0%} interval"
    differences = ours.cast(pl.Float64) - control.cast(pl.Float64)
    if differences.count() < MIN_SEEDS:
        return _too_few(rule, differences.count())
    middle, low, high = shift(differences.drop_nulls().to_numpy())
    evidence = f"difference {show(middle)} ({show(low)} to {show(high)}){_left_out(differences)}"
    return Ruling(rule, evidence, _verdict(holds(low, high)))


def _counted(ours: pl.Series, missing: bool, rule: str, holds: Callable[[float], bool]) -> Ruling:
    if len(ours) < MIN_SEEDS:
        return _too_few(rule, len(ours))
    share = ours.cast(pl.Boolean).fill_null(missing).sum() / len(ours)
    return Ruling(rule, f"in {share:.0%}", _verdict(holds(float(share))))


def _verdict(holds: bool) -> Verdict:
    return Verdict.HOLDS if holds else Verdict.FAILS


def _too_few(rule: str, seeds: int) -> Ruling:
    return Ruling(rule, f"needs {MIN_SEEDS} measured seeds, has {seeds}", Verdict.TOO_FEW)


def _left_out(values: pl.Series) -> str:
    missing = values.null_count()
    return f"; {missing} of {len(values)} seeds had no value" if missing else ""


def number(value: float) -> str:
    """Three significant figures, or all those before the point."""
    if abs(value) >= 100:
        return f"{value:,.0f}"
    return np.format_float_positional(value, 3, fractional=False, trim="-")


def percent(share: float) -> str:
    return f"{share:.1%}"


def spread(values: pl.Series, show: Show = number) -> str:
    """The median and quartiles across seeds; or of a true-or-false measure, how many are true."""
    if not values.count():
        return "no value"
    if values.dtype == pl.Boolean:
        return f"{values.sum()} of {len(values)}"
    median, low, high = map(show, np.quantile(values.drop_nulls(), list(QUARTILES.values())))
    return f"{median} ({low} to {high})"


@dataclass(frozen=True, kw_only=True)
class Claim:
    """`ours` and `control` have a value for each seed, in one order. Their names are shown."""

    claim: str
    paper: str  # the source's figure or statement, in our words
    measure: str
    ours: pl.Series
    control: pl.Series | None = None
    rule: Rule
    show: Show = number  # it is also given differences, which may be negative

    @cached_property
    def ruling(self) -> Ruling:
        return self.rule(self.ours, self.control, self.show)

    def row(self) -> dict[str, str | float | None]:
        """For JSON and CSV: each side is given in words and in numbers."""
        about = {"claim": self.claim, "paper": self.paper, "measure": self.measure}
        sides = self._side("ours", self.ours) | self._side("control", self.control)
        return {**about, **sides, **{key: str(text) for key, text in self.ruling._asdict().items()}}

    def _side(self, side: str, values: pl.Series | None) -> dict[str, str | float | None]:
        numbers = pl.Series(values=values).cast(pl.Float64)
        return {
            side: None if values is None else spread(values, self.show),
            f"{side}_arm": None if values is None else values.name,
            f"{side}_seeds": numbers.count(),
            **{f"{side}_{name}": numbers.quantile(at, "linear") for name, at in QUARTILES.items()},
        }
