"""A reproduction's finished runs, which a checkpoint keeps until all are done."""

from typing import NamedTuple

import polars as pl
from pydantic import BaseModel

from wildkin.lab.checkpoint import Checkpoint, Part
from wildkin.runtime.files import replacing

Key = tuple[int, str]  # a seed and an arm


class Tables(NamedTuple):
    measures: pl.DataFrame
    series: pl.DataFrame


class Finished(BaseModel):
    """A checkpoint's notes: each run's seed, arm and files."""

    runs: list[tuple[int, str, list[Part]]]


class KeptRuns:
    """With no checkpoint, they are only in memory."""

    def __init__(self, checkpoint: Checkpoint | None = None) -> None:
        self.tables: dict[Key, Tables] = {}
        self._checkpoint, self._finished = checkpoint, Finished(runs=[])
        if checkpoint and checkpoint.is_of_this_job:
            self._finished = checkpoint.notes(Finished) or Finished(runs=[])
            with checkpoint.reading():
                for seed, arm, parts in self._finished.runs:
                    files = ((checkpoint.folder / part).read_bytes() for part in parts)
                    self.tables[seed, arm] = Tables(*map(pl.read_ipc, files))

    def add(self, key: Key, tables: Tables) -> None:
        self.tables[key] = tables
        if not (checkpoint := self._checkpoint):
            return
        with checkpoint.taking():
            paths = [checkpoint.new_part(f"{name}.arrow") for name in Tables._fields]
            for path, table in zip(paths, tables, strict=True):
                with replacing(path) as draft:
                    draft.write_bytes(table.write_ipc(None).getvalue())
            runs = self._finished.runs
            runs.append((*key, [path.name for path in paths]))
            checkpoint.take(self._finished, (part for *_, parts in runs for part in parts))
