"""A finished sweep, and the tables and figures that are drawn from it."""

import io
import json
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from matplotlib.figure import Figure

from wildkin.lab.output import REPORT
from wildkin.lab.sweep import charts, estimates
from wildkin.lab.sweep.bounds import Bounds
from wildkin.lab.sweep.columns import COUNTS, LABELS, is_in_history
from wildkin.lab.sweep.design import Design, Run, assignments
from wildkin.lab.sweep.folder import history_columns, history_path, scan_history
from wildkin.lab.sweep.measures import not_a_measure
from wildkin.lab.sweep.trial import LOGGED, OUTCOME, OWN
from wildkin.plot.columns import MAX_POINTS, chosen_axes, phases_figure
from wildkin.plot.sweeps import panels_figure
from wildkin.plot.trends import thinned
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.words import counted

MAX_PHASES = 6  # settings
MAX_PATHS = 3  # replicates of each
_ESTIMATES = ("mean", "low", "high", "difference", "difference_low", "difference_high")


class Sweep:
    """What `wildkin.sweep` returns. `runs` is runs.parquet, and `report` the report's path."""

    def __init__(self, results: "Results") -> None:
        self.runs, self.report, self._results = results.runs, results.report, results

    def __repr__(self) -> str:
        failed = len(self.runs) - len(self._results.done)
        return f"<Sweep: {len(self.runs):,} runs, {failed:,} failed; report in {self.report}>"

    def summary(self, *measures: str, against: str | None = None) -> pl.DataFrame:
        """For each setting and measure: the mean, and how far it lies from the first setting's.

        Given a varied key, from the setting that differs only in having that key's first value.
        A paired difference is of the replicates that have a value in both, which `pairs` counts.
        """
        return self._results.summary(*measures, against=against)

    def history(self) -> pl.LazyFrame:
        """Every run's history, after its `setting` and `replicate`."""
        return self._results.history()

    def figure(self, measure: str = "population", *, over_time: bool = False) -> Figure:
        """A measure as runs ended, against each varied key; or its mean over time."""
        return self._results.figure(measure, over_time=over_time)

    def phase(self, x: str | None = None, y: str | None = None) -> Figure:
        """One column of history against another, for a few runs of up to six settings.

        By default, hunters against grazers, or else the two commonest kinds.
        """
        return self._results.phase(x, y)


