"""What each species of a tree is like: its way of life in words, and its genes in a grid."""

from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Rectangle

from wildkin.engine.codes import NONE, Flow
from wildkin.plot.style import INK
from wildkin.records.food_web import diets
from wildkin.records.gene_ranges import gene_ranges
from wildkin.records.species_history import mean_genes
from wildkin.runtime.words import spaced
from wildkin.simulation.read_only import ReadOnlyWorld, simulation_of

MAX_GENES = 8
_COLUMN, _GAP = 0.06, 0.03  # of the axes' width
_SHADES = LinearSegmentedColormap.from_list("shades", ["#f4f6f2", "#8fb897", "#24532f"])
_DARK = 0.65  # the shade from which a number is white


def ways_of_life(world: ReadOnlyWorld, species: pl.DataFrame) -> list[str]:
    """Such as "grazer, level 2.1, 80% grass", for each of these rows of `species()`."""
    simulation = simulation_of(world)
    meals, things = (
        diets(simulation.engine, simulation.journal.flows),
        simulation.engine.names.things,
    )
    ways = []
    for each, guild, level in species.select("id", "guild", "trophic_level").rows():
        energies: dict[str, float] = {}
        for meal in meals[meals["species"] == each]:
            plant = "actors" if meal["subject"] == NONE else spaced(things[meal["subject"]])
            food = {Flow.CARRION: "carrion", Flow.KILL: "kills"}.get(meal["flow"], plant)
            energies[food] = energies.get(food, 0) + meal["amount"]
        words = [guild, f"level {level:.1f}"] if level else [guild]
        if energies:
            food = max(energies, key=energies.__getitem__)
            words.append(f"{energies[food] / sum(energies.values()):.0%} {food}")
        ways.append(", ".join(words))
    return ways


def draw_genes(axes: Axes, world: ReadOnlyWorld, species: pl.Series) -> None:
    """Make room at the right of the axes for a row of mean genes beside each species.

    The parts of the body come first, and then the genes in which these species differ most.
    """
    engine, ranges = simulation_of(world).engine, gene_ranges(world.scenario)
    means = dict(zip(engine.names.genes, mean_genes(engine, species.to_numpy()).T, strict=True))
    shares = {
        gene: (means[gene] - low) / (high - low)
        for gene, (low, high) in ranges.items()
        if high > low and not np.isnan(means[gene]).all()
    }
    parts = {part for rules in world.scenario.biologies.values() for part in rules.parts}
    genes = sorted(shares, key=lambda it: (it not in parts, -np.nanstd(shares[it])))[:MAX_GENES]
    if not genes:
        return
    left = 1 - _COLUMN * len(genes)
    _squeeze_time(axes, left - _GAP)
    cells: dict[str, Any] = {"transform": axes.get_yaxis_transform()}
    for column, gene in enumerate(genes):
        x = left + _COLUMN * (column + 0.5)
        axes.text(x, 1, spaced(gene), transform=axes.transAxes, rotation=40, fontsize=8.5)
        for row in np.flatnonzero(~np.isnan(means[gene])).tolist():
            share, corner = float(shares[gene][row]), (x - _COLUMN / 2, row - 0.5)
            axes.add_artist(Rectangle(corner, _COLUMN, 1, fc=_SHADES(share), ec="white", **cells))
            mean, ink = means[gene][row], "white" if share > _DARK else INK
            number = f"{mean:.{2 if abs(mean) < 10 else 0}f}"
            axes.text(x, row, number, ha="center", va="center", fontsize=7.5, color=ink, **cells)


def _squeeze_time(axes: Axes, share: float) -> None:
    """Fit the time axis into this share of the axes' width."""
    start, end = axes.get_xlim()
    axes.set_xticks([tick for tick in axes.get_xticks() if start <= tick <= end])
    axes.set_xlim(start, start + (end - start) / share)
    axes.spines["bottom"].set_bounds(start, end)
    axes.xaxis.label.set_x(share / 2)
