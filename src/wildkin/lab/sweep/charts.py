"""What a sweep's figures show: which settings make each line, and its means and intervals."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from wildkin.lab.sweep import estimates
from wildkin.lab.sweep.bounds import Bounds
from wildkin.lab.sweep.columns import COUNTS
from wildkin.lab.sweep.design import Design, Run
from wildkin.plot.sweeps import MAX_LINES, Line, Panel
from wildkin.plot.trends import band
from wildkin.records.gene_ranges import Range
from wildkin.runtime.tables import Array
from wildkin.scenario.reference import as_toml

MAX_PANELS = 12
TIMES = 121  # points along a line
BINS = 3, 5  # of a key with too many numbers for a line, or for a mean, at each

Groups = dict[str, list[int]]  # settings, by label


class Key(NamedTuple):
    name: str
    values: list[Any]  # in each setting

    @property
    def is_number(self) -> bool:
        return all(type(value) in (int, float) for value in self.values)

    def levels(self) -> Groups:
        """Numbers are in rising order, and the rest as they were given."""
        settings = list(enumerate(self.values))
        groups: Groups = {}
        for setting, value in (
            sorted(settings, key=lambda it: it[1]) if self.is_number else settings
        ):
            groups.setdefault(words(value), []).append(setting)
        return groups

    def bins(self, count: int) -> Groups:
        """The key's levels, merged into groups of about equal size."""
        levels = self.levels()
        bins: Groups = {}
        for labels in np.array_split(np.array(list(levels), object), min(count, len(levels))):
            ends = (f"{float(it):.3g}" if self.is_number else it for it in labels[[0, -1]])
            label = " to ".join(dict.fromkeys(ends))
            bins.setdefault(label, []).extend(it for label in labels for it in levels[label])
        return bins


def words(value: Any) -> str:
    return value if isinstance(value, str) else as_toml(value)


def keys_of(design: Design) -> list[Key]:
    return [Key(key, [it[key] for it in design.settings]) for key in design.experiment.vary]


def shows_each_setting(design: Design) -> bool:
    """Whether each setting gets a line. If there are too many, they are pooled key by key."""
    lines = len(keys[0].levels()) if (keys := keys_of(design)) else 1
    fits = lines <= MAX_LINES and len(design.settings) <= lines * MAX_PANELS
    return fits and not design.experiment.samples


def _unit(design: Design) -> str:
    """The values behind an interval must be independent: of a sample, or else of a replicate."""
    return "setting" if design.experiment.samples else "replicate"


def against_keys(design: Design, runs: pl.DataFrame, measure: str, bounds: Bounds) -> list[Panel]:
    """With two keys, each panel has a line for each value of the other."""
    keys = keys_of(design) or [Key("", [design.base.name])]
    sampled = bool(design.experiment.samples)
    measured = runs.select("setting", unit=_unit(design), value=measure).drop_nulls()
    values = {it: rows for (it,), rows in measured.partition_by("setting", as_dict=True).items()}
    panels = []
    for key in keys:
        binned = key.is_number and sampled and len(key.levels()) > BINS[1]
        steps = key.bins(BINS[1]) if binned else key.levels()
        places = np.array(key.values if key.is_number else _positions(steps), float)
        others = [it for it in keys if it is not key]
        by_other = not sampled and len(others) == 1 and len(others[0].levels()) <= MAX_LINES
        series = others[0].levels() if by_other else {"": list(range(len(places)))}
        lines = []
        for label, own in series.items():
            points = [sorted(values.keys() & step & {*own}) for step in steps.values()]
            ranges = [(it, bounds.of(measure, it)) for it in points if it]
            lines.append(_outcome(label, ranges, places, values))
        ticks = None if key.is_number else list(steps)
        panels.append(Panel("", key.name, others[0].name if by_other else "", lines, ticks))
    return panels


def _positions(groups: Groups) -> list[int]:
    place_of = {it: place for place, group in enumerate(groups.values()) for it in group}
    return [place_of[setting] for setting in range(len(place_of))]


def _outcome(
    label: str, steps: list[tuple[list[int], Range]], places: Array, values: dict[int, pl.DataFrame]
) -> Line:
    means = []
    dots: list[tuple[float, float]] = []
    for settings, ends in steps:
        rows = pl.concat(values[setting] for setting in settings)
        if not rows["unit"].is_unique().all():
            rows = rows.group_by("unit", maintain_order=True).agg(
                pl.first("setting"), pl.mean("value")
            )
        at = places[rows["setting"].to_numpy()]
        means.append((np.median(at), *estimates.mean(rows["value"].to_numpy()).within(ends)))
        if rows["value"].dtype != pl.Boolean:
            dots += zip(at, rows["value"], strict=True)
    x, mean, low, high = np.reshape(means, (-1, 4)).T
    return Line(label, x, mean, low, high, np.reshape(dots, (-1, 2)))


