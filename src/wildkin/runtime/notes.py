"""Finds the few rows that have a note. A note is a bit in a table of one byte a row."""

import numpy as np

from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array

_EACH_BYTE = 0x0101010101010101


@inlined
def list_noted(notes: Array, count: int, bits: int, rows: Array) -> int:
    """List those of the first `count` rows that have any of these bits, and return how many.

    It looks at eight at a time. `rows` is at least `count` long.
    """
    words, mask, found = notes[: count // 8 * 8].view(np.uint64), np.uint64(bits * _EACH_BYTE), 0
    for word in range(len(words)):
        if words[word] & mask:
            for row in range(8):
                rows[found] = 8 * word + row
                found += int(notes[8 * word + row]) & bits > 0
    for row in range(8 * len(words), count):
        rows[found] = row
        found += int(notes[row]) & bits > 0
    return found
