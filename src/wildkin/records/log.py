"""A table that grows at its end and lets go of its beginning."""

import math
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from wildkin.records.backlog import Backlog, fitted
from wildkin.records.chunks import Content, Span, ids_in
from wildkin.runtime.tables import Array, copy_rows, resized

_BLOCK_BYTES = 2**20


class Log:
    """Parallel arrays with a row for each entry. The first has a `tick` field.

    Past its limit it drops the older half, handing those rows to `spill` if that is set. In a game
    they join its `backlog`, so it holds few rows and yet loses none. A row is never rewritten, so
    a shallow copy of a log lasts.

    A long log grows and shrinks by blocks, as copying it would hold up a host's frame. They are
    joined when all of its rows are asked for.
    """

    HELD_BYTES = 2**18  # the most, if it has a backlog

    def __init__(self, limit: int, *columns: Array) -> None:
        self.limit = self._given_limit = limit
        self.spill: Callable[..., None] | None = None
        self.backlog: Backlog | None = None
        self.blank = np.zeros(1, columns[0].dtype)  # the defaults of fields that a chunk lacks
        self._genes = np.zeros((0, 0), bool)
        self._row_bytes = sum(rows.itemsize * math.prod(rows.shape[1:]) for rows in columns)
        self.restore(0, *columns)

    def restore(self, complete_from: int, *columns: Array) -> None:
        """The columns are shared: they have no spare rows, so no new entry is written to them."""
        self.complete_from = complete_from  # no entry of this tick or later has been dropped
        self._hold(list(columns), len(columns[0]))

    def _hold(self, columns: list[Array], rows: int) -> None:
        self._closed: tuple[list[Array], ...] = ()  # the blocks before the one that is being filled
        self._columns, self._filled, self._length = columns, rows, rows

    def __len__(self) -> int:
        return self._length

    @property
    def room(self) -> int:
        """The entries that it can take before it passes its limit."""
        return max(0, self.limit - self._length)

    @property
    def columns(self) -> list[Array]:
        if self._closed:
            # With room to spare, or a log that is read after each tick would be joined each time.
            blocks, rows = [*self._closed, self._open], self._capacity(self._length)
            self._hold([resized(column[:0], rows) for column in self._columns], 0)
            for block in blocks:
                self._append(block)
        return self._open

    @property
    def _open(self) -> list[Array]:
        return [column[: self._filled] for column in self._columns]

    @property
    def tail(self) -> list[Array]:
        """The rows that it has yet to hand over."""
        return self.columns

    @property
    def head(self) -> list[Array]:
        """The rows before the tail."""
        return [column[: self._length - len(self.tail[0])] for column in self.columns]

    def since(self, tick: int) -> list[Array]:
        if self.backlog is None or tick >= self.complete_from:
            closed = (rows_from(tick, it) for it in self._closed if it[0]["tick"][-1] >= tick)
            return joined([*closed, rows_from(tick, self._open)])
        return rows_from(tick, joined(self.pieces(lambda span: span.last_tick >= tick)))

    def extend(self, *blocks: Array) -> None:
        entries = len(blocks[0])
        if self._filled + entries > len(self._columns[0]):
            self._make_room(entries)
        self._append(blocks)
        self.trim()

    def _append(self, blocks: Sequence[Array]) -> None:
        entries = len(blocks[0])
        for column, block in zip(self._columns, blocks, strict=True):
            copy_rows(block, column[self._filled : self._filled + entries])
        self._filled += entries
        self._length += entries

    def _make_room(self, entries: int) -> None:
        if self.backlog is None and self._filled * self._row_bytes >= _BLOCK_BYTES:
            rows = entries + _BLOCK_BYTES // self._row_bytes
            fresh = [resized(column[:0], rows) for column in self._columns]
            self._closed, self._columns, self._filled = (*self._closed, self._open), fresh, 0
        else:
            rows = self._capacity(self._filled + entries)
            self._columns = [resized(column, rows) for column in self._open]

    def most_growth(self, entries: int) -> int:
        """The bytes that adding so many, or joining its blocks, could allocate."""
        stop = self._length + entries
        rows = self._capacity(stop) if stop > len(self._columns[0]) or self._closed else 0
        return self._row_bytes * rows + (self.shrinking_bytes(stop) if stop > self.limit else 0)

    def keep_whole(self, backlog: Backlog, genes: Array) -> None:
        """`backlog` has all that came before the tail, and `genes` says which each kind has."""
        self.backlog, self._genes = backlog, genes
        self.limit = min(self.limit, max(2, self.HELD_BYTES // self._row_bytes))

    def trim(self) -> None:
        if self._length > self.limit:
            self._shrink()

    def take_up(self, backlog: Backlog, end: int, genes: Array) -> None:
        """Like `keep_whole`, for a backlog that is whole only up to the tick `end`.

        The log may begin before that, or after a gap.
        """
        start, seam = self.complete_from, min(self.complete_from, end)
        whole = min(backlog.complete_from, start) if start < end else start
        backlog = replace(backlog, complete_from=whole).before(seam)
        self._give_way(seam)
        self.keep_whole(backlog.plus(Content(rows_from(seam, self.head), genes)), genes)

    def pieces(
        self, wanted: Callable[[Span], bool] = lambda _: True, backwards: bool = False
    ) -> Iterator[list[Array]]:
        """Every row, a chunk at a time and then the tail. The head stands in for a lost chunk."""
        chunks = [it for it in (self.backlog or Backlog()).chunks if wanted(it.span)]
        head, now = self.head, Content([self.blank, *self.columns[1:]], self._genes)
        if backwards:
            yield self.tail
        for chunk in reversed(chunks) if backwards else chunks:
            if content := chunk.read():
                yield fitted(content, now)
            else:
                rest = rows_from(chunk.span.first_tick, head)
                yield [column[rest[0]["tick"] <= chunk.span.last_tick] for column in rest]
        if not backwards:
            yield self.tail

    def about(self, ids: Collection[int]) -> list[Array]:
        """The rows that name any of these creatures, if only as a parent."""
        found = []
        for piece in self.pieces(lambda it: any(it.lowest_id <= id <= it.highest_id for id in ids)):
            rows = np.flatnonzero(np.isin(ids_in(piece[0]), [*ids]).any(axis=0))
            found.append([column[rows] for column in piece])
        return joined(found)

    def latest(self, count: int, since: int, where: Callable[[Array], Array]) -> Array:
        """Of the first column, the last so many rows that match, from that tick on."""
        found = []
        for rows, *_ in self.pieces(lambda span: span.last_tick >= since, backwards=True):
            found.append([rows[where(rows) & (rows["tick"] >= since)]])
            if sum(len(piece[0]) for piece in found) >= count:
                break
        return joined(reversed(found))[0][-count:]

    def whole_from(self) -> int:
        """The tick from which `pieces` has every row, going by the chunks when last checked."""
        if self.backlog is None:
            return self.complete_from
        lost = (chunk.span.last_tick + 1 for chunk in self.backlog.chunks if chunk.is_lost)
        return max([self.backlog.complete_from, *lost])

    def gathered(self, most_bytes: int) -> "Log":
        """With its backlog's rows too: up to so many bytes, or else as its limit allows."""
        # A log that passes its limit is left with half of it.
        most = max(2 * self._given_limit, most_bytes // self._row_bytes)
        log = type(self)(most if most_bytes else self._given_limit, *rows_from(2**62, self.columns))
        for piece in self.pieces():
            log.extend(*piece)
        log.complete_from = max(log.complete_from, self.whole_from())
        return log if most_bytes or log.complete_from < self.complete_from else self

    @property
    def _most_rows(self) -> int:
        return self.limit + self.limit // 8  # room for the block that takes it past the limit

    def _give_way(self, tick: int) -> None:
        """To a backlog that has the rows before this tick."""
        self.restore(self.complete_from, *rows_from(tick, self.columns))

    def _hand_over(self, columns: list[Array]) -> None:
        if self.spill:
            self.spill(*columns)
        if self.backlog is not None:
            self.backlog = self.backlog.plus(Content(columns, self._genes))

    def _capacity(self, rows: int) -> int:
        return max(rows, min(2 * rows, self._most_rows))

    def shrinking_bytes(self, rows: int) -> int:
        return self._row_bytes * self._most_rows

    def _shrink(self) -> None:
        left = self.limit // 2
        older, newer = _split([*self._closed, self._open], self._length - left)
        if self.spill or self.backlog is not None:
            self._hand_over(joined(older))
        self.complete_from = max(self.complete_from, int(older[-1][0]["tick"][-1]) + 1)
        if len(newer) > 1:
            self._closed, self._length = tuple(newer[:-1]), left
        else:
            self._hold([resized(column, self._most_rows) for column in newer[0]], left)


def _split(blocks: list[list[Array]], rows: int) -> tuple[list[list[Array]], list[list[Array]]]:
    """Return the blocks of the first so many rows, and those of the rest. None is empty."""
    older, newer = [], []
    for block in blocks:
        if rows > 0:
            older.append([column[:rows] for column in block])
        if rows < len(block[0]):
            newer.append([column[max(0, rows) :] for column in block])
        rows -= len(block[0])
    return older, newer


def rows_from(tick: int, columns: list[Array]) -> list[Array]:
    first = bisect_left(columns[0]["tick"], tick)
    return [column[first:] for column in columns]


def joined(pieces: Iterable[list[Array]]) -> list[Array]:
    """Join the rows of one piece or more. A lone piece is not copied."""
    return [_end_to_end(parts) for parts in zip(*pieces, strict=True)]


def _end_to_end(parts: tuple[Array, ...]) -> Array:
    if len(parts) == 1:
        return parts[0]
    whole, start = np.empty((sum(map(len, parts)), *parts[0].shape[1:]), parts[0].dtype), 0
    for part in parts:
        copy_rows(part, whole[start : start + len(part)])
        start += len(part)
    return whole
