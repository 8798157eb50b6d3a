"""The rows that have left a game's log, as a list of chunks that its snapshots share."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from wildkin.records.chunks import Chunk, Content, Span
from wildkin.runtime.tables import Array
from wildkin.storage.migration import conformed

_MAX_BYTES = 2**20  # about
_SMALL_BYTES = 2**15  # one that is smaller takes in the next rows, so small limits make few files


@dataclass(frozen=True)
class Backlog:
    chunks: tuple[Chunk, ...] = ()
    complete_from: int = 0  # with its log, unless a chunk is lost

    def plus(self, content: Content) -> "Backlog":
        """No tick's rows are split between the new chunks."""
        chunks, columns = list(self.chunks), content.columns
        if not len(columns[0]):
            return self
        if chunks and (last := chunks[-1].unwritten) and _can_take_in(last, content):
            columns = [np.concatenate(both) for both in zip(last.columns, columns, strict=True)]
            del chunks[-1]
        ticks = columns[0]["tick"]
        step = 1 + _MAX_BYTES * len(ticks) // _bytes(columns)
        for start, stop in pairwise([*np.unique(np.searchsorted(ticks, ticks[::step])), None]):
            rows = [column[start:stop].copy() for column in columns]
            chunks.append(Chunk(Span.of(rows[0]), Content(rows, content.genes)))
        return replace(self, chunks=tuple(chunks))

    def before(self, tick: int) -> "Backlog":
        kept = replace(self, chunks=tuple(it for it in self.chunks if it.span.last_tick < tick))
        for chunk in self.chunks[len(kept.chunks) :]:
            if chunk.span.first_tick >= tick:
                break
            if not (content := chunk.read()):
                return replace(kept, complete_from=max(self.complete_from, tick))
            early = content.columns[0]["tick"] < tick
            kept = kept.plus(Content([column[early] for column in content.columns], content.genes))
        return kept


def _bytes(columns: list[Array]) -> int:
    return sum(column.nbytes for column in columns)


def _can_take_in(last: Content, content: Content) -> bool:
    return (
        _bytes(last.columns) < _SMALL_BYTES
        and np.array_equal(last.genes, content.genes)
        and last.columns[-1].shape[1:] == content.columns[-1].shape[1:]
    )


def fitted(content: Content, like: Content) -> list[Array]:
    """Rows from before a change of rules, in the columns of after it.

    A new gene is NaN, also for those born before their own kind had it. A new cause of death is 0.
    Later births have 0 for a gene that their kind has lost, so an earlier true 0 becomes -0.0.
    A new field has its value in the first column of `like`, which is one row of defaults.
    """
    (rows, *others), (blank, *blanks) = content.columns, like.columns
    rows = conformed("rows", rows, blank)
    others += (np.zeros((len(rows), *it.shape[1:]), it.dtype) for it in blanks[len(others) :])
    others = [
        widened(column, it.shape[-1], np.nan if it.dtype.kind == "f" else 0)
        for column, it in zip(others, blanks, strict=True)
    ]
    had = widened(content.genes, like.genes.shape[-1], False)
    gained = like.genes[: len(had)] & ~had
    lost = had & ~like.genes[: len(had)]
    if (gained | lost).any() and "kind" in (rows.dtype.names or ()):
        for changed, mark in ((gained, np.nan), (lost, -0.0)):
            others = [_marked(it, changed[rows["kind"]], mark) for it in others]
    return [rows, *others]


def _marked(column: Array, changed: Array, mark: float) -> Array:
    """In a log that has a kind in each row, any column of floats holds genes."""
    if column.dtype.kind != "f" or not column.size:
        return column
    return np.where(
        (changed if column.ndim == 2 else changed[:, None]) & is_blank(column), mark, column
    )


def is_blank(genes: Array) -> Array:
    """Where a logged gene may stand for one that the creature lacked."""
    return np.asarray((genes == 0) & ~np.signbit(genes))


def widened(values: Array, width: int, fill: float) -> Array:
    """The very same array, if it is that wide already."""
    if not (more := width - values.shape[-1]):
        return values
    return np.pad(values, [(0, 0)] * (values.ndim - 1) + [(0, more)], constant_values=fill)
