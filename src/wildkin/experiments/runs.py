"""Runs every arm of an experiment on the same seeds, and keeps finished runs in a checkpoint."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import NamedTuple

import polars as pl
from pydantic import BaseModel

from wildkin.lab.output.checkpoint import Checkpoint, Part
from wildkin.lab.progress import Display
from wildkin.lab.workers.processes import in_parallel
from wildkin.runtime.files import replacing
from wildkin.world import World

Key = tuple[int, str]  # a seed and an arm


@dataclass(frozen=True)
class Run:
    """What one arm gave on one seed. None or NaN marks what couldn't be measured."""

    measures: Mapping[str, float | bool | None]
    series: pl.DataFrame = field(default_factory=pl.DataFrame)  # `time` in seconds, and others


Arm = Callable[[int], Run]  # of a seed


class Runs(NamedTuple):
    """Both tables begin with `arm` and `seed`. A column that an arm doesn't give is null."""

    measures: pl.DataFrame
    series: pl.DataFrame

    def of(self, arm: str, measure: str) -> pl.Series:
        """A measure in the order of the seeds, named for its arm."""
        return self.measures.partition_by("arm", as_dict=True)[(arm,)][measure].alias(arm)


class _Notes(BaseModel):
    """A checkpoint's notes: each run's seed, arm and files."""

    runs: list[tuple[int, str, list[Part]]]


class _FinishedRuns:
    """Each finished run's tables, in memory and in the checkpoint, if there is one."""

    def __init__(self, checkpoint: Checkpoint | None) -> None:
        self.tables: dict[Key, Runs] = {}
        self._checkpoint, self._notes = checkpoint, _Notes(runs=[])
        if checkpoint and checkpoint.is_of_this_job:
            self._notes = checkpoint.notes(_Notes) or _Notes(runs=[])
            with checkpoint.reading():
                for seed, arm, parts in self._notes.runs:
                    files = ((checkpoint.folder / part).read_bytes() for part in parts)
                    self.tables[seed, arm] = Runs(*map(pl.read_ipc, files))

    def add(self, key: Key, tables: Runs) -> None:
        self.tables[key] = tables
        if not (checkpoint := self._checkpoint):
            return
        with checkpoint.taking():
            paths = [checkpoint.new_part(f"{name}.arrow") for name in Runs._fields]
            for path, table in zip(paths, tables, strict=True):
                with replacing(path) as draft:
                    draft.write_bytes(table.write_ipc(None).getvalue())
            runs = self._notes.runs
            runs.append((*key, [path.name for path in paths]))
            checkpoint.take(self._notes, (part for *_, parts in runs for part in parts))


def run_arms(
    arms: Mapping[str, Arm],
    seeds: Sequence[int],
    workers: int | None,
    checkpoint: Checkpoint | None,
) -> Runs:
    """Run each arm on each seed, but for those that the checkpoint holds already."""
    finished = _FinishedRuns(checkpoint)
    # Seed by seed, so that slow and quick arms mix and the time left can be estimated.
    keys = list(product(seeds, arms))
    jobs = [partial(_run, arms[key[1]], key) for key in keys if key not in finished.tables]
    with Display().counting(len(keys), len(keys) - len(jobs)) as count_one:

        def keep(result: tuple[Key, Runs]) -> None:
            finished.add(*result)
            count_one()

        if jobs:
            in_parallel(jobs, workers, keep)
    stacks = zip(*(finished.tables[key] for key in keys), strict=True)
    return Runs(*(pl.concat(stack, how="diagonal_relaxed").fill_nan(None) for stack in stacks))


def _run(arm: Arm, key: Key) -> tuple[Key, Runs]:
    seed, name = key
    run = arm(seed)

    def labelled(table: pl.DataFrame) -> pl.DataFrame:
        labels = {"arm": [name] * len(table), "seed": [seed] * len(table)}
        return pl.DataFrame(labels, {"arm": pl.String, "seed": pl.Int64}).hstack(
            table.get_columns()
        )

    return key, Runs(labelled(pl.DataFrame([dict(run.measures)])), labelled(run.series))


def sample_every(world: World, seconds: float, every: float) -> Iterator[World]:
    """Run a world for some seconds, and yield it at the start and after each interval."""
    yield world
    for _ in range(round(seconds / every)):
        world.run(every / 60)
        yield world


def all_events(world: World) -> pl.DataFrame:
    if world.complete_from()["events"]:
        raise ValueError("Some events are no longer in memory. Raise limits.events.")
    return world.events()
