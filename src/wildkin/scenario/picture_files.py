"""Reads the files and arrays that heightmaps and masks come in, and keeps their own values.

A fault is a ValueError, worded to follow the name of the setting or the file.
"""

import base64
import io
import math
import re
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from PIL.PngImagePlugin import PngImageFile
from PIL.TiffImagePlugin import (
    BITSPERSAMPLE,
    OPEN_INFO,
    PHOTOMETRIC_INTERPRETATION,
    PLANAR_CONFIGURATION,
    PREDICTOR,
    SAMPLEFORMAT,
    TiffImageFile,
)

from wildkin.runtime.optional_deps import require

MAX_PIXELS = 8193  # a side
MAX_BYTES = 600_000_000
SCALE_CHUNK = "wildkin:scale"  # the text in a PNG that says what its black and white stand for
ARRAY = "data:array;"
_GDAL_NODATA = 42113  # a TIFF tag
_SIGNED = 2  # a TIFF's sample format
_NOISE = 0.2  # a mean step between neighbours, as a share of the relief. Pure noise has a third.
# Pillow keeps only the high byte of 16-bit colour. Read in these layouts, it gives the low one.
_OTHER_ORDER = {"B": "L", "L": "B", "N": "B" if sys.byteorder == "little" else "L"}
_LOW_BYTES = {"LA;16B": "RGBA"} | {
    f"{bands};16{order}": f"{bands};16{other}"
    for bands in ("RGB", "RGBA", "RGBX")
    for order, other in _OTHER_ORDER.items()
}
# Pillow can unpack these TIFFs, but doesn't list them: 64-bit floats and big-endian uint32.
for _order, _sort, _bits, _layout in (
    (b"II", 3, 64, ("F", "F;64F")),
    (b"MM", 3, 64, ("F", "F;64BF")),
    (b"MM", 1, 32, ("I", "I;32B")),
):
    OPEN_INFO.setdefault((_order, 1, (_sort,), 1, (_bits,), ()), _layout)

Grid = NDArray[Any]


class Picture(NamedTuple):
    """A heightmap or a mask as it was given. Its first row is the north edge."""

    channels: Grid  # [y, x, channel]: one channel, or red, green and blue
    missing: Grid  # [y, x]: NaN, infinite, masked, or tagged as having no data
    opacity: Grid | None = None  # [y, x], from 0 to 1
    scale: str = ""  # the text of SCALE_CHUNK
    path: str = ""

    @property
    def shape(self) -> tuple[int, ...]:
        return self.missing.shape

    @property
    def white(self) -> int:
        """Unsigned 8- and 16-bit numbers are shades. Any others have no white but 1."""
        return _white(self.channels)


def _white(values: Grid) -> int:
    is_shade = values.dtype.kind == "u" and values.itemsize <= 2
    return int(np.iinfo(values.dtype).max) if is_shade else 1


def read(path: Path) -> Picture:
    if path.stat().st_size > MAX_BYTES:
        raise ValueError(f"is over {MAX_BYTES:,} bytes, which is the limit. Shrink it.")
    reader = _READERS.get(path.suffix.lower())
    return (reader(path) if reader else from_png(path.read_bytes()))._replace(path=str(path))


def from_array(values: Any) -> Picture:
    """Anything that NumPy takes for a 2-D array, or an image that Pillow has opened."""
    if isinstance(values, Image.Image):  # as an array, a palette's indices would pass for heights
        return _from_image(values)
    try:
        array: Any = np.ma.asarray(values)
    except ValueError:
        raise ValueError("has the wrong shape: its rows are not all of one length.") from None
    if array.dtype == object and all(_is_number_or_none(it) for it in array.data.flat):
        array = array.astype(float)
    if array.dtype.kind not in "biuf" or not array.ndim:
        raise ValueError(f"must be the path of {FORMATS} file, or an array of numbers.")
    if array.ndim == 3 and 1 in array.shape[::2]:  # one band, as raster libraries return it
        array = array[0] if len(array) == 1 else array[..., 0]
    if array.ndim != 2:
        raise ValueError(f"has the wrong shape, {array.shape}. It must be 2-D, as [y, x].")
    _check_size(*array.shape[::-1])
    return _picture(np.asarray(array.data), np.ma.getmaskarray(array))


def as_text(array: Any) -> Any:
    """An array as a string that TOML and JSON can hold. As lists, it would lose type and mask."""
    try:
        picture = from_array(array)
    except ValueError:
        return array  # the loader will say what is wrong
    values = np.stack([picture.channels[..., 0], picture.missing])
    content = base64.b64encode(values.tobytes()).decode()
    return f"{ARRAY}{values.dtype.str};{values.shape[2]};base64,{content}"


