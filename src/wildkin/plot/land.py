"""The map."""

import math
from collections.abc import Mapping

import numpy as np
import polars as pl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LightSource, to_rgb
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from wildkin.core.rows import Array
from wildkin.plot.style import FAINT, GUILD_LOOKS, WIDTH, spaced, styled

MOST_PIXELS = 480  # along the longer side
MOST_MARKS = 4000  # past this, the same share of each guild and of the spawners is shown
LEAST_MARKS = 50  # but never fewer than this, or a rare guild would vanish
_SPAWNER_COLOUR = "#111111"


@styled()
def map_figure(
    terrain: Array,
    elevation: Array,
    colours: Mapping[str, str],
    spawners: pl.DataFrame,
    creatures: pl.DataFrame,
) -> Figure:
    """`terrain` names each tile, as [y, x], and `colours` has a colour for each name."""
    height, width = terrain.shape
    stride = math.ceil(max(height, width) / MOST_PIXELS)
    tiles = terrain[::stride, ::stride]
    present = {name: colour for name, colour in colours.items() if (tiles == name).any()}
    inches = max(min(7.6, 7.3 * height / width + 0.6), 2 + 0.24 * len(present))
    figure = Figure((WIDTH, inches), layout="compressed")
    axes = figure.subplots()
    picture = _relief(tiles, elevation[::stride, ::stride], present)
    axes.imshow(picture, extent=(0, width, height, 0), interpolation="none")
    axes.set(xlabel="tiles", xlim=(0, width), ylim=(height, 0))
    axes.spines[:].set_visible(False)

    crowd = max(1, len(creatures) + len(spawners))
    size, share = float(np.clip(250 / math.sqrt(crowd), 3.2, 10)), MOST_MARKS / crowd
    key: list[Artist] = []
    if len(spawners):
        key.append(_marks(axes, spawners, share, "spawner", "P", size * 0.9, _SPAWNER_COLOUR))
    for guild, look in GUILD_LOOKS.items():
        if len(members := creatures.filter(guild=guild)):
            key.append(_marks(axes, members, share, guild, look.marker, size, look.colour))
    key += [
        Patch(facecolor=_pale(colour), edgecolor=FAINT, linewidth=0.5, label=spaced(name))
        for name, colour in present.items()
    ]
    axes.legend(handles=key, loc="upper left", bbox_to_anchor=(1.01, 1), markerscale=8 / size)
    return figure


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


def _marks(
    axes: Axes, rows: pl.DataFrame, share: float, name: str, marker: str, size: float, colour: str
) -> Line2D:
    shown = rows.select("x", "y")
    label = f"{name}s: {len(rows):,}"
    if (most := max(LEAST_MARKS, round(share * len(rows)))) < len(rows):
        shown, label = shown.sample(most, seed=0), f"{label}\n({most:,} shown)"
    [marks] = axes.plot(
        shown["x"],
        shown["y"],
        linestyle="none",
        marker=marker,
        markersize=size * (1.3 if marker == "^" else 1),  # a triangle covers less
        color=colour,
        markeredgecolor="white",
        markeredgewidth=size / 9,
        label=label,
        rasterized=True,
    )
    return marks
