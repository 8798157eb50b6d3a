"""Making a file that overwrites nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from wildkin.runtime.files import WriteError


@contextmanager
def new_file(path: Path) -> Iterator[None]:
    """Claim a path for the block to write, or raise FileExistsError. A failure frees it again."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        raise
    except OSError as error:
        raise WriteError(path, error) from error
    try:
        yield
    except BaseException:
        path.unlink()
        raise


def save_under_a_free_name(save: Callable[[Path], None], stem: Path) -> Path:
    """As STEM-1.wildkin, or with the next number that is free."""
    numbers = count(1)
    while True:
        path = stem.with_name(f"{stem.name}-{next(numbers)}.wildkin")
        with suppress(FileExistsError), new_file(path):
            save(path)
            return path
