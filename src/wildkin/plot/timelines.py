"""A world's populations and genes over time."""

from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from wildkin.plot.groups import OTHERS, Keys, keys_of, look_of
from wildkin.plot.style import NO_LIFE, WIDTH, Look, add_key, add_note, canvas
from wildkin.plot.trends import band, count_axis, draw_band, draw_line, thinned, time_axis
from wildkin.records.gene_ranges import gene_ranges
from wildkin.records.groups import Group
from wildkin.runtime.errors import WildkinError, suggest
from wildkin.runtime.tables import Array
from wildkin.simulation.read_only import ReadOnlyWorld

INCHES = (WIDTH, 3.6)
MAX_TIMES = 600
MAX_DOTS = 4000
MAX_PERIODS = 40  # in each of which the young are averaged
MIN_YOUNG = 8  # in a period
# The styles of the marks in a gene's figure.
_LIVING: dict[str, Any] = {"ms": 8, "markeredgecolor": "white", "clip_on": False, "zorder": 4}
_BIRTHS: dict[str, Any] = {"markeredgewidth": 0, "rasterized": True, "zorder": 1}


def populations(
    world: ReadOnlyWorld, *, by: Group = "species", ax: Axes | None = None
) -> Figure | None:
    """The number alive in each species, kind or guild."""
    keys = keys_of(world, by)
    times, counts = head_counts(world, by)
    with canvas(ax, INCHES) as (figure, axes):
        unit = time_axis(axes, times[0], times[-1])
        for value, numbers in counts.items():
            shown = pl.Series(np.where(lifetime(numbers), numbers, np.nan)).fill_nan(None)
            draw_line(axes, times / unit, shown, look_of(keys, value))
        count_axis(axes, max((numbers.max() for numbers in counts.values()), default=0))
        axes.set_ylabel("alive")
        add_key(axes, _lines(keys, bool(counts.keys() - keys.keys())), handlelength=3)
        if not counts:
            add_note(axes, NO_LIFE)
    return figure


def lifetime(numbers: Array) -> Array:
    """True from the 0 before a group appears to the 0 after it has gone."""
    return np.convolve(np.pad(numbers, 1), np.ones(3), "valid") > 0


def head_counts(world: ReadOnlyWorld, by: Group) -> tuple[pl.Series, dict[int | str, Array]]:
    """Times up to the present, and the number then in each group that had any."""
    history = world.history().filter(pl.col("time") < world.time)
    if by != "guild":  # the census may be thinner than history
        counted = world.census().group_by("time").agg(counted=pl.len())
        history = history.join(counted, on="time", how="left", maintain_order="left")
        history = history.filter(pl.col("counted").fill_null(0) == pl.col("species"))
    history = thinned(history.lazy(), MAX_TIMES)
    if by == "guild":
        guilds = {f"{guild}s": str(guild) for guild in keys_of(world, by)}
        named = history.select("time", *guilds).rename(guilds)
        past = named.unpivot(index="time", variable_name=by, value_name="population")
    else:
        kinds = world.species().select("kind", species="id")
        past = world.census().join(history, on="time", how="semi").join(kinds, on="species")
    present = world.creatures().group_by(by).len("population").with_columns(time=world.time)
    rows = pl.concat([present, past.select(present.columns)], how="vertical_relaxed")
    times = pl.concat([history["time"], pl.Series([world.time])])
    counts = {}
    for (value,), part in sorted(rows.partition_by(by, as_dict=True).items()):
        counts[value] = np.bincount(
            times.search_sorted(part["time"]), part["population"], len(times)
        )
    return times, counts


def gene(
    world: ReadOnlyWorld, name: str, *, by: Group = "species", ax: Axes | None = None
) -> Figure | None:
    """A gene over time. At the right are the living's mean and standard deviation.

    By species or kind, a dot is a birth and a line is the mean of the young. By guild, a line is
    the mean of the living, in a band of one standard deviation. Both are cut at the gene's range.
    """
    keys = keys_of(world, by)
    if name not in (known := world.scenario.names("genes")):
        raise WildkinError(f"This world has no gene {name!r}. {suggest(str(name), known)}")
    column = f"gene_{name}"
    start = world.history()["time"][0] if by == "guild" else world.complete_from()["births"]
    with canvas(ax, INCHES) as (figure, axes):
        unit = time_axis(axes, start, world.time)
        draw_past = _draw_guilds if by == "guild" else _draw_births
        drawn = draw_past(axes, world, by, keys, column, unit)
        living = world.creatures().drop_nulls(column).group_by(by)
        spreads = living.agg(
            mean=pl.mean(column), sd=pl.std(column, ddof=0), kinds=pl.col("kind").unique()
        )
        for value, mean, sd, kinds in spreads.sort(by).rows():
            low, high = band(mean, sd, gene_ranges(world.scenario, kinds)[name])
            drawn.add(value)
            look, now = look_of(keys, value), world.time / unit
            bar = [[mean - low], [high - mean]]
            axes.errorbar(now, mean, bar, fmt=look.marker, color=look.colour, **_LIVING)
        axes.set_ylabel(name)
        axes.grid(axis="y")
        shown = {value: key for value, key in keys.items() if value in drawn}
        add_key(axes, _lines(shown, len(drawn) > len(shown)), handlelength=3)
    return figure


def _draw_guilds(
    axes: Axes, world: ReadOnlyWorld, by: Group, keys: Keys, column: str, unit: int
) -> set[int | str]:
    history = thinned(world.history().lazy(), MAX_TIMES)
    guilds = {guild for guild in keys if history[f"{guild}_{column}"].count()}
    if not guilds:
        add_note(axes, "No creature with this gene is on record.")
    bounds = gene_ranges(world.scenario)[column.removeprefix("gene_")]
    for guild in sorted(guilds):
        draw_band(axes, history["time"] / unit, history, str(guild), column, bounds)
    return guilds


def _draw_births(
    axes: Axes, world: ReadOnlyWorld, by: Group, keys: Keys, column: str, unit: int
) -> set[int | str]:
    births = world.births().select(by, time=pl.col("time") / unit, value=column).drop_nulls()
    if births.is_empty():
        add_note(axes, "No birth with this gene is on record.")
    share = min(1, MAX_DOTS / max(1, len(births)))
    for (value,), young in sorted(births.partition_by(by, as_dict=True).items()):
        look, dots = look_of(keys, value), young.sample(fraction=share, seed=0)
        size, alpha = (2.5, 0.3) if len(births) > 500 else (5, 0.5)
        x, y = dots["time"], dots["value"]
        axes.plot(x, y, look.marker, color=look.colour, ms=size, alpha=alpha, **_BIRTHS)
        lasted = np.ptp(young["time"].to_numpy()) / (np.ptp(births["time"].to_numpy()) or 1)
        periods = min(round(MAX_PERIODS * lasted), len(young) // MIN_YOUNG)
        period = pl.int_range(pl.len()) * periods // pl.len()
        means = young.group_by(period=period, maintain_order=True).agg(pl.mean("time", "value"))
        if len(means) > 1:
            draw_line(axes, means["time"], means["value"], look)
    return set(births[by].unique())


def _lines(keys: Keys, others: bool) -> list[Line2D]:
    def line(label: str, look: Look) -> Line2D:
        return Line2D([], [], color=look.colour, ls=look.dashes, marker=look.marker, label=label)

    return [line(*key) for key in keys.values()] + [line("others", OTHERS)] * others
