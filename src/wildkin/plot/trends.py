"""Columns of history against time."""

import math
from collections.abc import Sequence

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from wildkin.plot.style import GUILD_LOOKS, WIDTH, styled

MOST_GENE_POINTS = 120


def thinned(rows: pl.LazyFrame, most: int) -> pl.DataFrame:
    """About `most` evenly spaced rows, with the first and the last among them."""
    length = rows.select(pl.len()).collect().item()
    stride, row = max(1, math.ceil(length / most)), pl.col("row")
    kept = rows.with_row_index("row").filter((row % stride == 0) | (row == length - 1))
    return kept.drop("row").collect(engine="streaming")


@styled()
def populations_figure(history: pl.DataFrame, guilds: Sequence[str]) -> Figure:
    """A panel for each guild, as hunters would vanish on the grazers' scale."""
    figure = Figure((WIDTH, 1.1 + 1.25 * len(guilds)), layout="constrained")
    panels = figure.subplots(len(guilds), sharex=True, squeeze=False)[:, 0]
    time = _time_axis(panels[-1], history)
    for axes, guild in zip(panels, guilds, strict=True):
        counts = history[f"{guild}s"].to_numpy()
        _line(axes, time, history[f"{guild}s"], guild)
        axes.fill_between(time, counts, color=GUILD_LOOKS[guild].colour, alpha=0.1, linewidth=0)
        axes.set(title=f"{guild.capitalize()}s", ylim=(0, max(1, counts.max()) * 1.1))
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter("{x:,.0f}")
        axes.grid(axis="y")
    return figure


@styled()
def gene_figure(history: pl.DataFrame, guilds: Sequence[str], gene: str) -> Figure:
    """Each guild's mean, in a band of one standard deviation, on an axis that fits the bands."""
    history = thinned(history.lazy(), MOST_GENE_POINTS)
    figure = Figure((WIDTH / 3.15, 1.95))
    axes = figure.add_axes((0.16, 0.22, 0.79, 0.74))
    time = _time_axis(axes, history)
    for guild in guilds:
        mean, spread = history[f"{guild}_gene_{gene}"], history[f"{guild}_sd_gene_{gene}"]
        colour = GUILD_LOOKS[guild].colour
        axes.fill_between(time, mean - spread, mean + spread, color=colour, alpha=0.14, linewidth=0)
        _line(axes, time, mean, guild)
    axes.locator_params("y", nbins=4, steps=[1, 2, 5, 10])
    axes.yaxis.set_major_formatter("{x:g}")
    axes.grid(axis="y")
    return figure


@styled()
def key_figure(guilds: Sequence[str]) -> Figure:
    """The key to the guilds' lines, for a group of figures to share."""
    figure = Figure((WIDTH, 0.3))
    looks = {guild: GUILD_LOOKS[guild] for guild in guilds}
    lines = [Line2D([], [], color=k.colour, ls=k.dashes, label=f"{g}s") for g, k in looks.items()]
    figure.legend(handles=lines, loc="center left", ncols=3, handlelength=3, borderaxespad=0)
    return figure


def _time_axis(axes: Axes, history: pl.DataFrame) -> pl.Series:
    """Label the axis in a unit that suits the run, and return the times in that unit."""
    last = history["time"][-1]
    unit, size = (
        ("hours", 3600) if last > 14400 else ("minutes", 60) if last > 120 else ("seconds", 1)
    )
    time = history["time"] / size
    axes.set_xlabel(unit)
    if len(time) > 1:
        axes.set_xlim(time[0], time[-1])
    else:
        axes.set_xticks(time)
    return time


def _line(axes: Axes, time: pl.Series, values: pl.Series, guild: str) -> None:
    look = GUILD_LOOKS[guild]
    marker = look.marker if values.count() == 1 else ""  # one point makes no line
    axes.plot(time, values, color=look.colour, linestyle=look.dashes, marker=marker)
