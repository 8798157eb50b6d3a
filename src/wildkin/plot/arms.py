"""The arms of an experiment, compared across seeds. Tables have the columns `arm` and `seed`."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from wildkin.plot.style import INK, LOOKS, WIDTH, grid, styled


@styled()
def bands_figure(series: pl.DataFrame, arms: Sequence[str], titles: Mapping[str, str]) -> Figure:
    """A panel for each column in `titles`: each arm's median over time, within its quartiles."""
    figure, panels = panels_figure(titles, inches=2.7)
    for column, axes in panels.items():
        value = pl.col(column).cast(pl.Float64)
        for arm, look in zip(arms, cycle(LOOKS)):
            quartiles = (value.quantile(n / 4, "linear").alias(f"q{n}") for n in (1, 2, 3))
            rows = series.filter(arm=arm).group_by("time").agg(quartiles).sort("time")
            time, low, median, high = rows.to_numpy().T
            axes.fill_between(time / 60, low, high, color=look.colour, alpha=0.16, linewidth=0)
            axes.plot(time / 60, median, color=look.colour, linestyle=look.dashes, label=arm)
        axes.set_xlabel("minutes")
        axes.margins(x=0)
        axes.locator_params("x", nbins=7, steps=[1, 2, 5, 10])
        axes.grid(axis="y")
    key = figure.axes[0].get_lines()
    figure.legend(handles=key, loc="outside upper left", ncols=4, handlelength=3)
    return figure


@styled()
def dots_figure(measures: pl.DataFrame, arms: Sequence[str], titles: Mapping[str, str]) -> Figure:
    """A panel for each column in `titles`: a dot for each run, and a bar at each arm's median."""
    figure, panels = panels_figure(titles, inches=0.7 + 0.45 * len(arms))
    for column, axes in panels.items():
        for row, (arm, look) in enumerate(zip(arms, cycle(LOOKS))):
            values = measures.filter(arm=arm)[column].cast(pl.Float64).drop_nulls().to_numpy()
            heights = row + np.linspace(-0.25, 0.25, len(values) + 2)[1:-1]
            axes.plot(values, heights, look.marker, color=look.colour, markersize=4, alpha=0.65)
            if len(values):
                axes.vlines(np.median(values), row - 0.36, row + 0.36, color=INK, zorder=3)
        axes.set_yticks(range(len(arms)), arms)
        axes.set_ylim(len(arms) - 0.5, -0.5)
        axes.tick_params("y", left=False, labelcolor=INK)
        axes.tick_params(labelleft=list(titles).index(column) % grid(len(titles))[1] == 0)
        axes.locator_params("x", nbins=4)
        axes.grid(axis="x")
    return figure


def panels_figure(titles: Mapping[str, str], inches: float) -> tuple[Figure, dict[str, Axes]]:
    """An empty figure with a titled panel for each key. `inches` is the height of a row."""
    rows, across = grid(len(titles))
    figure = Figure((WIDTH, 0.3 + inches * rows), layout="constrained")
    return figure, {
        column: figure.add_subplot(rows, across, place, title=title)
        for place, (column, title) in enumerate(titles.items(), 1)
    }
