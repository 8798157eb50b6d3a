"""The file that the native library opens and saves. docs/reference/native.md has the format.

The library reads its tables by their places, and so opens only files of its own layout. This reads
them by name, from the first table, and so opens a file of any release as the save that it holds.
"""

import ast
import struct
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from importlib.metadata import version
from itertools import islice
from typing import IO, Any, NamedTuple

import numpy as np
from pydantic_core import from_json, to_json

from wildkin.runtime.files import BAKED_MARK
from wildkin.runtime.tables import Array
from wildkin.scenario.formats import refuse_newer, values_in

FORMAT = 1
MAX_AXES, MAX_OWNERS = 4, 15
MAX_BYTES = 2**31 - 1  # of a file, and of a world's tables in the library
_MAX_ABOUT_BYTES, _MAX_ABOUT_VALUES = 2**28, 20_000_000  # as of a save's JSON
_MAX_TABLES, _MAX_TYPE_LETTERS = 10_000, 10_000
# The mark, the format and a checksum of all that follows; the size, the layout and the release.
_FRONT, _HEAD = struct.Struct("<8sII"), struct.Struct("<QQ32s")
# The shape, the rows and bytes that are stored, and then the rest of Length.
_ENTRY = struct.Struct(f"<{MAX_AXES}qqq{MAX_OWNERS}HH")


class Length(NamedTuple):
    """How many rows the library gives a table."""

    base: int
    slopes: tuple[int, ...] = ()  # so many more for each row that each owner has room for
    is_power_of_two: bool = False  # to which it is rounded up

    def given(self, room: Sequence[int]) -> int:
        rows = self.base + sum(map(int.__mul__, self.slopes, room))
        return 1 << (rows - 1).bit_length() if self.is_power_of_two else rows


class Entry(NamedTuple):
    rows: Array  # those that are stored. The library adds zeros, up to its length.
    length: Length


def packed(layout: int, entries: Iterable[Entry]) -> bytes:
    pieces = []
    for rows, (base, slopes, is_power_of_two) in entries:
        shape = _padded((base, *rows.shape[1:]), MAX_AXES)
        slopes = _padded(slopes, MAX_OWNERS)
        pieces.append(_ENTRY.pack(*shape, len(rows), rows.nbytes, *slopes, is_power_of_two))
        pieces += rows.tobytes(), bytes(-rows.nbytes % 8)
    size = _FRONT.size + _HEAD.size + sum(map(len, pieces))
    rest = b"".join((_HEAD.pack(size, layout, version("wildkin").encode()), *pieces))
    return _FRONT.pack(BAKED_MARK, FORMAT, zlib.crc32(rest)) + rest


def _padded(numbers: tuple[int, ...], length: int) -> tuple[int, ...]:
    return numbers + (0,) * (length - len(numbers))


def about_table(about: dict[str, Any]) -> Array:
    """The first table of a file."""
    return np.frombuffer(zlib.compress(to_json(about)), np.uint8)


def described(place: int, rows: Array) -> tuple[int, int, str]:
    """What `about` says of a table that Python reads: its place, its axes and its type."""
    return place, rows.ndim, repr(np.lib.format.dtype_to_descr(rows.dtype))


def unpacked(file: IO[bytes]) -> tuple[dict[str, Any], dict[str, Array]]:
    """Return what a file says about itself, and the tables that it names there."""
    # In pieces, as one read would first set aside all the bytes that it may return.
    content = memoryview(b"".join(islice(iter(partial(file.read, 2**20), b""), MAX_BYTES >> 20)))
    if len(content) < _FRONT.size + _HEAD.size:
        raise ValueError("it is cut short")
    _, number, checksum = _FRONT.unpack_from(content)
    size, _, release = _HEAD.unpack_from(content, _FRONT.size)
    writer = release.rstrip(b"\0").decode(errors="replace")
    refuse_newer({"format": number, "wildkin": writer}, FORMAT)
    if size != len(content):
        raise ValueError("it is cut short" if size > len(content) else "it is too long")
    if number != FORMAT or checksum != zlib.crc32(content[_FRONT.size :]):
        raise ValueError("its checksum is wrong")
    entries = dict(enumerate(islice(_entries(content[_FRONT.size + _HEAD.size :]), _MAX_TABLES)))
    text = zlib.decompressobj().decompress(entries.pop(0, ((), b""))[1], _MAX_ABOUT_BYTES)
    if values_in(text) > _MAX_ABOUT_VALUES:
        raise ValueError("its first table has too many values")
    about, tables = from_json(text, allow_inf_nan=False), {}
    if not isinstance(about.get("log_sizes", {}), dict):
        raise ValueError("its logs have no sizes")
    for name, (place, axes, fields) in about["tables"].items():
        if place not in entries or len(fields) > _MAX_TYPE_LETTERS:
            raise ValueError(f"{name} is not where or what its first table says")
        dtype = np.lib.format.descr_to_dtype(ast.literal_eval(fields))
        shape, data = entries.pop(place)  # or a small file could hold one table many times over
        tables[name] = np.frombuffer(data, dtype).reshape(shape[:axes])
    return about, tables


def _entries(content: memoryview) -> Iterator[tuple[tuple[int, ...], memoryview]]:
    start = 0
    while start < len(content):
        if len(content) - start < _ENTRY.size:
            raise ValueError("a table is cut short")
        _, *shape, rows, size = _ENTRY.unpack_from(content, start)[: MAX_AXES + 2]
        start += _ENTRY.size
        if min(*shape, rows, size) < 0 or size > len(content) - start:
            raise ValueError("a table is not of the size that it states")
        yield (rows, *shape), content[start : start + size]
        start += size + -size % 8


def as_save(file: IO[bytes]) -> tuple[dict[str, Any], dict[str, Array]]:
    """Return the manifest and the arrays of the save that a file holds."""
    about, tables = unpacked(file)
    manifest, begun = about["manifest"], tables.pop("complete_from").tolist()
    manifest["complete_from"] = dict(zip(about["logs"], begun, strict=True))
    # The library logs no commands.
    manifest["complete_from"]["commands"] = int(tables["state/counters"]["tick"][0]) + 1
    manifest["tables"] = {name: list(rows.shape[1:]) for name, rows in tables.items()}
    return manifest, tables
