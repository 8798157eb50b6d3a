"""A small picture of a saved world. It reads four tables, and none of the logs."""

import io
import math
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from wildkin.runtime.tables import Array
from wildkin.storage import migration
from wildkin.storage.archive import MANIFEST, Contents, reading

PIXELS = 128  # along the longer side, which is twice as many as are shown
_MAX_MARKS = 100  # of each guild, and of plants
_TABLES = ("terrain", "elevation", "spawners", "creatures")
# As the page draws them, in art/colour.ts, stage/minimap.ts and stage/tokens.ts.
_INK, _PLANT, _GUILDS = "#4a3728", "#3f7a40", ("#fff6dc", "#e8ac45", "#e05a48")


def _png(picture: Image.Image) -> bytes:
    picture.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


BLANK = _png(Image.new("RGBA", (1, 1)))


def thumbnail(path: Path) -> bytes:
    """As a PNG."""
    with reading(path, path) as archive:
        migration.upgrade(contents := Contents(archive))
        terrains = contents.document(MANIFEST)["scenario"]["terrain"]
        names = contents.document(MANIFEST)["names"]["terrain"]
        tiles, elevation, plants, creatures = (contents.take(f"state/{it}") for it in _TABLES)
        colours = np.array([ImageColor.getrgb(terrains[name]["colour"]) for name in names])
        scale = PIXELS / max(tiles.shape)
        picture = _land(colours[tiles], elevation, scale)
        # The fewer there are, the larger, so that a garden shows each one and a herd hides no land.
        radius = float(np.clip(20 / math.sqrt(1 + len(creatures) + len(plants)), 1, 3.5))
        _mark(picture, plants, scale, radius, _PLANT, None)
        for guild, colour in enumerate(_GUILDS):
            members = creatures[creatures["guild"] == guild]
            _mark(picture, members, scale, radius, colour, _INK if radius > 2 else None)
    return _png(picture)


def _land(colours: Array, elevation: Array, scale: float) -> Image.Image:
    """Higher ground is lighter."""
    shaded = colours * (0.85 + 0.2 * elevation[..., None])
    picture = Image.fromarray(shaded.clip(0, 255).astype(np.uint8))
    width, height = (math.ceil(tiles * scale) for tiles in picture.size)
    return picture.resize((width, height), Image.Resampling.BILINEAR)


def _mark(
    picture: Image.Image, rows: Array, scale: float, radius: float, fill: str, outline: str | None
) -> None:
    pen, shown = ImageDraw.Draw(picture), rows[:: 1 + len(rows) // _MAX_MARKS]
    for x, y in zip(shown["x"].tolist(), shown["y"].tolist(), strict=True):
        pen.circle((x * scale, y * scale), radius, fill, outline)
