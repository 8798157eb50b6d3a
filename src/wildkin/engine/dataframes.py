"""Arrays as Polars columns and frames.

Polars is imported on first use: it is slow to import, and a game may never ask for a table.
It ends the process if it is refused memory, so each function here asks for that first.
"""

from collections.abc import Mapping, Sequence, Sized
from typing import TYPE_CHECKING, Any

import numpy as np

from wildkin.engine.codes import NONE
from wildkin.engine.engine import Engine
from wildkin.runtime.memory import require_free
from wildkin.runtime.tables import Array

if TYPE_CHECKING:
    from polars import DataFrame, Series

_SPARE = 16 * 2**20  # bytes, for its threads
_A_CELL = 24  # bytes: a word takes 16, and a number 8 and as much again while it is sorted


def frame(columns: Mapping[str, Any]) -> "DataFrame":
    """Always a copy. NaN, which stands for what a creature or guild lacks, becomes null."""
    from polars import DataFrame

    copied = {k: np.array(v) if isinstance(v, np.ndarray) else v for k, v in columns.items()}
    require_free(_SPARE + _A_CELL * sum(len(it) for it in copied.values() if isinstance(it, Sized)))
    return DataFrame(copied, nan_to_null=True)


def text(values: Sequence[str | None]) -> "Series":
    from polars import Series, String

    require_free(_SPARE + _A_CELL * len(values))
    return Series(values, dtype=String)


def words(codes: Array, names: Sequence[str | None]) -> "Series":
    """NONE, being -1, picks the last."""
    known, places = text(names), codes.astype(np.int64)
    require_free(_SPARE + _A_CELL * len(codes))
    return known.gather(places)


def ids(values: Array) -> "Series":
    """NONE becomes null."""
    from polars import Series

    numbers = np.array(values, np.int64)
    require_free(_SPARE + _A_CELL * len(values))
    return Series(numbers).replace(NONE, None)


def seconds(engine: Engine, ticks: Any) -> Any:
    """Rounded, so that tick 3 is 0.3 s and not 0.30000000000000004."""
    return np.round(ticks * engine.model.dt, 9)


def positions(engine: Engine, x: Array, y: Array) -> dict[str, Array]:
    """The columns x and y, in the host's units."""
    return dict(zip("xy", engine.scenario.map.to_units(x, y), strict=True))
