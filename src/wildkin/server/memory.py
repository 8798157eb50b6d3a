"""Keeping a server's process as small as its worlds, through days of play."""

import ctypes
import gc
import platform
import sys

_COLLECT_AFTER = 2000  # new objects
_LARGE_BYTES = 2**20
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from malloc.h


def resume_collector() -> None:
    """Undo the command line's raising of the garbage collector's threshold, once started."""
    gc.collect()
    gc.freeze()  # so that no collection of Numba's objects ever holds up a frame
    gc.set_threshold(_COLLECT_AFTER)  # an error's traceback is a cycle, and can hold a whole world


def return_large_blocks() -> None:
    """Make glibc return large freed blocks to the system.

    By default it keeps freed blocks of up to 32 MiB for each thread. Every room has a thread, so
    the process would stay as large as all the worlds that it ever opened.
    """
    if sys.platform == "linux" and platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(_M_MMAP_THRESHOLD, _LARGE_BYTES)
        libc.mallopt(_M_TRIM_THRESHOLD, 4 * _LARGE_BYTES)
