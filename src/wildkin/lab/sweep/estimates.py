"""Means and differences, each with its 95% confidence interval."""

import math
import warnings
from typing import NamedTuple

import numpy as np
from scipy import stats

from wildkin.records.gene_ranges import Range, spanning
from wildkin.runtime.tables import Array

_UPPER = 0.975
_Z = float(stats.norm.ppf(_UPPER))


class Estimate(NamedTuple):
    """NaN marks what can't be told, such as the interval of one value."""

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan

    def within(self, bounds: Range) -> "Estimate":
        """Clip the interval to the possible values, which leaves its coverage as it was."""
        low, high = np.clip([self.low, self.high], *spanning([bounds, (self.value, self.value)]))
        return Estimate(self.value, float(low), float(high))


def half_width(variance: Array | float, freedom: Array | float) -> Array:
    """Half of Student's interval, for an estimate with this variance."""
    width: Array = stats.t.ppf(_UPPER, freedom) * np.sqrt(variance)
    return width


def _around(value: float, width: Array | float) -> Estimate:
    return Estimate(float(value), float(value - width), float(value + width))


def share(some: int, count: int) -> Estimate:
    """A share with Wilson's interval, which holds near none and all."""
    if not count:
        return Estimate()
    ends = stats.binomtest(some, count).proportion_ci(method="wilson")
    return Estimate(some / count, *map(float, ends))


def mean(values: Array) -> Estimate:
    """Student's interval, or Wilson's for a share of runs."""
    if not (count := len(values)):
        return Estimate()
    if values.dtype == bool:
        return share(int(values.sum()), count)
    if count == 1:
        return Estimate(float(values[0]))
    return _around(values.mean(), half_width(values.var(ddof=1) / count, count - 1))


def difference(ours: Array, theirs: Array) -> Estimate:
    """The difference of independent samples, with Welch's interval, or Newcombe's for shares."""
    one, other = mean(ours), mean(theirs)
    gap = one.value - other.value
    if ours.dtype == bool:
        return _between_shares(one, other, correlation=0)
    if min(len(ours), len(theirs)) < 2:
        return Estimate(gap)
    if not (np.ptp(ours) or np.ptp(theirs)):
        return _around(gap, 0)
    with warnings.catch_warnings(action="ignore"):  # SciPy warns if one sample has no spread
        ends = stats.ttest_ind(ours, theirs, equal_var=False).confidence_interval()
    return Estimate(gap, *map(float, ends))


def paired_difference(ours: Array, theirs: Array) -> Estimate:
    """Student's interval, or Newcombe's for shares, which has a width even if all pairs agree."""
    if ours.dtype != bool or not len(ours):
        return mean(ours.astype(float) - theirs)
    spread = ours.std() * theirs.std()
    covariance = (ours & theirs).mean() - ours.mean() * theirs.mean()
    if covariance > 0:  # Newcombe's correction for continuity
        covariance = max(0, covariance - 0.5 / len(ours))
    return _between_shares(mean(ours), mean(theirs), covariance / spread if spread else 0)


def _between_shares(one: Estimate, other: Estimate, correlation: float) -> Estimate:
    def combined(a: float, b: float) -> float:
        return math.sqrt(a**2 - 2 * correlation * a * b + b**2)

    gap = one.value - other.value
    below = combined(one.value - one.low, other.high - other.value)
    above = combined(one.high - one.value, other.value - other.low)
    return Estimate(gap, gap - below, gap + above)


def rank_correlation(x: Array, y: Array) -> Estimate:
    """Spearman's correlation, with Bonett and Wright's interval."""
    if len(x) < 4 or not (np.ptp(x) and np.ptp(y)):
        return Estimate()
    rho = float(stats.spearmanr(x, y).statistic)
    # A perfect order would leave the interval no width, so it gets that of one swapped pair.
    most = 1 - 12 / (len(x) ** 3 - len(x))
    near = min(most, max(-most, rho))
    width = _Z * math.sqrt((1 + near**2 / 2) / (len(x) - 3))
    low, high = (math.tanh(math.atanh(near) + side) for side in (-width, width))
    return Estimate(rho, min(low, rho), max(high, rho))
