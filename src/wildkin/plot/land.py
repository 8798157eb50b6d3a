"""The map."""

import math
from collections.abc import Mapping
from itertools import cycle
from typing import NamedTuple, Self

import numpy as np
import polars as pl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LightSource, to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from wildkin.plot.groups import OTHERS, Key, Keys, keys_of
from wildkin.plot.style import FAINT, WIDTH, Look, add_key, canvas
from wildkin.records.groups import Group
from wildkin.runtime.tables import Array
from wildkin.runtime.words import spaced
from wildkin.simulation.read_only import ReadOnlyWorld

MAX_PIXELS = 480  # along the longer side
MAX_MARKS = 4000  # past this, the same share of each group and of the spawners is shown
MIN_MARKS = 50  # but never fewer than this, or a rare group would vanish
MAX_LETTERS = 60  # of a scenario's name
_SPAWNERS = Key("spawners", Look("#111111", "P", ""))
_PLANT_COLOURS = ("#e4eeb0", "#f0b4cf", "#e3b878", "#74ad8c", "#b7a8e0", "#8fd6d6", "#d9a49a")
_STRIPE_WIDTH, _STRIPE_PERIOD = 4, 6  # pixels


class Ground(NamedTuple):
    picture: Array
    colours: Mapping[str, str]  # of the terrains and plants that are in it
    extent: tuple[float, float, float, float]  # left, right, bottom, top
    unit: str

    @classmethod
    def of(cls, world: ReadOnlyWorld, with_plants: bool = False) -> Self:
        size = world.scenario.map
        stride = math.ceil(max(size.height, size.width) / MAX_PIXELS)
        tiles, elevation = (
            each[::stride, ::stride] for each in (world.terrain(), world.elevation())
        )
        terrains = world.scenario.terrain.items()
        colours = {name: tile.colour for name, tile in terrains if (tiles == name).any()}
        picture = _relief(tiles, elevation, colours)
        if with_plants and world.scenario.plants:
            picture, plants = _striped_with_plants(picture, world, stride)
            colours |= plants
        picture = np.round(255 * picture).astype(np.uint8)
        left, top, right, bottom = size.bounds
        unit = "tiles" if size.is_in_tiles else f"units, {size.scale:g} to a tile"
        return cls(picture, colours, (left, right, bottom, top), unit)

    @property
    def aspect(self) -> float:
        """Its height over its width."""
        left, right, bottom, top = self.extent
        return (bottom - top) / (right - left)


