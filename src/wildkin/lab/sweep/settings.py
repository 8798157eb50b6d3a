"""The settings of an experiment: the points of a grid, or of a Latin hypercube."""

import math
from contextlib import suppress
from itertools import pairwise, product
from typing import Any, NamedTuple

from wildkin.lab.sweep.experiment import MAX_SETTINGS, SPAN, Experiment
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.loader import resolve
from wildkin.scenario.problems import DECIMAL_POINT, show
from wildkin.scenario.reference import as_toml
from wildkin.scenario.schema import Scenario

_DIGITS = 6  # of a span's width, to which samples are rounded
_MAX_GUESSES = 8  # at a decimal comma, as each loads the scenario


class Span(NamedTuple):
    low: float
    high: float
    whole: bool

    def at(self, share: float) -> float:
        width = self.high - self.low
        if self.whole:
            return int(self.low) + int(share * (width + 1))
        rounded = round(self.low + share * width, _DIGITS - math.ceil(math.log10(width)))
        return min(max(rounded, self.low), self.high)


def settings_of(experiment: Experiment, base: Scenario) -> list[dict[str, Any]]:
    axes = {key: _axis(key, given, base) for key, given in experiment.vary.items()}
    spans = [key for key, axis in axes.items() if isinstance(axis, Span)]
    if spans and not experiment.samples:
        raise WildkinError(f"{spans[0]} is given a span. Say how many samples, or list its values.")
    if experiment.samples:
        if not spans:
            raise WildkinError('samples needs a key with a span to sample, such as "0.1..0.5".')
        return _hypercube(axes, experiment.samples, experiment.seed)
    if (size := math.prod(map(len, axes.values()))) > MAX_SETTINGS:
        raise WildkinError(
            f"The grid has {size:,} settings, and the limit is {MAX_SETTINGS:,}. "
            "Use fewer values, or take samples."
        )
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


def _axis(key: str, given: Any, base: Scenario) -> Span | list[Any]:
    if isinstance(given, str) and (ends := SPAN.fullmatch(given)):
        low, high = map(float, ends.groups())
        if low >= high:
            raise WildkinError(f"{key}: the span {given} must go from a lower number to a higher.")
        return Span(low, high, low.is_integer() and high.is_integer() and _is_whole(key, low, base))
    if isinstance(given, str) and SPAN.fullmatch(given.replace(",", ".")):
        raise WildkinError(f"{key}: the span {given} has a decimal comma. {DECIMAL_POINT}")
    if not isinstance(given, list) or not given:
        raise WildkinError(
            f'{key} needs a list of values, or a span such as "0.1..0.5", not {show(given)}.'
        )
    seen = set()
    for value in given:
        try:
            text = as_toml(value)
        except (TypeError, ValueError):
            raise WildkinError(f"{key} can't be {value!r}, which TOML can't hold.") from None
        if text in seen:
            mend = decimal_comma(key, given, base) or "For more runs, raise replicates."
            raise WildkinError(f"{key} has {show(value)} twice. {mend}")
        seen.add(text)
    return given


def decimal_comma(key: str, given: Any, base: Scenario) -> str:
    """0,5 is read as two values. The mend, if the key would take them as one number."""
    for whole, part in pairwise(given[:_MAX_GUESSES] if isinstance(given, list) else []):
        if type(whole) is type(part) is int and part > 0:
            with suppress(WildkinError):
                resolve(base, {key: float(f"{whole}.{part}")})
                return f"If {whole},{part} has a decimal comma, write {whole}.{part}."
    return ""


def _is_whole(key: str, low: float, base: Scenario) -> bool:
    """0..1 may be either. Only the loader knows the type of every key, so ask it."""
    try:
        resolve(base, {key: low + 0.5})
    except WildkinError as error:
        return "must be a whole number" in str(error)
    return False


def _hypercube(axes: dict[str, Span | list[Any]], samples: int, seed: int) -> list[dict[str, Any]]:
    """A list's values get equal shares of the samples."""
    from scipy.stats import qmc  # slow to import

    def value(axis: Span | list[Any], share: float) -> Any:
        return axis.at(share) if isinstance(axis, Span) else axis[int(share * len(axis))]

    points = qmc.LatinHypercube(len(axes), seed=seed).random(samples).tolist()
    column = {key: place for place, key in enumerate(sorted(axes))}
    return [{key: value(axes[key], point[column[key]]) for key in axes} for point in points]
