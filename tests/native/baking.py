"""Baking a world of Python's, and forging the file."""

import struct
import zlib

import numpy as np

from wildkin.native.bake import bake
from wildkin.native.members import members, sample
from wildkin.world import simulation_of

_HEAD, _ENTRY = 64, 80  # bytes, as docs/reference/native.md has them


def baked(world, capacity=None, **logs):
    return bake(simulation_of(world).snapshot(), capacity, logs)


def sealed(content):
    """With its checksum mended."""
    return bytes(content[:12] + struct.pack("<I", zlib.crc32(content[16:])) + content[16:])


def parts_of(content):
    """For each member by its path, views of its entry's six numbers and of its values."""
    parts, start = {}, _HEAD
    for member in members(sample()):
        entry, dtype = np.frombuffer(content, np.int64, 6, start), member.rows.dtype
        size = int(entry[5])
        parts[member.path] = (
            entry,
            np.frombuffer(content, dtype, size // dtype.itemsize, start + _ENTRY),
        )
        start += _ENTRY + size + -size % 8
    return parts


def forged(content, path, field, value):
    """With a table's first value changed, or that of one of its fields."""
    content = bytearray(content)
    values = parts_of(content)[path][1]
    (values[field] if field else values)[0] = value
    return sealed(content)
