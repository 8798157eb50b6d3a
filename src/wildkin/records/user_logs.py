"""A user's own columns of history."""

from __future__ import annotations

import math
from collections.abc import Mapping
from numbers import Real
from typing import TYPE_CHECKING

import numpy as np

from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array

if TYPE_CHECKING:
    import polars as pl

MAX_LOGGED = 1024  # columns
MAX_LETTERS = 81  # a name, an underscore and a kind
ROW = np.dtype([("tick", np.int64), ("value", np.float64)])

# Each column's rows, in order of tick. Nothing is written in place, so snapshots share them.
Logged = Mapping[str, Array]
Cell = bool | int | float | str | None


def cell_of(value: object) -> Cell:
    """Return a function's result as one plain value. A number that isn't finite is None."""
    if isinstance(value, np.ndarray | np.generic) or type(value).__module__.startswith("polars"):
        shape = getattr(value, "shape", None)
        if shape is not None and math.prod(shape) <= 1:
            value = value.item() if math.prod(shape) else None  # type: ignore[attr-defined]
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return str(value)
    if isinstance(value, int) and abs(value) < 2**63:
        return int(value)
    if isinstance(value, Real):
        return float(value) if math.isfinite(value) else None
    size = f" of shape {shape}" if (shape := getattr(value, "shape", None)) else ""
    raise WildkinError(
        f"it returned a {type(value).__name__}{size}. Return one value, such as a number or None."
    )


def number_of(value: object) -> float:
    if isinstance(cell := cell_of(value), str):
        raise WildkinError(f"it returned the text {cell!r:.40}. Return a number or None.")
    return math.nan if cell is None else float(cell)


def with_sample(logged: Logged, tick: int, values: Mapping[str, float]) -> Logged:
    """A column that already has this tick keeps its value."""
    longer = dict(logged)
    for name, value in values.items():
        rows = longer.get(name, np.empty(0, ROW))
        if not len(rows) or rows["tick"][-1] < tick:
            longer[name] = np.append(rows, np.array((tick, value), ROW))
    return longer


def only_at(logged: Logged, ticks: Array) -> Logged:
    return {name: rows[np.isin(rows["tick"], ticks)] for name, rows in logged.items()}


def beside(history: pl.DataFrame, ticks: Array, logged: Logged) -> pl.DataFrame:
    """Add the columns to rows of history. They are null where nothing was logged."""
    from polars import Series

    columns = []
    for name, rows in logged.items():
        padded = np.append(rows, np.array((np.iinfo(np.int64).max, math.nan), ROW))
        found = padded[np.searchsorted(padded["tick"], ticks)]
        values = np.where(found["tick"] == ticks, found["value"], math.nan)
        columns.append(Series(name, values, nan_to_null=True))
    return history.with_columns(columns)


def check(logged: Logged) -> None:
    """Refuse what a save should not hold."""
    for name, rows in logged.items():
        if not (name.isidentifier() and len(name) <= MAX_LETTERS):
            raise ValueError("a logged column has no proper name")
        if (np.diff(rows["tick"]) <= 0).any() or np.isinf(rows["value"]).any():
            raise ValueError(f"the logged column {name} is out of order or not finite")
