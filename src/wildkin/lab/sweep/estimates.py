"""Means and differences, each with its 95% confidence interval."""

import math
from typing import NamedTuple

import numpy as np
from scipy import stats

from wildkin.core.rows import Array

_UPPER = 0.975
_Z = float(stats.norm.ppf(_UPPER))


class Estimate(NamedTuple):
    """NaN marks what can't be told, such as the interval of one value."""

    value: float = math.nan
    low: float = math.nan
    high: float = math.nan


def half_width(variance: Array | float, freedom: Array | float) -> Array:
    """Student's, for an estimate with this variance."""
    width: Array = stats.t.ppf(_UPPER, freedom) * np.sqrt(variance)
    return width


def _around(value: float, width: Array | float) -> Estimate:
    return Estimate(float(value), float(value - width), float(value + width))


def mean(values: Array) -> Estimate:
    """Student's interval, or Wilson's for a share of runs, which holds near none and all."""
    if not (count := len(values)):
        return Estimate()
    if values.dtype == bool:
        ends = stats.binomtest(int(values.sum()), count).proportion_ci(method="wilson")
        return Estimate(float(values.mean()), *map(float, ends))
    if count == 1:
        return Estimate(float(values[0]))
    return _around(values.mean(), half_width(values.var(ddof=1) / count, count - 1))


def difference(ours: Array, theirs: Array) -> Estimate:
    """Of independent samples: Welch's interval, or Newcombe's for shares."""
    one, other = mean(ours), mean(theirs)
    gap = one.value - other.value
    if ours.dtype == bool:
        below = math.hypot(one.value - one.low, other.high - other.value)
        above = math.hypot(one.high - one.value, other.value - other.low)
        return Estimate(gap, gap - below, gap + above)
    if min(len(ours), len(theirs)) < 2:
        return Estimate(gap)
    errors = np.array([values.var(ddof=1) / len(values) for values in (ours, theirs)])
    if not errors.any():
        return _around(gap, 0)
    freedom = errors.sum() ** 2 / (errors**2 / [len(ours) - 1, len(theirs) - 1]).sum()
    return _around(gap, half_width(errors.sum(), freedom))


def rank_correlation(x: Array, y: Array) -> Estimate:
    """Spearman's, with Bonett and Wright's interval."""
    if len(x) < 4 or not (np.ptp(x) and np.ptp(y)):
        return Estimate()
    rho = float(stats.spearmanr(x, y).statistic)
    width = math.tanh(_Z * math.sqrt((1 + rho**2 / 2) / (len(x) - 3)))
    return Estimate(rho, (rho - width) / (1 - rho * width), (rho + width) / (1 + rho * width))