class _Sums:
    """Running sums of curves at each time, so that memory doesn't grow with their number."""

    def __init__(self) -> None:
        self.count, self.total, self.squares = np.zeros((3, TIMES))
        self.until = TIMES  # where the first of them stopped

    def add(self, curve: Array) -> None:
        self.until = min(self.until, len(curve))
        known = np.flatnonzero(~np.isnan(curve))
        self.count[known] += 1
        self.total[known] += curve[known]
        self.squares[known] += curve[known] ** 2

    def mean(self) -> Array:
        """The mean ends with the shortest curve, as one of only the survivors would be biased."""
        mean: Array = self.total / np.where(self.count, self.count, math.nan)
        return mean[: self.until]

    def line(self, label: str, minutes: Array, bounds: Range) -> Line:
        mean, count = self.mean(), self.count[: self.until]
        freedom = np.where(count > 1, count - 1, math.nan)
        variance = np.maximum(0, self.squares[: self.until] - count * mean**2) / freedom
        width = estimates.half_width(variance / (freedom + 1), freedom)
        return Line(label, minutes[: self.until], mean, *band(mean, width, bounds), None)

    def share(self, label: str, minutes: Array) -> Line:
        """The share of the curves that are 1, for curves that are 0 or 1."""
        shares = map(estimates.share, map(int, self.total), map(int, self.count))
        mean, low, high = np.transpose(list(shares))
        return Line(label, minutes, mean, low, high, None)


def over_time(
    design: Design, runs: pl.DataFrame, files: Mapping[Run, Path], measure: str, bounds: Bounds
) -> list[Panel]:
    minutes = np.linspace(0, design.experiment.minutes, TIMES)
    curves = _curves(runs, files, measure, minutes)
    keys = keys_of(design) or [Key("", [design.base.name])]
    if not shows_each_setting(design):
        return list(_pooled(keys, curves, _unit(design), minutes, measure, bounds))
    sums = [_Sums() for _ in design.settings]
    for run, curve in curves:
        sums[run.setting].add(curve)
    panels: dict[str, list[Line]] = {}
    for label, settings in keys[0].levels().items():
        for it in settings:
            title = "\n".join(f"{key.name} = {words(key.values[it])}" for key in keys[1:])
            panels.setdefault(title, []).append(
                sums[it].share(label, minutes)
                if measure == "extinct"
                else sums[it].line(label, minutes, bounds.of(measure, [it]))
            )
    return [Panel(title, "minutes", keys[0].name, it, None) for title, it in panels.items()]


def _pooled(
    keys: list[Key],
    curves: Iterator[tuple[Run, Array]],
    unit: str,
    minutes: Array,
    measure: str,
    bounds: Bounds,
) -> Iterator[Panel]:
    """A panel for each key, with a line for each of its values or bins, whatever the other keys."""
    groups = [key.levels() if len(key.levels()) <= MAX_LINES else key.bins(BINS[0]) for key in keys]
    places = list(map(_positions, groups))
    units: dict[tuple[int, int], dict[int, _Sums]] = defaultdict(lambda: defaultdict(_Sums))
    for run, curve in curves:
        for panel, place_of in enumerate(places):
            units[panel, place_of[run.setting]][getattr(run, unit)].add(curve)
    for panel, key in enumerate(keys):
        lines = []
        for place, (label, settings) in enumerate(groups[panel].items()):
            together = _Sums()
            for sums in units[panel, place].values():
                together.add(sums.mean())
            lines.append(together.line(label, minutes, bounds.of(measure, settings)))
        yield Panel("", "minutes", key.name, lines, None)


def _curves(
    runs: pl.DataFrame, files: Mapping[Run, Path], measure: str, minutes: Array
) -> Iterator[tuple[Run, Array]]:
    if measure != "extinct":
        yield from ((run, _curve(file, measure, minutes * 60)) for run, file in files.items())
        return
    for *run, time, extinct in runs.select("setting", "replicate", "time", "extinct").rows():
        yield Run(*run), extinct * (minutes >= min(time / 60, minutes[-1])).astype(float)


def _curve(file: Path, measure: str, times: Array) -> Array:
    """A run's measure at these times. It ends with the run, unless the measured had died out."""
    with file.open("rb") as opened:
        wanted = pl.selectors.by_name({"time", "population", measure}, require_all=False)
        history = pl.scan_parquet(opened).select(wanted).collect()
    if measure not in history:  # such as a gene that this setting lacks
        return np.full(len(times), math.nan)
    time = history["time"].to_numpy()
    curve: Array = np.interp(times, time, history[measure].cast(pl.Float64).to_numpy())
    step = times[1] - times[0]
    is_count = measure in COUNTS or measure.startswith("kind_")
    left = history[measure if is_count else "population"][-1]
    return curve[times <= time[-1] + step / 2] if left else curve
