"""Keeping a world when the disk refuses its files, under a name that overwrites nothing."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import gettempdir
from threading import Event
from time import sleep
from typing import TypeVar

from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import WriteError

RETRY_SECONDS = 3

Result = TypeVar("Result")


def write_or_rescue(
    write: Callable[[], Result], save: Callable[[Path], None], folder: Path, stop: Event
) -> Result:
    """At a terminal, wait for the user to mend the disk. Otherwise rescue the world, and give up.

    `folder` is where `write` writes, and `stop` is set by Ctrl-C.
    """
    is_fear_given = False
    while True:
        try:
            return write()
        except WriteError as error:
            if stop.is_set() or not _has_a_user():
                raise WildkinError(f"{error} {rescue(save, folder)}") from error
            if not is_fear_given:
                print(f"{error} Waiting for that; Ctrl-C gives up.", file=sys.stderr)
            is_fear_given = True
        sleep(RETRY_SECONDS)


def rescue(save: Callable[[Path], None], *folders: Path) -> str:
    """Save in the first folder that will have it, or else among temporary files. Says which."""
    for folder in (*folders, None):
        with suppress(WriteError, OSError):  # the latter if there is no temporary folder either
            path = save_under_a_free_name(save, Path(folder or gettempdir(), "rescued"))
            caution = "" if folder else " Move it, as that folder is for temporary files."
            return f"The world is saved as {path}.{caution}"
    return "Nor could the world be saved among the temporary files."


def _has_a_user() -> bool:
    return os.isatty(2)  # a progress bar puts a stand-in in sys.stderr


@contextmanager
def new_file(path: Path) -> Iterator[None]:
    """Reserve a path for the block to write, or raise FileExistsError. A failure frees it again."""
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
    """Save as STEM-1.wildkin, or with the next number that is free."""
    numbers = count(1)
    while True:
        path = stem.with_name(f"{stem.name}-{next(numbers)}.wildkin")
        with suppress(FileExistsError), new_file(path):
            save(path)
            return path
