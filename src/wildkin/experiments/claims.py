"""A statement, the data that bear on it, and the rule that judges it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from wildkin.experiments.rules import Rule, Ruling, Show

QUARTILES = {"median": 0.5, "lower_quartile": 0.25, "upper_quartile": 0.75}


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
