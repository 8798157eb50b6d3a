"""A finished sweep, and the tables and figures that are drawn from it."""

import io
import json
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

import polars as pl
from matplotlib.figure import Figure

from wildkin.lab.output import REPORT
from wildkin.lab.sweep import charts, estimates
from wildkin.lab.sweep.bounds import Bounds
from wildkin.lab.sweep.columns import COUNTS
from wildkin.lab.sweep.design import Design, Run, assignments
from wildkin.lab.sweep.folder import history_path, scan_history
from wildkin.lab.sweep.trial import OUTCOME
from wildkin.plot.sweeps import panels_figure
from wildkin.runtime.words import counted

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
        self.unchanged = list(unchanged(design, self.done, probed))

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
        self.design.require_measure(measure)
        design, bounds = self.design, self.bounds
        if not over_time:
            return panels_figure(charts.against_keys(design, self.done, measure, bounds), measure)
        files = {run: history_path(self.folder, run) for run in self.finished()}
        panels = charts.over_time(design, self.done, files, measure, bounds)
        return panels_figure(panels, measure, design.turning_points)

    @cached_property
    def bounds(self) -> Bounds:
        return Bounds(self.design)

    @property
    def measures(self) -> list[str]:
        """The measures that were asked for, or else the usual ones that have values."""
        experiment = self.design.experiment
        if experiment.measures:
            return list(dict.fromkeys(experiment.measures))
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
        self.design.require_measure(measure)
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


def unchanged(design: Design, done: pl.DataFrame, probed: Mapping[str, bytes]) -> Iterator[str]:
    """A sentence for each varied key that changed no outcome in runs that share a seed.

    A paired grid has such runs, and any other sweep makes a probe for each key. Digests are no
    guide, as they can differ where outcomes don't.
    """
    outcomes = done.select(*design.outcomes)
    if design.is_paired_grid:
        for key in design.compared:
            control = pl.Series(design.controls(key)).gather(done["setting"])
            peers = done.select("replicate", control=control)
            groups = peers.n_unique()
            if len(done) > groups == peers.hstack(outcomes).n_unique():
                yield (
                    f"Varying {key} changed no outcome in {counted(len(done) - groups, 'pair')} "
                    "of runs that shared a seed. It may have no effect here, or need longer runs."
                )
    last = outcomes.filter(done["setting"] == len(design.settings) - 1, done["replicate"] == 0)
    for key in (it for it in design.probes if it in probed):
        outcome = json.loads(pl.read_parquet_metadata(io.BytesIO(probed[key]))[OUTCOME])
        if pl.DataFrame([outcome], last.schema).equals(last):
            values = (design.probes[key].value, design.settings[-1][key])
            one, other = (assignments({key: value})[0] for value in values)
            yield (
                f"Varying {key} changed no outcome on the one seed that was tried with both {one} "
                f"and {other}. Its differences here may be chance alone."
            )
