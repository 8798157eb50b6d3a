"""Making a file that overwrites nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wildkin.core.errors import WildkinError


@contextmanager
def new_file(path: Path) -> Iterator[None]:
    """Claim a path for the block to write, or raise FileExistsError. A failure frees it again."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise
    except OSError as error:
        raise WildkinError(
            f"{path}: can't be made ({error.strerror}). "
            "Check that its folder exists and is writable."
        ) from error
    try:
        yield
    except BaseException:
        path.unlink()
        raise
