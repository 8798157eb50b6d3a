"""A log that stays within its limit by being thinned."""

from bisect import bisect_left, bisect_right

import numpy as np

from wildkin.records.log import Log, rows_from
from wildkin.runtime.tables import Array, resized

_THINNING_BYTES = 64  # of working space, for each row


class SampleLog(Log):
    """A log of samples, each of which is all the rows of one tick.

    Past its limit, the newest samples stay until they fill half of it, and the older ones are
    spaced out to fill a quarter. The first and the last always stay, and none is kept in part.
    It hands over every row that comes to lie before `complete_from`, kept or not.
    """

    HELD_BYTES = 5 * 2**18  # as charts are drawn from these rows alone
    follower: "SampleLog | None" = None  # a log that loses whichever ticks this one does

    @property
    def tail(self) -> list[Array]:
        return self.since(self.complete_from)

    def since(self, tick: int) -> list[Array]:
        """Thinned, even if it has a backlog."""
        return rows_from(tick, self.columns)

    def match(self, leader: Log) -> None:
        """Lose the ticks that the leader has lost to thinning."""
        ticks, theirs = self.columns[0]["tick"], leader.columns[0]["tick"]
        self.forget(np.setdiff1d(ticks[ticks > theirs[0]], theirs))

    def _give_way(self, tick: int) -> None:
        """Its head lies beside any backlog."""

    def shrinking_bytes(self, rows: int) -> int:
        theirs = 0 if self.follower is None else self.follower.shrinking_bytes(len(self.follower))
        return theirs + (3 * self._row_bytes + _THINNING_BYTES) * rows

    def _shrink(self) -> None:
        ticks = self.columns[0]["tick"]
        times, sizes = np.unique(ticks, return_counts=True)
        older = times <= ticks[-1 - self.limit // 2]
        older[-1] = False
        kept = spaced_out(times[older], self.limit // 4, sizes[older])
        self.forget(np.setdiff1d(times[older], kept))

    def forget(self, times: Array) -> None:
        if self.follower is not None:
            self.follower.forget(times)
        columns = self.columns
        lost = np.isin(columns[0]["tick"], times)
        if not lost.any():
            return
        tail = self.tail
        self.complete_from = max(self.complete_from, int(columns[0]["tick"][lost][-1]) + 1)
        if rows := len(tail[0]) - len(self.tail[0]):
            self._hand_over([column[:rows] for column in tail])
        left = self._length - int(lost.sum())
        self._hold([resized(each[~lost], self._capacity(left)) for each in columns], left)


class SpeciesLog(SampleLog):
    """Samples of each living species' running totals. It is thinned apart from history."""

    HELD_BYTES = Log.HELD_BYTES  # as a game reads its older samples from the backlog

    def sample_at(self, tick: int) -> Array:
        """Return the first column's rows of the last sample at or before a tick, if it has one."""
        if self.backlog is not None:
            for rows, *_ in self.pieces(lambda span: span.first_tick <= tick, backwards=True):
                if len(sample := _last_sample(rows, tick)):
                    return sample
        return _last_sample(self.columns[0], tick)


def _last_sample(rows: Array, tick: int) -> Array:
    stop = bisect_right(ticks := rows["tick"], tick)
    return rows[bisect_left(ticks, ticks[stop - 1]) if stop else 0 : stop]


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
