"""Memory for frames. Fresh pages from the system cost more than drawing a frame on them."""

import weakref
from collections import deque
from typing import Any

import numpy as np

from wildkin.runtime.tables import dtype_of

_SPARE: list[deque[bytearray]] = [deque(maxlen=3) for _ in range(24)]  # by size, in powers of 2


def recycled_table(row: type, length: int) -> Any:
    """A Table of rows that are not zeroed. Its memory is used again once no array refers to it."""
    dtype = dtype_of(row)
    power = (length * dtype.itemsize).bit_length()
    if power >= len(_SPARE):
        return np.empty(length, dtype)
    try:
        memory = _SPARE[power].pop()
    except IndexError:
        memory = bytearray(1 << power)
    whole = np.frombuffer(memory, np.uint8)  # the base of every view, so it outlives them all
    weakref.finalize(whole, _SPARE[power].append, memory)
    return whole[: length * dtype.itemsize].view(dtype)
