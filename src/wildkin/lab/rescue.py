"""Keeping a world when its process is ending and the disk refuses its files."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir
from threading import Event
from time import sleep
from typing import TypeVar

from wildkin.lab.new_file import save_under_a_free_name
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import WriteError
from wildkin.world import World

RETRY_SECONDS = 3

Result = TypeVar("Result")


def persevere(write: Callable[[], Result], world: World, folder: Path, stop: Event) -> Result:
    """At a terminal, wait for the user to mend the disk. Otherwise rescue the world, and give up.

    `folder` is where `write` writes, and `stop` is set by Ctrl-C.
    """
    is_told = False
    while True:
        try:
            return write()
        except WriteError as error:
            if stop.is_set() or not _has_a_user():
                raise WildkinError(f"{error} {rescue(world.save, folder)}") from error
            if not is_told:
                print(f"{error} Waiting for that; Ctrl-C gives up.", file=sys.stderr)
            is_told = True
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
