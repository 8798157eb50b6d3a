"""A game's earlier autosaves: a few, spread in age, in the game's own folder."""

import filecmp
import os
import re
import shutil
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from zlib import crc32

from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import real, replacing
from wildkin.server.library.cards import read_card

MAX_BACKUPS = 5


class Backups:
    """Backups are numbered in order, so their ages are counted in autosaves and need no clock."""

    def __init__(self, autosave: Path, folder: Path) -> None:
        self._autosave, self._folder = autosave, folder

    def paths(self) -> list[Path]:
        """The newest first."""
        return [self._path(number) for number in self._numbers()]

    def keep_outgoing(self) -> None:
        """Keep the autosave that is about to be replaced, as a hard link to save writing."""
        if self._autosave.is_file() and (path := self._next_path()):
            self._link(path)

    def keep_copy(self) -> None:
        """Copy an autosave that is to stay. A hard link would share any damage to it."""
        if path := self._next_path():
            self._copy(path)

    def keep_damaged(self) -> None:
        """Keep a damaged autosave, named by its checksum so that it is kept only once."""
        if self._autosave.is_file():
            path = self._folder / f"damaged-{crc32(self._autosave.read_bytes()):08x}.wildkin"
            if not path.exists():
                self._link(path)

    def thin(self) -> None:
        """Drop the backups whose neighbours are nearest in age, but never the first or newest."""
        numbers = self._numbers()
        while len(numbers) > MAX_BACKUPS:
            ages = [numbers[0] + 1 - number for number in numbers]
            spare = min(range(1, len(ages) - 1), key=lambda at: ages[at + 1] / ages[at - 1])
            self._path(numbers.pop(spare)).unlink()

    def _numbers(self) -> list[int]:
        with suppress(OSError):
            names = (path.name for path in self._folder.iterdir())
            found = (re.fullmatch(r"earlier-([1-9][0-9]*)\.wildkin", name) for name in names)
            return sorted((int(match[1]) for match in found if match), reverse=True)
        return []

    def _path(self, number: int) -> Path:
        return self._folder / f"earlier-{number}.wildkin"

    def _next_path(self) -> Path | None:
        """Return None if the newest backup is the same as the autosave."""
        newest = max(self._numbers(), default=0)
        with suppress(OSError):
            if filecmp.cmp(self._path(newest), self._autosave, shallow=False):
                return None
        return self._path(newest + 1)

    def _link(self, path: Path) -> None:
        self._folder.mkdir(exist_ok=True)
        try:
            os.link(real(self._autosave), path)
        except OSError:  # as on a FAT disk
            self._copy(path)

    def _copy(self, path: Path) -> None:
        self._folder.mkdir(exist_ok=True)
        with replacing(path) as draft:
            draft.touch(0o600)  # the autosave may be private
            shutil.copy(self._autosave, draft)


def loss_in_words(autosave: Path, backup: Path, now: float) -> str:
    """What it costs to open a backup, whose clock stands at `now`, in place of the autosave."""
    lost = "Any play after that is lost."
    with suppress(WildkinError):
        if (card := read_card(autosave)) and card == read_card(backup):
            lost = "Nothing is lost."
        elif card and card.time >= now + 1:
            lost = f"It had reached {_clock(card.time)}, so {_clock(card.time - now)} is lost."
    fault = "was damaged" if autosave.exists() else "was missing"
    return f"This world's autosave {fault}, so it opened from a backup, at {_clock(now)}. {lost}"


def _clock(seconds: float) -> str:
    """Write a time as the page shows it, such as 1:05."""
    return re.sub("^0:0?", "", str(timedelta(seconds=int(seconds))))
