"""Checks that there is enough memory before a change begins, so that none fails half way."""

import mmap
import sys
from functools import cache
from pathlib import Path

from wildkin.runtime.errors import WildkinError

_MODEST_BYTES = 64 * 2**20


class OutOfMemoryError(WildkinError, MemoryError):
    """Nothing has changed, and the same call may work once more memory is free."""

    def __str__(self) -> str:
        return (
            "There is too little free memory for this, so the world is left as it was. "
            "Free some, or ask for fewer creatures or a smaller map."
        )


def require_free(size: int) -> None:
    """Ask the system for so many bytes, and hand them back untouched."""
    try:
        if size and (size > _MODEST_BYTES or can_refuse_little()):
            mmap.mmap(-1, size, access=mmap.ACCESS_COPY).close()
    except OSError as error:
        raise OutOfMemoryError from error


def can_refuse_little() -> bool:
    """Linux usually can't, and among many threads, asking it costs a tenth of a small tick."""
    if sys.platform == "linux" and _overcommits():
        import resource

        space, data = (
            resource.getrlimit(resource.RLIMIT_AS),
            resource.getrlimit(resource.RLIMIT_DATA),
        )
        return not space[0] == data[0] == resource.RLIM_INFINITY
    return True


@cache
def _overcommits() -> bool:
    try:
        return Path("/proc/sys/vm/overcommit_memory").read_bytes().strip() != b"2"
    except OSError:
        return False
