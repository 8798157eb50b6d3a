"""Writes heightmaps and masks as other tools do, without the library that reads them."""

import re
import struct
import tomllib
import zlib

import numpy as np
import pytest

from wildkin import WildkinError, load_scenario


def land_of(**settings):
    return load_scenario("wild", {f"map.{key}": it for key, it in settings.items()}).map


def heights_of(heightmap, **more):
    return land_of(heightmap=heightmap, **more).by_tile("heightmap")


def refusal(**settings):
    with pytest.raises(WildkinError) as caught:
        land_of(**settings)
    return str(caught.value)


def advice_in(message):
    """Every `key = value` that a message offers, as overrides."""
    pairs = re.findall(r'(\w+\.[\w.]+) = (\[.*?\]|".*?"|true|false|[-\d.]*\d)', message)
    return {key: tomllib.loads(f"it = {value}")["it"] for key, value in pairs}


def as_advised(**settings):
    """The map that one gets by doing what its refusal says."""
    advice = advice_in(refusal(**settings))
    return land_of(**settings | {key.removeprefix("map."): it for key, it in advice.items()})


def deep_png(*channels, clear=None):
    """A 16-bit PNG. Each byte is less the last pixel's, as exporters filter them."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    pixels = np.dstack(channels).astype(">u2").view(np.uint8)
    lines = np.diff(pixels, axis=1, prepend=np.uint8(0))
    sort = {1: 0, 2: 4, 3: 2, 4: 6}[len(channels)]
    bodies = [
        b"IHDR" + struct.pack(">IIBBBBB", *pixels.shape[1::-1], 16, sort, 0, 0, 0),
        *([] if clear is None else [b"tRNS" + struct.pack(">H", clear) * len(channels)]),
        b"IDAT" + zlib.compress(b"".join(b"\1" + line.tobytes() for line in lines)),
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, bodies))


def tiff(values, order="<", deflate=False, no_data=None):
    """One strip of grey or RGB, in the array's own type of number."""
    height, width, bands = np.atleast_3d(values).shape
    strip = values.astype(values.dtype.newbyteorder(order)).tobytes()
    strip = zlib.compress(strip) if deflate else strip
    mark = f"{no_data}\0".encode().rjust(32)
    numbers = {256: width, 257: height, 258: 8 * values.itemsize, 259: 8 if deflate else 1}
    numbers |= {262: 1 if bands == 1 else 2, 273: 256, 277: bands, 278: height, 279: len(strip)}
    numbers[339] = 1 + "uif".index(values.dtype.kind)
    tags = [struct.pack(f"{order}HHIHxx", tag, 3, 1, number) for tag, number in numbers.items()]
    if no_data is not None:
        tags.append(struct.pack(f"{order}HHII", 42113, 2, len(mark), 256 - len(mark)))
    head = (b"II" if order == "<" else b"MM") + struct.pack(f"{order}HIH", 42, 8, len(tags))
    return (head + b"".join(tags)).ljust(256 - len(mark), b"\0") + mark + strip


def exr(path, **channels):
    import OpenEXR

    OpenEXR.File({}, channels).write(str(path))
    return path


def written(path, content):
    path.write_bytes(content)
    return path
