"""Heightmaps and masks as a scenario holds them: 16-bit PNGs of shares, in data URLs."""

import base64
import io
from functools import lru_cache

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from wildkin.scenario.picture_files import SCALE_CHUNK, Grid, Picture, from_png

EMBEDDED = "data:image/png;base64,"
WHITE = 65535


def resized(values: Grid, width: int, height: int, is_mask: bool) -> Grid:
    """Heights are averaged. A tile is in a mask if any of its pixels is, so thin walls survive."""
    image = Image.fromarray(values.astype(np.float32))
    if is_mask:
        return np.asarray(image.resize((width, height), Image.Resampling.BOX)) > 0
    return np.asarray(image.resize((width, height), Image.Resampling.BILINEAR)).clip(0, 1)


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
    """Shares from 0 to 1. Cached, as a scenario is validated again whenever a setting changes."""
    picture = opened(embedded)
    red, others = picture.channels[..., :1], picture.channels[..., 1:]
    is_clear = picture.opacity is not None and picture.opacity.min() < 1
    if is_clear or (others.any() and (others != red).any()):
        raise ValueError("has colour or transparency. Give it as a file, and not as a data URL.")
    values: Grid = red[..., 0].astype(np.float32) / picture.white
    values.flags.writeable = False
    return values
