"""The food web."""

import math
from typing import NamedTuple

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Patch

from wildkin.plot.groups import foremost, keys_of, look_of
from wildkin.plot.style import WIDTH, add_key, add_note, canvas
from wildkin.records.food_web import LATELY, diets, trophic_levels
from wildkin.runtime.words import spaced
from wildkin.simulation.read_only import ReadOnlyWorld, simulation_of

MAX_SPECIES = 12
LEAST_SHARE = 0.05  # of a species' intake, for an arrow
_TOP_LEVEL = 6  # above it are only cannibals that are about to starve
_THICKEST, _THINNEST = 13, 0.9  # points
_LARGEST, _SMALLEST = 30, 11  # points across a mark
_ACROSS, _A_LEVEL, _CLEARANCE = 8.5, 1.5, 0.3  # inches
_BENDS = (0, 0.1, -0.1, 0.2, -0.2)
_SOURCES = {
    "plant": Patch(color="#6fae6a", label="plants"),
    "carrion": Patch(color="#a58d6f", label="carrion"),
    "kill": Patch(color="#d4574e", label="kills"),
}


class Node(NamedTuple):
    x: float
    level: float
    size: float = _SMALLEST


Nodes = dict[int | str, Node]  # by a species' id, or a food's name


def food_web(
    world: ReadOnlyWorld, *, minutes: float = LATELY, ax: Axes | None = None
) -> Figure | None:
    """Who ate what lately: each species at its trophic level, and arrows as thick as the energy."""
    keys, meals = keys_of(world, "species"), world.food_web(minutes)
    simulation, everyone = simulation_of(world), world.species()
    levels = trophic_levels(
        diets(simulation.engine, simulation.journal.flows, minutes), len(everyone)
    )
    everyone = everyone.with_columns(level=pl.Series(levels).fill_nan(2).clip(2, _TOP_LEVEL))
    involved = {*meals["species"], *meals.filter(source="kill")["prey"]}
    shown = foremost(everyone.filter(pl.col("id").is_in(involved)), MAX_SPECIES)
    links = _links(meals, shown["id"].to_list())
    foods = links.filter(pl.col("source") != "kill").unique("food", maintain_order=True)
    nodes = _laid_out(foods["food"].to_list(), shown, links)
    top = max((node.level for node in nodes.values()), default=1)
    with canvas(ax, (WIDTH, 1.6 + _A_LEVEL * min(3, top - 1))) as (figure, axes):
        for food, source in foods.select("food", "source").rows():
            axes.plot(*nodes[food][:2], "s", color=_SOURCES[source].get_facecolor(), ms=_SMALLEST)
            _label(axes, spaced(food), nodes[food], above=False)
        for row in shown.iter_rows(named=True):
            node, colour = nodes[row["id"]], look_of(keys, row["id"]).colour
            axes.plot(*node[:2], "o", color=colour, ms=node.size, markeredgecolor="white")
            gone = "extinct" if row["merged_into"] is None else "merged"
            count = f"{row['population']:,}" if row["population"] else gone
            kind = [spaced(row["kind"])] * (everyone["kind"].n_unique() > 1)
            _label(axes, "\n".join([spaced(row["name"]), *kind, count]), node, above=True)
        _draw_links(axes, links, nodes)
        axes.set(xlim=(0, 1), ylim=(0.7, top + 0.6), xticks=[], ylabel="trophic level")
        axes.set_yticks(range(1, math.floor(top + 0.6) + 1))
        axes.grid(axis="y")
        axes.spines["bottom"].set_visible(False)
        add_key(axes, [it for name, it in _SOURCES.items() if name in links["source"]])
        if len(shown) < len(involved):
            axes.set_title(f"{len(shown)} of {len(involved):,} species")
        if not nodes:
            add_note(axes, "Nothing has eaten lately.")
    return figure