def from_text(text: str) -> Picture:
    try:
        dtype, width, content = text.removeprefix(ARRAY).split(";")
        content = content.removeprefix("base64,")
        values, missing = np.frombuffer(base64.b64decode(content), dtype).reshape(2, -1, int(width))
    except (TypeError, ValueError):
        raise ValueError("is an array as text, and is cut short or damaged.") from None
    return from_array(np.ma.masked_where(missing, values))


def _is_number_or_none(value: Any) -> bool:
    return (
        value is None
        or isinstance(value, float | np.number)
        or (isinstance(value, int) and value.bit_length() <= 64)
    )


def _picture(pixels: Grid, missing: Grid | bool = False) -> Picture:
    """`pixels` are [y, x], or [y, x, channel] with alpha last if there are two or four."""
    pixels, opacity = np.atleast_3d(pixels), None
    if pixels.shape[2] % 2 == 0:
        pixels, opacity = pixels[..., :-1], pixels[..., -1] / np.float32(_white(pixels))
    return Picture(pixels, np.asarray(missing | ~np.isfinite(pixels).all(axis=2)), opacity)


class _SizeError(ValueError):
    pass


def _check_size(width: int, height: int) -> None:
    if not (0 < width <= MAX_PIXELS and 0 < height <= MAX_PIXELS):
        raise _SizeError(f"is {width:,} by {height:,}. Each side must be 1 to {MAX_PIXELS:,}.")


@contextmanager
def _decoding(problem: str) -> Iterator[None]:
    """Decoders raise errors of many types for a damaged file, and none says what to do."""
    try:
        yield
    except (_SizeError, MemoryError, PermissionError):
        raise
    except Exception as error:
        raise ValueError(problem) from error


def _from_npy(path: Path) -> Picture:
    with _decoding("is not a whole .npy file of numbers. Write it with np.save."):
        values = np.lib.format.open_memmap(path, "r")
    picture = from_array(values)
    return picture._replace(channels=picture.channels.copy())  # or the file would stay open


def from_png(content: bytes) -> Picture:
    with _decoding(f"is not a PNG, or is cut short. Export it as {FORMATS} file, so named."):
        image = PngImageFile(io.BytesIO(content))
        picture = _from_image(image, lambda: PngImageFile(io.BytesIO(content)))
    return picture._replace(scale=image.info.get(SCALE_CHUNK, ""))


def _from_image(image: Any, reopen: Callable[[], Any] | None = None) -> Picture:
    _check_size(*image.size)
    if image.mode.startswith(("I", "F")):
        pixels = np.asarray(image)
    elif reopen and (layout := _layout_of(image)) in _LOW_BYTES:
        low = np.asarray(_with_layout(reopen(), _LOW_BYTES[layout]))
        low = low[..., [1, 1, 1, 3]] if layout == "LA;16B" else low
        pixels = np.asarray(image).astype(np.uint16) << 8 | low
    else:
        return _picture(np.asarray(image.convert("LA" if image.mode in ("1", "L") else "RGBA")))
    picture = _picture(pixels)
    if (clear := image.info.get("transparency")) is None:  # the one colour that is transparent
        return picture
    return picture._replace(opacity=(picture.channels != clear).any(axis=2))


def _layout_of(image: Any) -> str:
    args = image.tile[0].args
    return str(args if isinstance(args, str) else args[0])


def _with_layout(image: Any, layout: str) -> Any:
    image.tile = [
        tile._replace(args=layout if isinstance(tile.args, str) else (layout, *tile.args[1:]))
        for tile in image.tile
    ]
    return image


def _from_tiff(path: Path) -> Picture:
    content = path.read_bytes()
    problem = (
        "is not a TIFF of grey or RGB that can be read, or is cut short. "
        "Export its heights as one band, with LZW, deflate or no compression."
    )
    # Pillow warns about tags that aren't needed here.
    with _decoding(problem), warnings.catch_warnings(action="ignore"):
        image = _open_tiff(content)
        return _as_tagged(_from_image(image, lambda: _open_tiff(content)), image)


def _as_tagged(picture: Picture, image: Any) -> Picture:
    tags, channels = image.tag_v2, picture.channels
    bits, sort = tags.get(BITSPERSAMPLE, (1,))[0], tags.get(SAMPLEFORMAT, (1,))[0]
    if bits == 8 and sort == _SIGNED:  # Pillow has one type for each size
        channels = channels.view(np.int8)
    elif image.mode == "I" and sort != _SIGNED:
        channels = channels.view(np.uint32)
    elif bits == 16 and tags.get(PHOTOMETRIC_INTERPRETATION) == 0:
        channels = ~channels  # 0 is white, which Pillow allows for only up to 8 bits
    missing = picture.missing
    if (mark := tags.get(_GDAL_NODATA)) is not None:
        with np.errstate(over="ignore"):
            missing = missing | (channels == float(mark)).all(axis=2)
    return picture._replace(channels=channels, missing=missing)


