"""Tables that grow at their end, and stay within a limit by being cut or thinned."""

import math
from bisect import bisect_left
from collections.abc import Callable

import numpy as np

from wildkin.core.rows import Array, copy_rows, resized

_THINNING_BYTES = 64  # of working space, for each row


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

    def __len__(self) -> int:
        return self._length

    @property
    def columns(self) -> list[Array]:
        return [column[: self._length] for column in self._columns]

    @property
    def tail(self) -> list[Array]:
        """The rows that `spill` has yet to be given."""
        return self.columns

    @property
    def head(self) -> list[Array]:
        """The rows before the tail."""
        return [column[: self._length - len(self.tail[0])] for column in self._columns]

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
            self._shrink()

    def most_growth(self, entries: int) -> int:
        """The bytes that adding so many could allocate."""
        stop = self._length + entries
        rows = self._capacity(stop) if stop > len(self._columns[0]) else 0
        return self._row_bytes * rows + (self._shrinking_bytes(stop) if stop > self.limit else 0)

    def _capacity(self, rows: int) -> int:
        return max(rows, min(2 * rows, self._most_rows))

    def _shrinking_bytes(self, rows: int) -> int:
        return self._row_bytes * self._most_rows

    def _shrink(self) -> None:
        columns, rows = self.columns, self._length - self.limit // 2
        if self.spill:
            self.spill(*(column[:rows] for column in columns))
        self._columns = [resized(column[rows:], self._most_rows) for column in columns]
        self.complete_from = int(columns[0]["tick"][rows - 1]) + 1
        self._length -= rows


class SampleLog(Log):
    """A log of samples, each of which is all the rows of one tick. It is thinned, and never cut.

    Past its limit, the newest samples stay until they fill half of it, and the older ones are
    spaced out to fill a quarter. The first and the last always stay, and none is kept in part.
    `spill` is given every row that comes to lie before `complete_from`, kept or not.
    """

    follower: "SampleLog | None" = None  # a log that loses whichever ticks this one does

    @property
    def tail(self) -> list[Array]:
        return self.since(self.complete_from)

    def _shrinking_bytes(self, rows: int) -> int:
        theirs = 0 if self.follower is None else self.follower._shrinking_bytes(len(self.follower))
        return theirs + (3 * self._row_bytes + _THINNING_BYTES) * rows

    def _shrink(self) -> None:
        ticks = self.columns[0]["tick"]
        times, sizes = np.unique(ticks, return_counts=True)
        older = times <= ticks[-1 - self.limit // 2]
        older[-1] = False
        kept = spaced_out(times[older], self.limit // 4, sizes[older])
        self._forget(np.setdiff1d(times[older], kept))

    def _forget(self, times: Array) -> None:
        if self.follower is not None:
            self.follower._forget(times)
        columns = self.columns
        lost = np.isin(columns[0]["tick"], times)
        if not lost.any():
            return
        tail = self.tail
        self.complete_from = max(self.complete_from, int(columns[0]["tick"][lost][-1]) + 1)
        if self.spill and (rows := len(tail[0]) - len(self.tail[0])):
            self.spill(*(column[:rows] for column in tail))
        self._length -= int(lost.sum())
        self._columns = [resized(each[~lost], self._capacity(self._length)) for each in columns]


def spaced_out(ticks: Array, most: int, sizes: Array | None = None) -> Array:
    """The first of these rising ticks in each equal period, so that at most `most` are left.

    With `sizes`, each counts for so many. The very first is always left. The period is their
    common step times a power of two, so logs that are spaced out separately share their ticks, and
    a chart's points keep still as it grows.
    """
    period = max(1, int(np.gcd.reduce(ticks)))
    while True:
        firsts = np.flatnonzero(np.diff(ticks // period, prepend=-1))
        if len(firsts) <= 1 or (len(firsts) if sizes is None else sizes[firsts].sum()) <= most:
            return ticks[firsts]
        period *= 2
