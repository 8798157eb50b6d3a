"""Checks that there is enough memory before a change begins, so that none fails half way."""

import mmap

from wildkin.runtime.errors import WildkinError


class OutOfMemoryError(WildkinError, MemoryError):
    """Nothing has changed, and the same call may work once more memory is free."""

    def __str__(self) -> str:
        return (
            "There is too little free memory for this, so the world is left as it was. "
            "Free some, or ask for fewer creatures or a smaller map."
        )


def require_free(size: int) -> None:
    """Ask the system for so many bytes, and hand them back untouched, which takes microseconds."""
    try:
        if size:
            mmap.mmap(-1, size, access=mmap.ACCESS_COPY).close()
    except OSError as error:
        raise OutOfMemoryError from error