def _links(meals: pl.DataFrame, shown: list[int]) -> pl.DataFrame:
    """Return a row for each arrow, the thickest first. All carrion is one food."""
    source, energy = pl.col("source"), pl.col("energy")
    joined = meals.with_columns(
        food=pl.when(source == "plant").then(pl.col("food").fill_null("actors")).otherwise(source),
        prey=pl.when(source == "kill").then("prey"),
    )
    links = joined.group_by("species", "source", "food", "prey", maintain_order=True).sum()
    links = links.with_columns(share=energy / energy.sum().over("species"))
    return links.filter(
        pl.col("share") >= LEAST_SHARE,
        pl.col("species").is_in(shown),
        pl.col("prey").is_in(shown).fill_null(True),
    ).sort("energy", descending=True, maintain_order=True)


def _laid_out(foods: list[str], species: pl.DataFrame, links: pl.DataFrame) -> Nodes:
    """Each species has a column of its own, so no labels meet, and stands near its food."""
    foods = sorted(foods, key=lambda food: food == "carrion")
    nodes: Nodes = {food: Node((n + 0.5) / len(foods), 1) for n, food in enumerate(foods)}
    most = max([1, *species["population"]])
    for row in species.sort("level", maintain_order=True).iter_rows(named=True):
        meals = links.filter(species=row["id"]).select("food", "prey", "energy").rows()
        eaten = [(nodes.get(food if prey is None else prey), it) for food, prey, it in meals]
        known = [(node.x, energy) for node, energy in eaten if node]
        x = sum(x * it for x, it in known) / sum(it for _, it in known) if known else 0.5
        size = max(_SMALLEST, _LARGEST * math.sqrt(row["population"] / most))
        nodes[row["id"]] = Node(x, row["level"], size)
    for column, each in enumerate(sorted(species["id"], key=lambda each: nodes[each].x)):
        nodes[each] = nodes[each]._replace(x=(column + 0.5) / len(species))
    return nodes


def _label(axes: Axes, words: str, node: Node, above: bool) -> None:
    axes.annotate(
        words,
        node[:2],
        (0, (node.size / 2 + 3) * (1 if above else -1)),
        textcoords="offset points",
        ha="center",
        va="bottom" if above else "top",
        fontsize=8.5,
        bbox={"boxstyle": "round,pad=0.15", "color": "white", "alpha": 0.8, "linewidth": 0},
    )


def _draw_links(axes: Axes, links: pl.DataFrame, nodes: Nodes) -> None:
    for link in links.iter_rows(named=True):
        start = nodes[link["food"] if link["prey"] is None else link["prey"]]
        end, colour = nodes[link["species"]], _SOURCES[link["source"]].get_facecolor()
        width = max(_THINNEST, _THICKEST * link["energy"] / links["energy"][0])
        if link["prey"] == link["species"]:
            ring = end.size + 3 + width
            axes.plot(*end[:2], "o", color=colour, fillstyle="none", ms=ring, mew=width, zorder=1.5)
            continue
        shape = f"tail_width={width},head_width={1.3 * width + 5},head_length={0.6 * width + 6}"
        arrow = FancyArrowPatch(
            start[:2],
            end[:2],
            arrowstyle=f"simple,{shape}",
            connectionstyle=f"arc3,rad={_bend(start, end, nodes)}",
            shrinkA=start.size / 2 + 2,
            shrinkB=end.size / 2 + 2,
            color=colour,
            linewidth=0,
            alpha=min(0.9, 0.3 + 2 * link["share"]),  # so a thin arrow that matters still shows
        )
        axes.add_patch(arrow)


def _bend(start: Node, end: Node, nodes: Nodes) -> float:
    """Return the least bend that keeps an arrow from seeming to touch a mark on its way."""
    places = {node: complex(node.x * _ACROSS, node.level * _A_LEVEL) for node in nodes.values()}
    first, last = places.pop(start), places.pop(end)
    others, along = np.array([*places.values()]), np.linspace(0, 1, 50)[:, None]

    def clearance(bend: float) -> float:
        arc = first + (last - first) * (along - 2j * bend * along * (1 - along))
        return float(abs(arc - others).min(initial=_CLEARANCE))

    return max(_BENDS, key=clearance)
