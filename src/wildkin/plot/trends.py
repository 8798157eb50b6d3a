"""Columns of history against time."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from wildkin.plot.style import GUILD_LOOKS, WIDTH, Look, capitalised, styled
from wildkin.records.gene_ranges import Range
from wildkin.runtime.tables import Array

MAX_GENE_POINTS = 120


def thinned(rows: pl.LazyFrame, most: int) -> pl.DataFrame:
    """About `most` rows at evenly spaced times, with the first and the last among them."""
    time = pl.col("time")
    length, first, last = rows.select(pl.len(), first=time.min(), last=time.max()).collect().row(0)
    if length > most:
        period = ((time - first) / (last - first) * most).floor()
        rows = rows.filter(period.ne_missing(period.shift()))
    return rows.collect(engine="streaming")


@styled()
def populations_figure(history: pl.DataFrame, guilds: Mapping[str, str]) -> Figure:
    """A panel for each guild, by its name, as hunters would vanish on the grazers' scale."""
    figure = Figure((WIDTH, 1.1 + 1.25 * len(guilds)), layout="constrained")
    panels = figure.subplots(len(guilds), sharex=True, squeeze=False)[:, 0]
    time = _times(panels[-1], history)
    for axes, guild in zip(panels, guilds, strict=True):
        counts = history[f"{guild}s"].to_numpy()
        draw_line(axes, time, history[f"{guild}s"], GUILD_LOOKS[guild])
        axes.fill_between(time, counts, color=GUILD_LOOKS[guild].colour, alpha=0.1, linewidth=0)
        axes.set_title(capitalised(guilds[guild]))
        count_axis(axes, counts.max())
    return figure


@styled()
def gene_figure(history: pl.DataFrame, guilds: Sequence[str], gene: str, bounds: Range) -> Figure:
    """Each guild's mean, in a band of one standard deviation, on an axis that fits the bands."""
    history = thinned(history.lazy(), MAX_GENE_POINTS)
    figure = Figure((WIDTH / 3.15, 1.95))
    axes = figure.add_axes((0.16, 0.22, 0.79, 0.74))
    time = _times(axes, history)
    for guild in guilds:
        draw_band(axes, time, history, guild, f"gene_{gene}", bounds)
    axes.locator_params("y", nbins=4, steps=[1, 2, 5, 10])
    axes.yaxis.set_major_formatter("{x:g}")
    axes.grid(axis="y")
    return figure


@styled()
def key_figure(guilds: Mapping[str, str]) -> Figure:
    """The key to the guilds' lines, for a group of figures to share."""
    figure = Figure((WIDTH, 0.3))
    looks = {guild: GUILD_LOOKS[guild] for guild in guilds}
    lines = [Line2D([], [], color=k.colour, ls=k.dashes, label=guilds[g]) for g, k in looks.items()]
    figure.legend(handles=lines, loc="center left", ncols=3, handlelength=3, borderaxespad=0)
    return figure


def time_unit(last: float) -> tuple[str, int]:
    """The name and the seconds of a unit that suits a run."""
    return ("hours", 3600) if last > 14400 else ("minutes", 60) if last > 120 else ("seconds", 1)


def time_axis(axes: Axes, first: float, last: float) -> int:
    """Label and fit the axis, and return the seconds in its unit."""
    name, unit = time_unit(last)
    axes.set_xlabel(name)
    if first < last:
        axes.set_xlim(first / unit, last / unit)
    else:
        axes.set(xlim=(last / unit - 1, last / unit + 1), xticks=[last / unit])
    return unit


def count_axis(axes: Axes, most: float) -> None:
    axes.set_ylim(0, max(1, most) * 1.1)
    axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.grid(axis="y")


def draw_line(axes: Axes, time: pl.Series, values: pl.Series, look: Look) -> None:
    marker = look.marker if values.count() == 1 else ""  # one point makes no line
    axes.plot(time, values, color=look.colour, linestyle=look.dashes, marker=marker)


def band(mean: Array, width: Array, bounds: Range) -> tuple[Array, Array]:
    """Its two edges, cut at the bounds. A mean from before those were set may lie outside them."""
    low, high = np.minimum(bounds[0], mean), np.maximum(bounds[1], mean)
    return np.maximum(mean - width, low), np.minimum(mean + width, high)


def draw_band(
    axes: Axes, time: pl.Series, history: pl.DataFrame, guild: str, column: str, bounds: Range
) -> None:
    """A guild's mean, in a band of one standard deviation."""
    mean, spread = history[f"{guild}_{column}"], history[f"{guild}_sd_{column}"]
    look = GUILD_LOOKS[guild]
    edges = band(mean.to_numpy(), spread.to_numpy(), bounds)
    axes.fill_between(time, *edges, color=look.colour, alpha=0.14, lw=0)
    draw_line(axes, time, mean, look)


def _times(axes: Axes, history: pl.DataFrame) -> pl.Series:
    return history["time"] / time_axis(axes, history["time"][0], history["time"][-1])
