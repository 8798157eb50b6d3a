"""The figures of a run's report, by guild, and the axes and lines that other figures share."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from wildkin.plot.style import GUILD_LOOKS, INK, WIDTH, Look, capitalised, styled
from wildkin.records.gene_ranges import Range
from wildkin.runtime.tables import Array
from wildkin.runtime.words import spaced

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
    """A band's edges, cut at the bounds. A mean from before those were set may lie outside."""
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


@styled()
def shares_figure(amounts: Mapping[str, Mapping[str, float]], names: Mapping[str, str]) -> Figure:
    """A panel of bars for each guild in `amounts`, which is by guild and then by part."""
    parts = list(dict.fromkeys(part for by_part in amounts.values() for part in by_part))
    figure = Figure((WIDTH, 0.5 + 0.3 * len(parts)), layout="constrained")
    panels = figure.subplots(1, len(amounts), sharey=True, squeeze=False)[0]
    for axes, (guild, by_part) in zip(panels, amounts.items(), strict=True):
        values = [by_part.get(part, 0) for part in parts]
        shares = [value / (sum(values) or 1) for value in values]
        bars = axes.barh(range(len(parts)), shares, height=0.68, color=GUILD_LOOKS[guild].colour)
        texts = [_label(value, share) for value, share in zip(values, shares, strict=True)]
        for text in axes.bar_label(bars, texts, padding=4, fontsize=9):
            text.set_in_layout(False)
        axes.set(title=capitalised(names[guild]), xlim=(0, 1.8), xticks=[])
        axes.tick_params(left=False, labelcolor=INK)
        axes.spines["bottom"].set_visible(False)
    panels[0].set_yticks(range(len(parts)), map(spaced, parts))
    panels[0].invert_yaxis()
    return figure


def _label(value: float, share: float) -> str:
    percent = "<1%" if share < 0.005 else f"{share:.0%}"
    return f"{percent} ({value:,.0f})" if value else "none"