class Results:
    """All that is known of a finished sweep, for its report and the command line too."""

    def __init__(
        self,
        design: Design,
        folder: Path,
        runs: pl.DataFrame,
        made: int,
        probed: Mapping[str, bytes],
    ) -> None:
        self.runs, self.report = runs, folder / REPORT
        self.design, self.folder = design, folder.absolute()
        self.made = made  # runs that were tried this time, and not found in the folder
        self.done = runs.filter(pl.col("error").is_null())
        built_in = {*design.outcomes, *LABELS, *design.experiment.vary}
        self.own = [name for name in runs.columns if name not in built_in]  # the user's columns
        self.unchanged = list(unchanged(design, self.done, self.own, probed))

    def summary(self, *measures: str, against: str | None = None) -> pl.DataFrame:
        controls = self.design.controls(against)
        rows = [row for it in measures or self.measures for row in self._estimates(it, controls)]
        schema = {"setting": pl.Int64, "measure": pl.String, "runs": pl.Int64}
        figures = dict.fromkeys(_ESTIMATES, pl.Float64)
        table = pl.DataFrame(rows, {**schema, **figures, "pairs": pl.Int64}, orient="row")
        return self.design.table().join(table.fill_nan(None), "setting", maintain_order="right")

    def history(self) -> pl.LazyFrame:
        return scan_history(self.folder, self.finished())

    def figure(self, measure: str = "population", *, over_time: bool = False) -> Figure:
        design, bounds = self.design, self.bounds
        if not (is_line := over_time and self._has_line(measure)):
            self._require_measure(measure)
        if not over_time:
            return panels_figure(charts.against_keys(design, self.done, measure, bounds), measure)
        if not (column := measure if is_line else self.line_of(measure)):
            raise WildkinError(
                f"{measure} is measured only as a run ends, so it has no line over time."
            )
        files = {run: history_path(self.folder, run) for run in self.finished()}
        panels = charts.over_time(design, self.done, files, column, bounds)
        return panels_figure(panels, column, design.turning_points)

    def line_of(self, measure: str) -> str | None:
        """The column that shows a measure over time. Extinction has one if it stops the run."""
        column = self.design.measures.source_of(measure)
        return column if column and self._has_line(column) else None

    def _has_line(self, column: str) -> bool:
        if column == "extinct":
            return bool(self.design.experiment.stop_on_extinction)
        if column in self.design.outcomes:
            return is_in_history(column)
        return column in self._in_history

    @cached_property
    def _in_history(self) -> list[str]:
        return history_columns(self.folder, self.finished()).names()

    def phase(self, x: str | None = None, y: str | None = None) -> Figure:
        if not self.paths:
            raise WildkinError("No run has finished, so there is nothing to draw.")
        histories = [history for group in self.paths.values() for history in group]
        return phases_figure(self.paths, *chosen_axes(histories, x, y))

    @cached_property
    def paths(self) -> dict[str, list[pl.DataFrame]]:
        """The histories of a few runs of evenly spread settings, by title.

        They are not averaged, as cycles that are out of step would cancel.
        """
        settings, paths = self.done["setting"].unique().sort(), {}
        places = np.linspace(0, len(settings) - 1, min(len(settings), MAX_PHASES)).round()
        for setting in settings.gather(places.astype(int)):
            values = self.design.settings[setting].items()
            title = "\n".join(f"{key} = {charts.words(value):.30}" for key, value in values)
            runs = [run for run in self.finished() if run.setting == setting][:MAX_PATHS]
            paths[title] = [thinned(scan_history(self.folder, [it]), MAX_POINTS) for it in runs]
        return paths

    def _require_measure(self, measure: str) -> None:
        if measure not in (known := [*self.design.outcomes, *self.own]):
            raise WildkinError(not_a_measure(measure, known))
        if self.runs[measure].dtype == pl.String:
            raise WildkinError(f"{measure} has text, so it has no mean. Read it from runs.")

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds(self.design)

    @property
    def measures(self) -> list[str]:
        """The measures that were asked for, or else the usual ones that have values."""
        measures = self.design.measures
        columns: list[str] = []
        for name in (*(measures.asked or self._usual()), *measures.functions.log):
            parts = [it for it in self.own if it.startswith(f"{name}_")]
            columns += [name, *parts] if name in measures.functions.measures else [name]
        types = self.runs.schema
        return [it for it in dict.fromkeys(columns) if types.get(it, pl.String) != pl.String]

    def _usual(self) -> list[str]:
        experiment = self.design.experiment
        guilds = [guild for guild in COUNTS[1:] if self.done[guild].sum()]
        endings = ["extinct", "time"] if experiment.stop_on_extinction else []
        variety = ["genetic_diversity"] if self.done["genetic_diversity"].count() else []
        return ["population", *endings, *(guilds if len(guilds) > 1 else []), *variety]

    @property
    def failures(self) -> str:
        errors = self.runs["error"].drop_nulls()
        if errors.is_empty():
            return ""
        return (
            f"{len(errors):,} of {len(self.runs):,} runs failed, and are left out of the means. "
            f"The first: {errors[0]}"
        )

    def finished(self) -> list[Run]:
        return [Run(*row) for row in self.done.select("setting", "replicate").rows()]

    def _estimates(self, measure: str, controls: list[int]) -> Iterator[tuple[object, ...]]:
        self._require_measure(measure)
        rows = self.done.select("setting", "replicate", value=measure).drop_nulls()
        groups, nothing = rows.partition_by("setting", as_dict=True), rows.clear()
        for setting, control in enumerate(controls):
            ours, theirs = (groups.get((it,), nothing) for it in (setting, control))
            values, pairs = ours["value"].to_numpy(), None
            if setting == control or self.design.experiment.samples:
                gap = estimates.Estimate()
            elif self.design.experiment.paired:
                both = ours.join(theirs, "replicate").select("value", "value_right")
                gap = estimates.paired_difference(*(side.to_numpy() for side in both))
                pairs = len(both)
            else:
                gap = estimates.difference(values, theirs["value"].to_numpy())
            mean = estimates.mean(values).within(self.bounds.of(measure, [setting]))
            gap = gap.within(self.bounds.of_difference(measure, setting, control))
            yield setting, measure, len(values), *mean, *gap, pairs


def unchanged(
    design: Design, done: pl.DataFrame, own: list[str], probed: Mapping[str, bytes]
) -> Iterator[str]:
    """A sentence for each varied key that changed no outcome in runs that share a seed.

    A paired grid has such runs, and any other sweep makes a probe for each key. Digests are no
    guide, as they can differ where outcomes don't.
    """
    outcomes = done.select(*design.outcomes, *own)
    if design.is_paired_grid:
        for key in design.compared:
            control = pl.Series(design.controls(key)).gather(done["setting"])
            peers = done.select("replicate", control.alias("setting"))
            groups = peers.n_unique()
            if len(done) > groups == peers.hstack(outcomes).n_unique():
                yield (
                    f"Varying {key} changed no outcome in {counted(len(done) - groups, 'pair')} "
                    "of runs that shared a seed. It may have no effect here, or need longer runs."
                )
    last = outcomes.filter(done["setting"] == len(design.settings) - 1, done["replicate"] == 0)
    for key in (it for it in design.probes if it in probed):
        if len(last) and _is_like(last.row(0, named=True), probed[key], design):
            values = (design.probes[key].value, design.settings[-1][key])
            one, other = (assignments({key: value})[0] for value in values)
            yield (
                f"Varying {key} changed no outcome on the one seed that was tried with both {one} "
                f"and {other}. Its differences here may be chance alone."
            )


def _is_like(row: dict[str, Any], probe: bytes, design: Design) -> bool:
    outcome = json.loads(pl.read_parquet_metadata(io.BytesIO(probe))[OUTCOME])
    own = outcome.pop(OWN, {})
    own |= design.measures.read_from(outcome | own.get(LOGGED, {}), lambda: pl.read_parquet(probe))
    for cells in own.values():
        outcome |= cells
    return all(outcome.get(name) == value for name, value in row.items())
