"""Columns of history: over time, and one against another."""

from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from wildkin.plot.style import (
    FAINT,
    INK,
    LOOKS,
    WIDTH,
    NotebookFigure,
    add_key,
    canvas,
    grid,
    label_of,
    styled,
)
from wildkin.plot.trends import count_axis, draw_line, thinned, time_axis
from wildkin.records.species_history import with_kinds
from wildkin.runtime.errors import WildkinError, suggest
from wildkin.simulation.read_only import ReadOnlyWorld

MAX_POINTS = 2000
MAX_KINDS = 12
_ARROWS = 6  # along a path


def series(world: ReadOnlyWorld, *columns: str, ax: Axes | None = None) -> Figure | None:
    """Columns of history over time, such as those you have logged. `kind_NAME` counts a kind."""
    if not 0 < len(columns) <= len(LOOKS):
        raise WildkinError(f"Name from 1 to {len(LOOKS)} columns of history, such as 'grazers'.")
    history = history_of(world)
    require_columns(history.columns, columns)
    with canvas(ax, (WIDTH, 3.6)) as (figure, axes):
        draw_series(axes, history, columns)
    return figure


def phase(
    world: ReadOnlyWorld, x: str | None = None, y: str | None = None, *, ax: Axes | None = None
) -> Figure | None:
    """The path of one column of history against another. `kind_NAME` counts a kind.

    By default, hunters against grazers, or else the two commonest kinds.
    """
    history = history_of(world)
    x, y = chosen_axes([history], x, y)
    with canvas(ax, (6, 4.5)) as (figure, axes):
        _draw_paths(axes, [history], x, y)
        axes.set(xlabel=_label(x), ylabel=_label(y))
        add_key(axes, _ends())
    return figure


def history_of(world: ReadOnlyWorld) -> pl.DataFrame:
    history = thinned(world.history().lazy(), MAX_POINTS)
    return with_kinds(history, world.census(), world.species(), world.scenario.kinds)


def require_columns(known: Sequence[str], columns: Sequence[str]) -> None:
    for name in columns:
        if name not in known:
            raise WildkinError(f"{name!r} is not a column of history. {suggest(str(name), known)}")


def commonest_kinds(histories: Sequence[pl.DataFrame]) -> list[str]:
    """The columns of the kinds that have had members."""
    rows = pl.concat([it.select("time", "^kind_.*$") for it in histories], how="diagonal_relaxed")
    totals = {it.name: it.sum() for it in rows.drop("time") if it.sum()}
    return sorted(totals, key=lambda name: -totals[name])


def usual_axes(histories: Sequence[pl.DataFrame]) -> tuple[str, str] | None:
    """A stray mutant hunter doesn't make a cycle of predators and prey."""
    if all(any((it[guild] > 1).any() for it in histories) for guild in ("grazers", "hunters")):
        return "grazers", "hunters"
    kinds = commonest_kinds(histories)
    return (kinds[0], kinds[1]) if len(kinds) > 1 else None


def chosen_axes(histories: Sequence[pl.DataFrame], x: str | None, y: str | None) -> tuple[str, str]:
    if x is None and y is None and (usual := usual_axes(histories)):
        return usual
    if x is None or y is None:
        raise WildkinError("Name two columns of history as x and y, such as 'grazers', 'eggs'.")
    require_columns(list(dict.fromkeys(name for it in histories for name in it.columns)), (x, y))
    return x, y


def draw_series(axes: Axes, history: pl.DataFrame, columns: Sequence[str]) -> None:
    time = history["time"] / time_axis(axes, history["time"][0], history["time"][-1])
    for name, look in zip(columns, LOOKS, strict=False):
        draw_line(axes, time, history[name], look)
        axes.lines[-1].set_label(_label(name))
    axes.grid(axis="y")
    if len(columns) > 1:
        add_key(axes, axes.lines[-len(columns) :], handlelength=3)
    else:
        axes.set_ylabel(_label(columns[0]))


@styled()
def kinds_figure(history: pl.DataFrame) -> Figure:
    """A panel for each kind, as the rare would vanish on the scale of the common."""
    kinds = commonest_kinds([history])[:MAX_KINDS]
    rows, across = grid(len(kinds))
    figure = Figure((WIDTH, 0.3 + 2 * rows), layout="constrained")
    for place, name in enumerate(kinds):
        axes = figure.add_subplot(rows, across, place + 1)
        draw_series(axes, history, [name])
        count_axis(axes, history.select(pl.max(name)).item())
        axes.set(title=_label(name), ylabel="" if place % across else "alive")
    return figure


@styled()
def logs_figure(history: pl.DataFrame, logs: Sequence[Sequence[str]]) -> Figure:
    """A panel for each of a user's logs, with a line for each of its columns."""
    logs = logs[:MAX_KINDS]
    figure = Figure((WIDTH, 0.3 + 2 * len(logs)), layout="constrained")
    for place, columns in enumerate(logs):
        axes = figure.add_subplot(len(logs), 1, place + 1)
        draw_series(axes, history, columns[: len(LOOKS) if len(columns) > 2 else 1])
        axes.set(title=_label(columns[0]), ylabel="")
    return figure


@styled()
def phases_figure(panels: Mapping[str, Sequence[pl.DataFrame]], x: str, y: str) -> Figure:
    """A panel for each title, all on one scale, with a path for each history."""
    rows, across = grid(len(panels))
    figure = NotebookFigure((WIDTH, 0.6 + (4 if across == 1 else 3) * rows), layout="constrained")
    for place, (title, histories) in enumerate(panels.items()):
        first = figure.axes[0] if place else None
        axes = figure.add_subplot(rows, across, place + 1, sharex=first, sharey=first)
        _draw_paths(axes, [it for it in histories if x in it and y in it], x, y)
        axes.set_title(title, fontsize="medium", color=INK)
        axes.set(xlabel=_label(x), ylabel="" if place % across else _label(y))
    figure.legend(handles=_ends(), loc="outside lower left", ncols=2)
    return figure


def _draw_paths(axes: Axes, histories: Sequence[pl.DataFrame], x: str, y: str) -> None:
    for history, look in zip(histories, LOOKS, strict=False):
        points = history.select(x=x, y=y).drop_nulls().to_numpy().astype(float)
        if not len(points):
            continue
        axes.plot(*points.T, color=look.colour, linewidth=1, alpha=0.8)
        axes.plot(*points[0], "o", color=look.colour, markerfacecolor="white", zorder=4)
        axes.plot(*points[-1], "s", color=look.colour, zorder=4)
        moves = np.flatnonzero(np.diff(points, axis=0).any(axis=1))
        arrow = {"arrowstyle": "-|>", "color": look.colour, "lw": 0, "shrinkA": 0, "shrinkB": 0}
        for at in moves[len(moves) // (2 * _ARROWS) :: max(1, len(moves) // _ARROWS)]:
            middle = tuple(points[at : at + 2].mean(axis=0))
            axes.annotate("", middle, tuple(points[at]), arrowprops=arrow, size=15)
    axes.grid(True)


def _ends() -> list[Line2D]:
    return [
        Line2D([], [], ls="", marker="o", color=FAINT, markerfacecolor="white", label="start"),
        Line2D([], [], ls="", marker="s", color=FAINT, label="end"),
    ]


def _label(column: str) -> str:
    return label_of(column.removeprefix("kind_"))
