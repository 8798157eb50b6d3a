"""Some of a log's rows, which never change: in memory at first, and then a file."""

import hashlib
import io
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from threading import Lock
from typing import NamedTuple
from weakref import WeakSet

import numpy as np

from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import replacing
from wildkin.runtime.tables import Array
from wildkin.storage.archive import Contents, reading, write_array, writing

NAME = "^[0-9a-f]{32}$"
_IDS = ("id", "parent_a", "parent_b")
_MAX_CACHED = 32  # a creature's page reads the same few again and again

_on_disk: "WeakSet[Chunk]" = WeakSet()
_lock = Lock()


class Span(NamedTuple):
    """Enough to tell whether a chunk is worth reading."""

    rows: int
    first_tick: int
    last_tick: int
    lowest_id: int
    highest_id: int

    @classmethod
    def of(cls, rows: Array) -> "Span":
        ids = np.concatenate(ids_in(rows) or [np.zeros(1)])
        return cls(len(rows), *map(int, (*rows["tick"][[0, -1]], ids.min(), ids.max())))


class Content(NamedTuple):
    columns: list[Array]
    genes: Array  # [kind, gene]: which each had at the time


def ids_in(rows: Array) -> list[Array]:
    """The fields that name a creature."""
    return [rows[field] for field in _IDS if field in (rows.dtype.names or ())]


class Chunk:
    """Its file is named by its checksum. Any thread may read it while another writes it."""

    def __init__(self, span: Span, source: Content | Path) -> None:
        self.span = span
        self.is_lost = False  # when it was last read or checked
        self._move_to(source)

    @property
    def unwritten(self) -> Content | None:
        return source if isinstance(source := self.source, Content) else None

    def read(self) -> Content | None:
        """None if its file is missing or damaged."""
        if isinstance(source := self.source, Content):
            return source
        with suppress(OSError, WildkinError):
            if not self.is_lost or self.check():
                return _content_of(source)
        self.is_lost = True
        return None

    def check(self) -> bool:
        source = self.source
        self.is_lost = isinstance(source, Path) and _sound_bytes(source) is None
        return not self.is_lost

    def write(self, folder: Path) -> str:
        """Unless it is there already. Returns its name. One from another folder is copied."""
        if isinstance(source := self.source, Path):
            name, data = source.stem, None if source.parent == folder else _sound_bytes(source)
        else:
            name = _checksum(data := _packed(source))
        path = path_of(folder, name)
        if data and _sound_bytes(path) is None:
            folder.mkdir(parents=True, exist_ok=True)
            with replacing(path) as draft:
                draft.write_bytes(data)
        if path != source:
            self._move_to(path)
        return name

    def _move_to(self, source: Content | Path) -> None:
        with _lock:
            self.source = source
            if isinstance(source, Path):
                _on_disk.add(self)


def unused(folder: Path) -> set[str]:
    """The chunks there that nothing in memory points to: no world, checkpoint or download."""
    paths = paths_in(folder)
    with _lock:
        used = [chunk.source for chunk in _on_disk]
    return {path.stem for path in paths.difference(used)}


def paths_in(folder: Path) -> set[Path]:
    return set(folder.glob(f"{'[0-9a-f]' * 32}.zip"))


def path_of(folder: Path, name: str) -> Path:
    return folder / f"{name}.zip"


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


def _sound_bytes(path: Path) -> bytes | None:
    with suppress(OSError):
        if _checksum(data := path.read_bytes()) == path.stem:
            return data
    return None


def _packed(content: Content) -> bytes:
    with writing(file := io.BytesIO()) as archive:
        write_array(archive, "genes", content.genes)
        for number, column in enumerate(content.columns):
            write_array(archive, str(number), column)
    return file.getvalue()


@lru_cache(_MAX_CACHED)
def _content_of(path: Path) -> Content:
    with reading(io.BytesIO(_sound_bytes(path) or b""), path) as archive:
        contents = Contents(archive)
        genes = contents.take("genes")
        return Content([contents.take(str(n)) for n in range(len(contents.arrays_left()))], genes)
