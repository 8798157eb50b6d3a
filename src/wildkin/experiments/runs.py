"""Runs every arm of an experiment on the same seeds, and keeps finished runs in a checkpoint."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import NamedTuple

import polars as pl
from pydantic import BaseModel

from wildkin.lab.output.checkpoint import Checkpoint, Part
from wildkin.lab.workers.processes import in_parallel
from wildkin.runtime.files import replacing
from wildkin.world import World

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


@dataclass(frozen=True)
class Run:
    """What one arm gave on one seed. None or NaN marks what couldn't be measured."""

    measures: Mapping[str, float | bool | None]
    series: pl.DataFrame = field(default_factory=pl.DataFrame)  # `time` in seconds, and others


Arm = Callable[[int], Run]  # of a seed


@dataclass(frozen=True)
class Runs:
    """Both tables begin with `arm` and `seed`. A column that an arm doesn't give is null."""

    measures: pl.DataFrame
    series: pl.DataFrame

    def of(self, arm: str, measure: str) -> pl.Series:
        """A measure in the order of the seeds, named for its arm."""
        return self.measures.partition_by("arm", as_dict=True)[(arm,)][measure].alias(arm)


def run_arms(
    arms: Mapping[str, Arm],
    seeds: Sequence[int],
    workers: int | None = None,
    on_done: Callable[[], object] = lambda: None,
    kept: KeptRuns | None = None,
) -> Runs:
    """Those that are `kept` already are not run again."""
    finished = kept or KeptRuns()

    def keep(result: tuple[Key, Tables]) -> None:
        finished.add(*result)
        on_done()

    # Seed by seed, so that slow and quick arms mix and the time left can be estimated.
    keys = list(product(seeds, arms))
    if jobs := [partial(_run, arms[key[1]], key) for key in keys if key not in finished.tables]:
        in_parallel(jobs, workers, keep)
    return Runs(
        measures=_stacked(keys, [finished.tables[key].measures for key in keys]),
        series=_stacked(keys, [finished.tables[key].series for key in keys]),
    )


def _run(arm: Arm, key: Key) -> tuple[Key, Tables]:
    run = arm(key[0])
    return key, Tables(pl.DataFrame([dict(run.measures)]), run.series)


def _stacked(keys: Sequence[Key], tables: Sequence[pl.DataFrame]) -> pl.DataFrame:
    labelled = [
        pl.DataFrame(
            {"arm": [arm] * len(table), "seed": [seed] * len(table)},
            {"arm": pl.String, "seed": pl.Int64},
        ).hstack(table.get_columns())
        for (seed, arm), table in zip(keys, tables, strict=True)
    ]
    return pl.concat(labelled, how="diagonal_relaxed").fill_nan(None)


def looks(world: World, seconds: float, every: float) -> Iterator[World]:
    """Run it for some seconds, and yield it at the start and after each interval."""
    yield world
    for _ in range(round(seconds / every)):
        world.run(every / 60)
        yield world


def all_events(world: World) -> pl.DataFrame:
    if world.complete_from()["events"]:
        raise ValueError("Some events are no longer in memory. Raise limits.events.")
    return world.events()
