"""Keeping the process as small as its games, through days of play."""

import ctypes
import gc
import platform

LARGE_BYTES = 2**20
_COLLECT_AFTER = 2000  # new objects
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h


def settle() -> None:
    """Call this once, when starting up is over."""
    # A fault's traceback is a cycle that can hold a whole world, so the collector can't stay idle.
    gc.collect()
    gc.freeze()
    gc.set_threshold(_COLLECT_AFTER)
    # Each rewind or fork copies logs a little longer than the last, which fit none of the holes
    # that those left. Left to itself, glibc keeps such holes, of up to 32 MiB, for every thread.
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, LARGE_BYTES)
        libc.mallopt(_M_TRIM_THRESHOLD, 4 * LARGE_BYTES)
