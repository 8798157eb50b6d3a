"""Heightmaps and masks as a scenario holds them: 16-bit PNGs of shares, in data URLs."""

import base64
import io
import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from wildkin.scenario.picture_files import SCALE_CHUNK, Grid, Picture, from_png
from wildkin.scenario.problems import SettingError

EMBEDDED = "data:image/png;base64,"
WHITE = 65535


def resized(values: Grid, width: int, height: int, is_mask: bool) -> Grid:
    """Heights are averaged. A tile is in a mask if any of its pixels is, so thin walls survive."""
    narrow = _resampled(np.ascontiguousarray(values.T, np.float32), width, is_mask)
    small = _resampled(np.ascontiguousarray(narrow.T), height, is_mask)
    return small > 0 if is_mask else small.clip(0, 1)


def _resampled(rows: Grid, count: int, is_box: bool) -> Grid:
    """`count` rows, each a weighted mean of those round it: evenly, or falling off with distance.

    These are Pillow's box and bilinear filters, whose rounding varies with its release and build.
    """
    scale, result = len(rows) / count, np.empty((count, rows.shape[1]), np.float32)
    span = max(1.0, scale)
    reach = span / 2 if is_box else span
    for index in range(count):
        centre = (index + 0.5) * scale
        start, stop = max(0, int(centre - reach + 0.5)), min(len(rows), int(centre + reach + 0.5))
        offsets = (np.arange(start, stop) - centre + 0.5) * (1 / span)
        weights = (offsets > -0.5) & (offsets <= 0.5) if is_box else (1 - abs(offsets)).clip(0)
        shares = weights / (weights.cumsum()[-1] or 1)
        result[index] = (rows[start:stop] * shares[:, None]).sum(axis=0)
    return result


def embed(shares: Grid, scale: str = "") -> str:
    file, chunks = io.BytesIO(), PngInfo()
    if scale:
        chunks.add_text(SCALE_CHUNK, scale)
    image = Image.fromarray(np.rint(shares * WHITE).astype(np.uint16))
    image.save(file, "PNG", compress_level=3, pnginfo=chunks)
    return EMBEDDED + base64.b64encode(file.getvalue()).decode()


def png_of(embedded: str) -> bytes:
    return base64.b64decode(embedded.removeprefix(EMBEDDED))


def opened(embedded: str) -> Picture:
    if not embedded.startswith(EMBEDDED):
        raise ValueError("names a file, which only wildkin.load_scenario and World read.")
    return from_png(png_of(embedded))


@lru_cache(maxsize=2)
def extract(embedded: str) -> Grid:
    """Return shares from 0 to 1. Cached, as every change of a setting validates them again."""
    picture = opened(embedded)
    red, others = picture.channels[..., :1], picture.channels[..., 1:]
    is_clear = picture.opacity is not None and picture.opacity.min() < 1
    if is_clear or (others.any() and (others != red).any()):
        raise ValueError("has colour or transparency. Give it as a file, and not as a data URL.")
    values: Grid = red[..., 0].astype(np.float32) / picture.white
    values.flags.writeable = False
    return values


class Scale(NamedTuple):
    """The link from stored elevations back to the values that the heightmap was given in."""

    low: float  # at elevation 0
    high: float  # at elevation 1
    white: float
    least: float  # of the values, before they were clipped
    most: float

    def __str__(self) -> str:
        return " ".join(repr(float(number)) for number in self)


def scale_of(picture: Picture) -> Scale:
    """Return the scale of a picture that holds elevations."""
    if not picture.scale:
        shades = picture.channels[..., 0]
        return Scale(0, picture.white, picture.white, float(shades.min()), float(shades.max()))
    try:
        scale = Scale(*map(float, picture.scale.split()))
    except (TypeError, ValueError):
        scale = None
    if not (scale and 0 < scale.high - scale.low < math.inf and 1 <= scale.white < math.inf):
        raise fault("heightmap", picture, "has a damaged note of its scale. Export it again.")
    return scale


def stretching(scale: Scale) -> str:
    """Return the settings that spread these heights over all elevations."""
    low, high = scale.least, scale.most
    if low == high:
        low, high = low - max(1, abs(low)), high + max(1, abs(low))
    if low >= 0 and high <= 1:
        low, high = low / scale.white, high / scale.white
    decimals = 5 - math.floor(math.log10(high - low))
    low, high = round(low, decimals) + 0.0, round(high, decimals)
    settings = f"map.heightmap_range = [{low:.15g}, {high:.15g}]"
    if low < 0 < high and scale.least < 0 < scale.most:
        settings += f" (map.sea_level = {low / (low - high):.4g} then puts the sea at 0)"
    return settings


def fault(name: str, picture: Picture, problem: str) -> SettingError:
    return SettingError(("map", name), f"{picture.path} {problem}".lstrip())