def _open_tiff(content: bytes) -> Any:
    image = TiffImageFile(io.BytesIO(content))
    is_planar = len(image.getbands()) > 1 and image.tag_v2.get(PLANAR_CONFIGURATION) == 2
    if is_planar and image.tag_v2[BITSPERSAMPLE][0] > 8:
        raise SyntaxError  # Pillow misreads 16-bit colour that is stored a band at a time
    if image.info["compression"] == "packbits" and image.tag_v2.get(PREDICTOR, 1) != 1:
        raise SyntaxError  # libtiff would give the differences between heights
    if image.tile[0].codec_name == "libtiff":
        # It gives numbers in this machine's byte order, which Pillow allows for only if unsigned.
        return _with_layout(image, re.sub(r"(?<=\d\d)(B?(?=[SF]$)|B$)", "N", _layout_of(image)))
    return image


def _from_raw(path: Path) -> Picture:
    dtype = np.dtype("<f4" if path.suffix.lower() == ".r32" else "<u2")
    size = path.stat().st_size
    side = math.isqrt(size // dtype.itemsize)
    if not size or side * side * dtype.itemsize != size:
        raise ValueError(
            f"has {size:,} bytes, which is not a square of {8 * dtype.itemsize}-bit numbers. "
            "Export it as one, or as a PNG or a TIFF, which record their size and depth."
        )
    _check_size(side, side)
    values = np.fromfile(path, dtype).reshape(side, side)
    roughness = _roughness(values.view(f"<u{dtype.itemsize}"))
    is_noise = roughness > max(_NOISE, 4 * _roughness(values.view(f">u{dtype.itemsize}")))
    if is_noise or (dtype.kind == "u" and _carries_backwards(values)):
        raise ValueError("is big-endian. Export it with the byte order Windows, or little-endian.")
    return _picture(values.view("<i2") if dtype.kind == "u" and _is_signed(values) else values)


def _carries_backwards(words: Grid) -> bool:
    """Gentle land is no noise with its bytes swapped, but has a cliff at each multiple of 256."""
    rows = words[:: 1 + len(words) // 256]
    carries = np.diff(rows & 255) != 0
    if not carries.any() or len(np.unique(rows)) < 16:  # a few terraces may have any heights
        return False
    step, swapped = (
        np.median(np.abs(np.diff(it.astype(float)))[carries]) for it in (rows, rows.byteswap())
    )
    return bool(step > 16 * swapped)


def _is_signed(words: Grid) -> bool:
    """Without its sign, land that slopes through 0 crowds both ends, and skips the middle."""
    levels = np.unique(words)
    # A level or two at either end may be a flat sea, a white wall or a mark for no data.
    crowds = (levels < 2**10).sum() > 2 and (levels >= 2**16 - 2**10).sum() > 2
    return bool(crowds and levels[levels < 2**15].max() < 2**14)


def _roughness(values: Grid) -> float:
    """Land whose bytes are read the wrong way round looks like noise."""
    rows = values[:: 1 + len(values) // 256].astype(float)
    return float(np.abs(np.diff(rows)).sum() / rows.size / (np.ptp(rows) or 1))


def _from_exr(path: Path) -> Picture:
    exr = require("OpenEXR", "exr")
    content = path.read_bytes()
    with _decoding("is not an EXR, or is cut short. Export it again."):
        least, most = exr.File(io.BytesIO(content), header_only=True).header()["dataWindow"]
        _check_size(*(int(b) - int(a) + 1 for a, b in zip(least, most, strict=True)))
        channels = exr.File(io.BytesIO(content), separate_channels=True).channels()
    # A layer's channels are named as in "ViewLayer.Combined.R".
    by_name = {name.rpartition(".")[2]: channel.pixels for name, channel in channels.items()}
    names = sorted(by_name.keys() - {"A"}, reverse=True)
    if len(by_name) < len(channels) or not (len(names) == 1 or names == ["R", "G", "B"]):
        raise ValueError(f"has the channels {', '.join(channels)}. Export only the heights.")
    return _picture(np.dstack([by_name[name] for name in (*names, "A") if name in by_name]))


FORMATS = "a PNG, TIFF, EXR, .raw, .r16, .r32 or .npy"
_READERS = {
    ".npy": _from_npy,
    ".tif": _from_tiff,
    ".tiff": _from_tiff,
    ".exr": _from_exr,
    ".raw": _from_raw,
    ".r16": _from_raw,
    ".r32": _from_raw,
}
