"""Every arm of an experiment, run on the same seeds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import product

import polars as pl

from wildkin.experiments.kept import KeptRuns, Key, Tables
from wildkin.experiments.pool import in_parallel


@dataclass(frozen=True)
class Run:
    """What one arm gave on one seed. None or NaN marks what couldn't be measured."""

    measures: Mapping[str, float | bool | None]
    series: pl.DataFrame = field(default_factory=pl.DataFrame)  # `time` in seconds, and others


Arm = Callable[[int], Run]  # of a seed; a module's function or a partial of one, so that it pickles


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
