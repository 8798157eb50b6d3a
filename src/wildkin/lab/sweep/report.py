"""report.html: what the varied keys did to each measure, and how far to trust the numbers."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl
from matplotlib.figure import Figure

from wildkin.lab.code.notation import Window
from wildkin.lab.output import REPORT
from wildkin.lab.reports.page import write_page
from wildkin.lab.sweep import estimates
from wildkin.lab.sweep.bounds import Bounds
from wildkin.lab.sweep.charts import Key, keys_of, shows_each_setting, words
from wildkin.lab.sweep.columns import COUNTS, EVERYONE
from wildkin.lab.sweep.design import NO_COMMAND, Run, assignments
from wildkin.lab.sweep.experiment import Experiment
from wildkin.lab.sweep.results import Results
from wildkin.plot.columns import MAX_KINDS, usual_axes
from wildkin.plot.style import capitalised, label_of
from wildkin.runtime.tables import Array
from wildkin.runtime.words import counted

MAX_ROWS = 60  # of a table
MAX_ERRORS = 10
MAX_DECIMALS = 9
FEW_REPLICATES = 5
_MEANINGS = {
    **dict.fromkeys(COUNTS, "The number alive, eggs included."),
    "extinct": "The share of runs in which {who} died out.",
    "time": "Simulated seconds until {who} died out, or the run ended. Where any lasted, "
    "the mean time to extinction is longer than this.",
    "species": "The number of living species.",
    "shannon": "Shannon's index of the species' shares: 0 for one species, and ln n for n "
    "equally common ones.",
    "simpson": "The chance that two creatures, drawn at random, are of different species.",
    "genetic_diversity": "The mean distance between two genomes, from 0 to 1. It spans all "
    "kinds, so it also follows their shares.",
    "generation_time": "The mean seconds from a parent's birth to its child's.",
}


class Section(NamedTuple):
    measure: str
    title: str
    meaning: str
    when: str
    against_keys: Figure
    over_time: Figure | None
    rows: list[dict[str, str]]


def write_report(sweep: Results) -> None:
    design, runs = sweep.design, sweep.runs
    errors = runs["error"].drop_nulls().value_counts().sort("count", "error", descending=True)
    ticks = runs["tick"][0] or design.ticks(0)
    lasts = design.experiment.minutes
    paths = [history for group in sweep.paths.values() for history in group] if lasts else []
    kinds = [name for name in design.outcomes if name.startswith("kind_")]
    kinds = kinds[:MAX_KINDS] if len(kinds) > 1 and paths else []
    write_page(
        sweep.folder / REPORT,
        "sweep.html",
        scenario=design.base,
        experiment=design.experiment,
        overrides=assignments(design.experiment.overrides),
        settings=len(design.settings),
        runs=len(runs),
        stopped=runs["extinct"].sum() if design.experiment.stop_on_extinction else 0,
        cautions=list(cautions(sweep)),
        failed=errors["count"].sum(),
        errors=errors.head(MAX_ERRORS).rows(),
        each_setting=shows_each_setting(design),
        sections=(_section(sweep, it) for it in sweep.measures if not sweep.done.is_empty()),
        kinds=((it.removeprefix("kind_"), sweep.figure(it, over_time=True)) for it in kinds),
        has_kinds=bool(kinds),
        phase=sweep.phase() if paths and usual_axes(paths) else None,
        all_in_phase=len(sweep.paths) == len(design.settings),
        has_command=design.command(Run(0, 0), ticks) != NO_COMMAND,
        marked=bool(design.turning_points),
        most_rows=MAX_ROWS,
        command=design.command(Run(0, 0), ticks, shareable=True),
        is_resolved=design.is_resolved,
        versions=runs["versions"].drop_nulls().unique(maintain_order=True).to_list(),
    )


def _section(sweep: Results, measure: str) -> Section:
    experiment = sweep.design.experiment
    line = sweep.line_of(measure)
    over_time = sweep.figure(line, over_time=True) if line and experiment.minutes else None
    given = sweep.design.measures.asked.get(measure, measure)
    if given == measure and measure in sweep.design.outcomes:
        title, about = capitalised(label_of(measure)), meaning(experiment, measure)
    else:  # a name of the user's stands as it was written
        title, about = measure, f"This is {given}." * (isinstance(given, str) and given != measure)
    figure, rows = sweep.figure(measure), findings(sweep, measure)
    return Section(measure, title, about, when(sweep, measure), figure, over_time, rows)


def when(sweep: Results, measure: str) -> str:
    window = sweep.design.measures.read.get(measure)
    if not isinstance(window, Window):
        return "as runs ended"
    end = "the end" if window.until == math.inf else f"{window.until:g} s"
    return f"from {window.since:g} s to {end}"


def findings(sweep: Results, measure: str) -> list[dict[str, str]]:
    """Return rows of words: each setting's mean in a grid, or each key's influence in samples."""
    rows = _rows(sweep, measure)
    filled = {heading for row in rows for heading, cell in row.items() if cell}
    return [{heading: row[heading] for heading in row if heading in filled} for row in rows]


def _rows(sweep: Results, measure: str) -> list[dict[str, str]]:
    summary, keys = sweep.summary(measure), keys_of(sweep.design)
    if sweep.design.experiment.samples:
        means = summary["mean"].to_numpy()
        return [row for key in keys for row in _influence(key, means, measure, sweep.bounds)]
    headings = [f"Effect of {key.name}" for key in keys] if len(keys) > 1 else ["Against the first"]
    gaps = (_effects(sweep, measure, key) for key in keys)
    effects = dict(zip(headings, gaps, strict=False))
    return [
        {
            **{key.name: words(key.values[setting]) for key in keys},
            "Runs": f"{row['runs']:,}",
            "Mean": _interval(row["mean"], row["low"], row["high"]),
            **{name: it[setting] for name, it in effects.items()},
        }
        for setting, row in enumerate(summary.head(MAX_ROWS).to_dicts())
    ]


def _effects(sweep: Results, measure: str, key: Key) -> list[str]:
    """A difference that is not simply that of the two means says how many pairs it is from."""
    summary = sweep.summary(measure, against=key.name).head(MAX_ROWS)
    runs, cells = summary["runs"], []
    for row, control in zip(summary.to_dicts(), sweep.design.controls(key.name), strict=False):
        cell = _interval(row["difference"], row["difference_low"], row["difference_high"], sign="+")
        if row["pairs"] is not None and row["pairs"] < max(row["runs"], runs[control]):
            cell = f"{cell} from {counted(row['pairs'], 'pair')}" if cell else "no pairs"
        cells.append(cell)
    return cells


def _influence(key: Key, means: Array, measure: str, bounds: Bounds) -> Iterator[dict[str, str]]:
    """A correlation for a key of numbers, and for any other, the mean at each value."""

    def row(label: str, samples: Array, correlation: str = "", mean: str = "") -> dict[str, str]:
        count = f"{len(samples):,}"
        return {"Key": label, "Samples": count, "Rank correlation": correlation, "Mean": mean}

    known = np.flatnonzero(~np.isnan(means))
    if key.is_number:
        rho = estimates.rank_correlation(np.array(key.values)[known], means[known])
        yield row(key.name, known, correlation=_interval(*rho, sign="+"))
        return
    for label, settings in list(key.levels().items())[:MAX_ROWS]:
        own = means[np.intersect1d(known, settings)]
        mean = estimates.mean(own).within(bounds.of(measure, settings))
        yield row(f"{key.name} = {label}", own, mean=_interval(*mean))


def _interval(value: float | None, low: float | None, high: float | None, *, sign: str = "") -> str:
    """To two figures of the interval's width, or enough to show on which side of 0 it ends.

    A value with no interval has three figures, or all those before the point.
    """
    if value is None or math.isnan(value):
        return ""
    if low is None or high is None or not low < high:
        style = ",.0f" if abs(value) >= 100 else ".3g"
        return f"{value:{sign}{style}}" + (" (no spread)" if low == value else "")
    places = min(MAX_DECIMALS, max(0, 1 - math.floor(math.log10(high - low))))
    while any(round(end, MAX_DECIMALS) and not round(end, places) for end in (low, high)):
        places += 1
    style = f"{sign}z,.{places}f"
    return f"{value:{style}} ({low:{style}} to {high:{style}})"


def meaning(experiment: Experiment, measure: str) -> str:
    """A sentence that explains a measure. Empty if its name says enough."""
    if measure == "time" and not experiment.stop_on_extinction:
        return "Simulated seconds."
    return _MEANINGS.get(measure, "").format(who=_watched(experiment))


def cautions(sweep: Results) -> Iterator[str]:
    experiment, runs = sweep.design.experiment, sweep.done
    yield from sweep.unchanged
    if experiment.replicates < FEW_REPLICATES and not experiment.samples:
        yield (
            f"With under {FEW_REPLICATES} replicates, intervals are wide or missing. "
            "Repeat the command with more: the runs made so far are kept."
        )
    if experiment.samples and experiment.paired:
        yield "All samples share their seeds, so the intervals hold only for those seeds' maps."
    if experiment.stop_on_extinction and (stopped := runs["extinct"].sum()):
        yield (
            f"{stopped:,} of the runs stopped when {_watched(experiment)} died out, and were "
            "measured then. So a mean as runs ended mixes runs of different lengths."
        )
    if capped := len(runs.filter(pl.col("refused_births") > 0)):
        yield (
            f"{capped:,} of the runs had births refused at limits.population. "
            "That cap has shaped these results."
        )
    for measure in sweep.measures:
        if missing := runs[measure].null_count():
            yield (
                f"{missing:,} of the runs have no {measure}, as when none are left to measure. "
                "Its means are of the other runs alone."
            )
    if sweep.design.is_paired_grid and _has_broken_pairs(sweep):
        yield (
            "A paired difference uses only the replicates that have a value in both settings. "
            "Where that leaves some runs out, it says how many pairs it is from, and it need not "
            "equal the difference between the two means."
        )
    if len(used := sweep.runs["versions"].drop_nulls().value_counts().sort("versions")) > 1:
        shared = set.intersection(*(set(text.split(", ")) for text in used["versions"]))
        groups = (
            f"{counted(count, 'run')} had "
            + ", ".join(part for part in text.split(", ") if part not in shared)
            for text, count in used.rows()
        )
        yield (
            f"The workers differed: {'; '.join(groups)}. A run repeats exactly only with its own "
            "versions and platform, which are in the column versions."
        )


def _has_broken_pairs(sweep: Results) -> bool:
    """Whether a replicate has a measure in some settings and not in others."""
    counts = sweep.done.group_by("replicate").agg(pl.col(sweep.measures).count())
    whole = (0, len(sweep.design.settings))
    return not all(counts[measure].is_in(whole).all() for measure in sweep.measures)


def _watched(experiment: Experiment) -> str:
    who = experiment.stop_on_extinction or EVERYONE
    return "everything" if who == EVERYONE else f"the {who}"