class Crowd(NamedTuple):
    """Samples of the creatures and the spawners: x, y, and `among`, the size of the whole group."""

    creatures: pl.DataFrame  # with each one's `group`
    spawners: pl.DataFrame
    total: int

    @classmethod
    def of(cls, world: ReadOnlyWorld, by: Group) -> Self:
        creatures = world.creatures().select("id", "x", "y", group=by)
        spawners = world.spawners().with_row_index("id").with_columns(group=0)
        total = max(1, len(creatures) + len(spawners))
        least = min(MIN_MARKS, MAX_MARKS // max(1, creatures["group"].n_unique()))
        most = (pl.len() * (MAX_MARKS / total)).round().clip(least)
        # By a hash of the id, so that an animation follows the same creatures from frame to frame.
        kept = (pl.col("id").hash().rank("ordinal") <= most).over("group")

        def sample(rows: pl.DataFrame) -> pl.DataFrame:
            return rows.with_columns(among=pl.len().over("group")).filter(kept)

        return cls(sample(creatures), sample(spawners), total)


def map(world: ReadOnlyWorld, *, by: Group = "species", ax: Axes | None = None) -> Figure | None:
    """The land, its plants and its spawners, with the living marked by species, kind or guild."""
    keys = keys_of(world, by)
    ground = Ground.of(world, with_plants=True)
    tall = max(min(7.6, 7.3 * ground.aspect + 0.8), 1.2 + 0.3 * (len(ground.colours) + len(keys)))
    with canvas(ax, (WIDTH, tall)) as (figure, axes):
        draw_map(axes, ground, Crowd.of(world, by), keys)
        add_title(axes, world.scenario.name, world.time)
    return figure


def add_title(axes: Axes, name: str, time: float) -> None:
    minutes, seconds = divmod(int(time), 60)
    short = name if len(name) <= MAX_LETTERS else f"{name[:MAX_LETTERS]}…"
    axes.set_title(f"{short} at {minutes:,}:{seconds:02}", parse_math=False)


def draw_map(axes: Axes, ground: Ground, crowd: Crowd, keys: Keys, every_key: bool = False) -> None:
    """With `every_key`, the key also has the groups that have no members just now."""
    axes.imshow(ground.picture, extent=ground.extent, interpolation="none")
    axes.set(xlabel=ground.unit, xlim=ground.extent[:2], ylim=ground.extent[2:])
    axes.spines[:].set_visible(False)
    axes.apply_aspect()
    inches = math.sqrt(axes.bbox.width * axes.bbox.height) / axes.figure.dpi
    size = float(np.clip(40 * inches / math.sqrt(crowd.total), 3.2, 10))
    entries: list[Artist] = []
    if len(crowd.spawners):
        entries.append(_marks(axes, crowd.spawners, _SPAWNERS, size * 0.9))
    if len(rest := crowd.creatures.filter(~pl.col("group").is_in(list(keys)))):
        entries.append(_marks(axes, rest, Key("others", OTHERS), size))
    for value, key in keys.items():
        if len(members := crowd.creatures.filter(group=value)) or every_key:
            entries.append(_marks(axes, members, key, size))
    entries += [
        Patch(facecolor=_pale(colour), edgecolor=FAINT, linewidth=0.5, label=spaced(name))
        for name, colour in ground.colours.items()
    ]
    add_key(axes, entries, markerscale=8 / size)


def _pale(colour: str) -> tuple[float, float, float]:
    """Mixed with white, so that the creatures stand out."""
    red, green, blue = (0.22 + 0.78 * part for part in to_rgb(colour))
    return red, green, blue


def _relief(tiles: Array, elevation: Array, colours: Mapping[str, str]) -> Array:
    """The tiles' colours, lit from the north-west. Water lies flat."""
    picture = np.zeros((*tiles.shape, 3))
    for name, colour in colours.items():
        picture[tiles == name] = _pale(colour)
    if min(tiles.shape) < 2:  # too thin to have a slope
        return picture
    light = LightSource(azdeg=315, altdeg=45).hillshade(elevation, vert_exag=8)
    shade = np.where(tiles == "water", 1, 0.78 + 0.3 * light)
    return np.clip(picture * shade[..., None], 0, 1)


def _striped_with_plants(
    picture: Array, world: ReadOnlyWorld, stride: int
) -> tuple[Array, dict[str, str]]:
    """Return an enlarged picture, and the stripes' colours. The terrain shows between them."""
    zoom = max(1, MAX_PIXELS // max(picture.shape[:2]))
    plants, size, colours = world.plants(), world.scenario.map, {}
    picture = picture.repeat(zoom, axis=0).repeat(zoom, axis=1)
    stripes = np.indices(picture.shape[:2]).sum(axis=0) % _STRIPE_PERIOD < _STRIPE_WIDTH
    foods = dict.fromkeys(it.food for it in world.scenario.plants.values())
    for food, colour in zip(foods, cycle(_PLANT_COLOURS)):
        x, y = size.to_tiles(*plants.filter(food=food).select("x", "y").to_numpy().T)
        grows = np.zeros((size.height, size.width), bool)
        grows[y.astype(int), x.astype(int)] = True
        if grows.any():
            grows = grows[::stride, ::stride].repeat(zoom, axis=0).repeat(zoom, axis=1)
            picture[grows & stripes] = _pale(colour)
            colours[f"{food} (stripes)"] = colour
    return picture, colours


def _marks(axes: Axes, shown: pl.DataFrame, key: Key, size: float) -> Line2D:
    number = shown.unique("group")["among"].sum()
    sampled = f"\n({len(shown):,} shown)" if len(shown) < number else ""
    [marks] = axes.plot(
        shown["x"],
        shown["y"],
        linestyle="none",
        marker=key.look.marker,
        markersize=size * (1.3 if key.look.marker in "^v<>" else 1),  # a triangle covers less
        color=key.look.colour,
        markeredgecolor="white",
        markeredgewidth=size / 9,
        label=f"{key.label}: {number:,}{sampled}",
        rasterized=True,
    )
    return marks
