"""Heightmaps and masks as grids of numbers: from PNG or NumPy, and as text in a scenario.

A fault is a ValueError, worded to follow the name of the setting or the file.
"""

import base64
import io
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngImageFile

MOST_PIXELS = 8193  # a side
MOST_BYTES = 600_000_000
EMBEDDED = "data:image/png;base64,"
_WHITE = 65535
# Pillow keeps only the high byte of 16-bit colour. Read in these layouts, it gives the low one.
_LOW_BYTES = {"RGB;16B": "RGB;16L", "RGBA;16B": "RGBA;16L", "LA;16B": "RGBA"}

Grid = NDArray[Any]


def read(path: Path) -> Grid:
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"is over {MOST_BYTES:,} bytes, which is the limit. Shrink it.")
    if path.suffix.lower() != ".npy":
        return _from_png(path.read_bytes())
    try:
        values = np.lib.format.open_memmap(path, "r")
    except ValueError:
        raise ValueError("is not a whole .npy file of numbers. Write it with np.save.") from None
    return grid(values)


def grid(values: Any) -> Grid:
    """A user's array, checked. Unsigned 8- and 16-bit numbers become shares of their range."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError("has the wrong shape: its rows are not all of one length.") from None
    if array.dtype.kind not in "biuf" or not array.ndim:
        raise ValueError("must be the path of a PNG or .npy file, or an array of numbers.")
    if array.ndim != 2:
        raise ValueError(f"has the wrong shape, {array.shape}. It must be 2-D, as [y, x].")
    _check_size(*array.shape[::-1])
    if len(unknown := np.flatnonzero(np.ma.getmaskarray(values) | ~np.isfinite(array))):
        row, column = divmod(int(unknown[0]), array.shape[1])
        raise ValueError(
            f"has NaN or infinity in {len(unknown):,} of its values, first at row {row}, "
            f"column {column}. Fill them in, as with np.nan_to_num."
        )
    is_picture = array.dtype.kind == "u" and array.itemsize <= 2
    return array.astype(np.float32) / (np.iinfo(array.dtype).max if is_picture else 1)


def _check_size(width: int, height: int) -> None:
    if not (0 < width <= MOST_PIXELS and 0 < height <= MOST_PIXELS):
        raise ValueError(f"is {width:,} by {height:,}. Each side must be 1 to {MOST_PIXELS:,}.")


def _from_png(content: bytes) -> Grid:
    try:
        image = PngImageFile(io.BytesIO(content))
        _check_size(*image.size)
        pixels = _pixels(image, content)
    except (OSError, SyntaxError):
        raise ValueError("is not a PNG, or is cut short. Export it as a greyscale PNG.") from None
    if pixels.ndim == 2:
        return grid(pixels)
    if (pixels[..., 3:] != np.iinfo(pixels.dtype).max).any():
        raise ValueError("has transparent pixels. Flatten it onto a black background.")
    red, others = pixels[..., 0], pixels[..., 1:3]
    # Game engines export a texture of one channel as red.
    if others.any() and (others != red[..., None]).any():
        raise ValueError("is in colour, which has no one reading. Export it as greyscale.")
    return grid(red)


def _pixels(image: Any, content: bytes) -> Grid:
    """[y, x] if it is 16-bit grey, and otherwise [y, x, red, green, blue and perhaps alpha]."""
    if image.mode == "I;16":
        return np.asarray(image)
    if not image.tile:
        raise SyntaxError
    if (layout := image.tile[0].args) not in _LOW_BYTES:
        return np.asarray(image.convert("RGBA"))
    again: Any = PngImageFile(io.BytesIO(content))
    again.tile = [again.tile[0]._replace(args=_LOW_BYTES[layout])]
    low = np.asarray(again)[..., [1, 1, 1, 3] if layout == "LA;16B" else slice(None)]
    return np.asarray(np.asarray(image).astype(np.uint16) << 8 | low)


def resized(values: Grid, width: int, height: int, is_mask: bool) -> Grid:
    """Heights are averaged. A tile is in a mask if any of its pixels is, so thin walls survive."""
    image = Image.fromarray(values.astype(np.float32))
    if is_mask:
        return np.asarray(image.resize((width, height), Image.Resampling.BOX)) > 0
    return np.asarray(image.resize((width, height), Image.Resampling.BILINEAR)).clip(0, 1)


def embed(values: Grid) -> str:
    """Shares from 0 to 1, as a 16-bit PNG in a data URL."""
    file = io.BytesIO()
    Image.fromarray(np.rint(values * _WHITE).astype(np.uint16)).save(file, "PNG", compress_level=3)
    return EMBEDDED + base64.b64encode(file.getvalue()).decode()


def png_of(embedded: str) -> bytes:
    return base64.b64decode(embedded.removeprefix(EMBEDDED))


@lru_cache(maxsize=2)
def extract(embedded: str) -> Grid:
    """Cached, as a scenario is validated again whenever a setting changes."""
    if not embedded.startswith(EMBEDDED):
        raise ValueError("names a file, which only wildkin.load_scenario and World read.")
    values = _from_png(png_of(embedded))
    values.flags.writeable = False
    return values
