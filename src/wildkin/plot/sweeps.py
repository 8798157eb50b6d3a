"""Means with their confidence intervals, against a varied key or against time."""

import math
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import ScaledTranslation

from wildkin.plot.style import (
    FAINT,
    INK,
    LOOKS,
    WIDTH,
    Look,
    NotebookFigure,
    grid,
    label_of,
    styled,
)
from wildkin.runtime.tables import Array

MAX_LINES = len(LOOKS)
MAX_DOTS = 600  # of a line
MAX_TICKS = 12
_BESIDE = 0.06  # inches
_LETTERS = 28  # of a label


class Line(NamedTuple):
    label: str
    x: Array
    mean: Array
    low: Array
    high: Array
    dots: Array | None  # [dot, x or y]: what the means are of. Without, the interval is a band.


class Panel(NamedTuple):
    title: str
    x_label: str
    legend: str  # what tells the lines apart
    lines: list[Line]
    ticks: list[str] | None  # the names of 0, 1, 2..., if x is not a number


@styled()
def panels_figure(panels: Sequence[Panel], measure: str, marks: Sequence[float] = ()) -> Figure:
    """All on one scale, with an upright at each of `marks`.

    A legend that they share shows once.
    """
    rows, across = grid(len(panels))
    figure = NotebookFigure((WIDTH, 0.5 + 3 * rows), layout="constrained")
    shared = len({panel.legend for panel in panels}) == 1
    for place, panel in enumerate(panels):
        first = figure.axes[0] if place else None
        same_x = first if panel.x_label == panels[0].x_label else None
        axes = figure.add_subplot(rows, across, place + 1, sharex=same_x, sharey=first)
        _draw(axes, panel)
        for mark in marks:
            axes.axvline(mark, color=FAINT, linewidth=0.8, linestyle=":")
        axes.set_ylabel("" if place % across else label_of(measure))
        if panel.legend and not (shared and place):
            axes.legend(
                handles=[line for line in axes.get_lines() if line.get_gid() == "mean"],
                labels=[_short(line.label) for line in panel.lines],
                title=panel.legend,
                alignment="left",
                loc="lower left",
                bbox_to_anchor=(0, 1.02 + 0.09 * len(panel.title.splitlines())),
                ncols=MAX_LINES if len(panels) == 1 else 2,
                borderaxespad=0,
                columnspacing=1.2,
            )
    return figure


def _draw(axes: Axes, panel: Panel) -> None:
    places = np.unique(np.concatenate([line.x for line in panel.lines]))
    gap = min(np.diff(places).min(), np.ptp(places) / 4) if len(places) > 1 else 0
    for number, (line, look) in enumerate(zip(panel.lines, LOOKS, strict=False)):
        if line.dots is None:
            axes.fill_between(line.x, line.low, line.high, color=look.colour, alpha=0.16, lw=0)
            axes.plot(line.x, line.mean, color=look.colour, linestyle=look.dashes, gid="mean")
            axes.margins(x=0)
        else:  # side by side, so that no interval hides another
            aside = gap * 0.35 * (number - (len(panel.lines) - 1) / 2) / len(panel.lines)
            _means(axes, line, line.dots, look, aside, joined=panel.ticks is None)
    if panel.ticks is not None:
        stride = math.ceil(len(panel.ticks) / MAX_TICKS)
        labels = list(map(_short, panel.ticks[::stride]))
        axes.set_xticks(range(0, len(panel.ticks), stride), labels)
        axes.set_xlim(-0.5, len(panel.ticks) - 0.5)
        if sum(map(len, labels)) > _LETTERS:
            axes.tick_params("x", labelrotation=30)
    axes.set_title(panel.title, fontsize="medium", color=INK)
    axes.set_xlabel(panel.x_label)
    axes.grid(axis="y")


def _means(axes: Axes, line: Line, dots: Array, look: Look, aside: float, joined: bool) -> None:
    x, y = dots[:: max(1, math.ceil(len(dots) / MAX_DOTS))].T
    nudge = _BESIDE if np.isin(x, line.x).all() else 0  # or the interval would hide them
    beside = axes.transData + ScaledTranslation(nudge, 0, axes.figure.dpi_scale_trans)
    axes.update_datalim(dots)
    axes.plot(x + aside, y, ".", color=look.colour, alpha=0.4, ms=6, mew=0, transform=beside)
    axes.vlines(line.x + aside, line.low, line.high, color=look.colour, linewidth=1.8)
    dashes = look.dashes if joined else ""
    axes.plot(line.x + aside, line.mean, look.marker, color=look.colour, ls=dashes, gid="mean")


def _short(label: str) -> str:
    return textwrap.fill(label, _LETTERS, max_lines=2, placeholder="…")
