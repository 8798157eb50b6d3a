"""What a measure reads: a world, or the folder of a run, whose logs are whole."""

import math
import os
from collections.abc import Callable
from numbers import Integral, Real
from pathlib import Path
from typing import NamedTuple

import polars as pl

from wildkin.lab.output import RUN_RECORD, table_files
from wildkin.lab.runs.opening import open_to_look
from wildkin.lab.runs.record import RunRecord
from wildkin.runtime.errors import WildkinError, suggest
from wildkin.scenario.loader import SAVE
from wildkin.world import World, simulation_of

Source = World | str | os.PathLike[str]

GENES = pl.col("^gene_.*$")
DIGITS = 6  # ages come by subtraction, and equal ones must stay equal


class Past(NamedTuple):
    """A world, and the way to its births and deaths."""

    world: World
    complete_from: dict[str, float]
    read: Callable[[str], pl.DataFrame]

    def log(self, name: str, since: float) -> pl.DataFrame:
        if since < (start := self.complete_from[name]):
            whole = max(self.complete_from[it] for it in ("births", "deaths", name))
            raise WildkinError(
                f"The {name} before {start} s have been forgotten. Measure with since={whole}, "
                "or run again with a higher limits.births_and_deaths, or with `wildkin run --out` "
                "and measure its folder."
            )
        return self.read(name).filter(pl.col("time") >= since)

    def births(self, since: float, until: float | None = None) -> pl.DataFrame:
        """The births of a period, in order of id and so of time."""
        _require_time("since", since)
        if until is None:
            return self.log("births", since)
        _require_time("until", until)
        if until <= since:
            raise WildkinError(f"until must be later than since, which is {since}, not {until}.")
        return self.log("births", since).filter(pl.col("time") < until)

    def lives(self, since: float) -> pl.DataFrame:
        """All that have lived at or after `since`, as last seen. The living have no `cause`."""
        living = self.world.creatures().with_columns(time=self.world.time)
        both = pl.concat([self.log("deaths", since), living], how="diagonal_relaxed")
        born = (pl.col("time") - pl.col("age")).round(DIGITS)
        left = pl.when(pl.col("cause").is_null()).then(math.inf).otherwise("time")
        about = "id", "kind", "species", "sex", "age", "cause"
        return both.select(*about, born=born, left=left).sort("id")


def open_past(source: Source) -> Past:
    if isinstance(source, World):
        starts = source.complete_from()
        return Past(source, starts | {"haplotypes": starts["genotypes"]}, simulation_of(source).log)
    if not isinstance(source, str | os.PathLike):
        raise WildkinError(f"A measure takes a World or a folder, not a {type(source).__name__}.")
    folder = Path(source)
    record = RunRecord.read(folder)
    if not record.sha256:
        raise WildkinError(
            f"{folder}: is not a folder with a readable {RUN_RECORD}. Give one that "
            "`wildkin run --out` wrote, or a World, such as wildkin.load(save)."
        )

    def unchanged(*names: str) -> Path:
        path = folder / next((name for name in names if name in record.sha256), names[0])
        if not record.has_checksum_of(path, path.name):
            raise WildkinError(
                f"{path}: is missing, or has changed since the run wrote it. "
                f"Put it back, or repeat the run with the commands in {RUN_RECORD}."
            )
        return path

    def read(name: str) -> pl.DataFrame:
        path = unchanged(*(f"{name}.{table_format}" for table_format in table_files.FORMATS))
        return table_files.scan(path, simulation_of(world).log(name).schema).collect()

    world = open_to_look(unchanged(SAVE))
    return Past(world, record.complete_from, read)


def require_kind(world: World, kind: str | None) -> list[str]:
    """Return the kind that is asked for, or all if none is."""
    kinds = list(world.scenario.kinds)
    if kind is not None and kind not in kinds:
        raise WildkinError(f"This world has no kind {kind!r}. {suggest(str(kind), kinds)}")
    return kinds if kind is None else [kind]


def require_whole(name: str, number: object, low: int, high: float = math.inf) -> None:
    if not isinstance(number, Integral) or not low <= int(number) <= high:
        limits = f", {low} or more" if high == math.inf else f" from {low} to {high:,}"
        raise WildkinError(f"{name} must be a whole number{limits}, not {number!r}.")


def _require_time(name: str, time: object) -> None:
    if not isinstance(time, Real) or not 0 <= float(time) < math.inf:
        raise WildkinError(f"{name} must be a number of seconds, 0 or more, not {time!r}.")
