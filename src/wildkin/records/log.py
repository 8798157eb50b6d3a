"""A table that grows at its end and forgets its beginning."""

import math
from bisect import bisect_left
from collections.abc import Callable

from wildkin.core.rows import Array, copy_rows, resized


class Log:
    """Parallel arrays with a row for each entry. The first has a `tick` field.

    Past its limit it drops the older half, handing those rows to `spill` if that is set.
    """

    def __init__(self, limit: int, *columns: Array) -> None:
        self.limit = limit
        self._most_rows = limit + limit // 8  # room for the block that takes it past the limit
        self.spill: Callable[..., None] | None = None
        self._row_bytes = sum(rows.itemsize * math.prod(rows.shape[1:]) for rows in columns)
        self.restore(0, *columns)

    def restore(self, complete_from: int, *columns: Array) -> None:
        """The columns are shared: they have no spare rows, so the first new entry moves them."""
        self.complete_from = complete_from  # no entry of this tick or later has been dropped
        self._columns = list(columns)
        self._length = len(columns[0])

    @property
    def columns(self) -> list[Array]:
        return [column[: self._length] for column in self._columns]

    def since(self, tick: int) -> list[Array]:
        columns = self.columns
        first = bisect_left(columns[0]["tick"], tick)
        return [column[first:] for column in columns]

    def extend(self, *blocks: Array) -> None:
        start, stop = self._length, self._length + len(blocks[0])
        if stop > len(self._columns[0]):
            self._columns = [resized(column, self._capacity(stop)) for column in self._columns]
        for column, block in zip(self._columns, blocks, strict=True):
            copy_rows(block, column[start:stop])
        self._length = stop
        if stop > self.limit:
            self._drop(stop - self.limit // 2)

    def most_growth(self, entries: int) -> int:
        """The bytes that adding so many could allocate."""
        stop = self._length + entries
        rows = self._capacity(stop) if stop > len(self._columns[0]) else 0
        return self._row_bytes * (rows + self._most_rows if stop > self.limit else rows)

    def _capacity(self, rows: int) -> int:
        return max(rows, min(2 * rows, self._most_rows))

    def _drop(self, rows: int) -> None:
        columns = self.columns
        if self.spill:
            self.spill(*(column[:rows] for column in columns))
        self._columns = [resized(column[rows:], self._most_rows) for column in columns]
        self.complete_from = int(columns[0]["tick"][rows - 1]) + 1
        self._length -= rows
