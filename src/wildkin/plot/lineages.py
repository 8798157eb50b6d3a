"""Species and their descent."""

from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from wildkin.plot.groups import OTHERS, foremost, keys_of, look_of, species_label
from wildkin.plot.style import NO_LIFE, WIDTH, add_key, add_note, canvas
from wildkin.plot.timelines import INCHES, head_counts, lifetime
from wildkin.plot.traits import draw_genes, ways_of_life
from wildkin.plot.trends import time_axis
from wildkin.runtime.tables import Array
from wildkin.simulation.read_only import ReadOnlyWorld

MAX_BRANCHES = 30


def muller(world: ReadOnlyWorld, *, ax: Axes | None = None) -> Figure | None:
    """Each species' share of the living over time. A new one grows from within its parent."""
    keys = keys_of(world, "species")
    times, counts = head_counts(world, "species")
    parents = world.species()["parent"].to_list()
    numbers = np.zeros((len(parents), len(times)))
    for species, row in counts.items():
        numbers[int(species)] = row
    lows, highs = _nested(numbers / np.maximum(1, numbers.sum(axis=0)), parents)
    with canvas(ax, INCHES) as (figure, axes):
        time = times / time_axis(axes, times[0], times[-1])
        if len(times) == 1:  # one moment has no width
            time, lows, highs = pl.Series(axes.get_xlim()), lows.repeat(2, 1), highs.repeat(2, 1)
        for species in counts:
            colour, band = look_of(keys, species).colour, (lows[int(species)], highs[int(species)])
            span = lifetime(band[1] - band[0])
            axes.fill_between(time, *band, span, facecolor=colour, edgecolor="white", linewidth=0.3)
        axes.set(ylim=(0, 1), ylabel="share of the living")
        axes.yaxis.set_major_formatter("{x:.0%}")
        patches = [Patch(color=key.look.colour, label=key.label) for key in keys.values()]
        others = [Patch(color=OTHERS.colour, label="others")] * bool(counts.keys() - keys.keys())
        add_key(axes, patches + others)
        if not counts:
            add_note(axes, NO_LIFE)
    return figure


def _nested(shares: Array, parents: list[int | None]) -> tuple[Array, Array]:
    """The edges of each species' band, as [species, time]. It spans its descendants' bands too.

    A parent's id is always lower than its daughter's, so painting in that order shows every one.
    """
    clades = shares.copy()
    for species, parent in reversed(list(enumerate(parents))):
        if parent is not None:
            clades[parent] += clades[species]
    lows = np.zeros_like(shares)
    free: dict[int | None, Array] = {None: np.zeros(shares.shape[1])}  # for the next daughter
    for species, parent in enumerate(parents):
        lows[species] = free[parent]
        free[parent] = free[parent] + clades[species]
        free[species] = lows[species] + shares[species] / 2
    return lows, lows + clades


def species_tree(world: ReadOnlyWorld, *, ax: Axes | None = None) -> Figure | None:
    """A line for each species' life, which branches from its parent's, and beside it its traits."""
    keys, everyone = keys_of(world, "species"), world.species()
    shown = _in_tree_order(everyone, set(foremost(everyone, MAX_BRANCHES)["id"]))
    rows = {species: row for row, species in enumerate(shown["id"])}
    with canvas(ax, (WIDTH, 1.5 + 0.4 * max(1, len(rows)))) as (figure, axes):
        unit, ways, labels = time_axis(axes, 0, world.time), ways_of_life(world, shown), []
        for row, each in enumerate(shown.iter_rows(named=True)):
            look, living = look_of(keys, each["id"]), each["extinct"] is None
            start, end = each["appeared"] / unit, (world.time if living else each["extinct"]) / unit
            line: dict[str, Any] = {"color": look.colour, "clip_on": False}
            axes.plot([start, end], [row, row], linewidth=3, solid_capstyle="butt", **line)
            if each["parent"] in rows:
                axes.plot([start, start], [rows[each["parent"]], row], linewidth=1.2, **line)
            if living:
                axes.plot(end, row, look.marker, **line)
                fate = f"{each['population']:,} alive"
            elif (joined := each["merged_into"]) is None:
                axes.plot(end, row, "x", markersize=8, markeredgewidth=2, **line)
                fate = "extinct"
            else:
                axes.plot([end, end], [row, rows.get(joined, row)], ":", **line)
                fate = f"merged into {everyone['name'][joined]}"
            labels.append(f"{species_label(each)}: {fate}\n{ways[row]}")
        axes.set_yticks(range(len(rows)), labels)
        axes.set_ylim(max(1, len(rows)) - 0.4, -0.6)
        axes.tick_params("y", left=False, labelleft=False, labelright=True, pad=10, labelsize=8.5)
        draw_genes(axes, world, shown["id"])
        axes.spines["left"].set_visible(False)
        if len(rows) < len(everyone):
            axes.set_title(f"{len(rows)} of {len(everyone):,} species")
        if not rows:
            add_note(axes, NO_LIFE)
    return figure


def _in_tree_order(species: pl.DataFrame, wanted: set[int]) -> pl.DataFrame:
    """These and their ancestors. The latest daughter is nearest its parent, so no lines cross."""
    parents = species["parent"].to_list()
    paths: dict[int, tuple[int, ...]] = {}
    for each in reversed(range(len(parents))):
        if each in wanted and parents[each] is not None:
            wanted.add(parents[each])
    for each in sorted(wanted):
        paths[each] = (each,) if parents[each] is None else (*paths[parents[each]], -each)
    return species[sorted(paths, key=paths.__getitem__)]
