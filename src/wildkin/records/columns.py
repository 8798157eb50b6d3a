"""Arrays as Polars columns and frames.

Polars is imported on first use: it is slow to import, and a game may never ask for a table.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from wildkin.core.rows import Array
from wildkin.model.codes import NONE

if TYPE_CHECKING:
    from polars import DataFrame, Series


def frame(columns: Mapping[str, Any]) -> "DataFrame":
    """Always a copy. NaN, which stands for what a creature or guild lacks, becomes null."""
    from polars import DataFrame

    copied = {k: np.array(v) if isinstance(v, np.ndarray) else v for k, v in columns.items()}
    return DataFrame(copied, nan_to_null=True)


def text(values: Sequence[str | None]) -> "Series":
    from polars import Series, String

    return Series(values, dtype=String)


def words(codes: Array, names: Sequence[str | None]) -> "Series":
    """NONE, being -1, picks the last."""
    return text(names).gather(codes.astype(np.int64))


def ids(values: Array) -> "Series":
    """NONE becomes null."""
    from polars import Series

    return Series(np.array(values, np.int64)).replace(NONE, None)
