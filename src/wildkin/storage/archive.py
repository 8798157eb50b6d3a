"""A save's zip of JSON and .npy members: writing it, and reading it within limits."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import numpy as np
from pydantic import ValidationError
from pydantic_core import from_json, to_json

from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import BAKED_MARK
from wildkin.runtime.tables import Array
from wildkin.scenario.formats import NewerFormatError, refuse_later_release, values_in
from wildkin.storage import baked

MANIFEST, COMMANDS = "world.json", "commands.json"
# What a game adds. The twin and the end of the future are worlds, each in a folder.
STORY, COMMANDS_AHEAD, TWIN, FUTURE = "game.json", "future.json", "twin/", "future/"
CARD = "card.json"  # in an autosave

MAX_BYTES = 16 * 2**30  # unpacked
MAX_UPLOADED_BYTES = 2**30  # likewise
MAX_JSON_BYTES = 256 * 2**20  # in one member
MAX_JSON_VALUES = 20_000_000  # likewise
_FREE_ROWS = 2**16  # that a table may have however well it packs
_PIECE_BYTES = 2**19


class TooLargeError(WildkinError):
    """Past a limit of saves. Worded to follow "it" or a path."""


class DamagedError(WildkinError):
    """A file is not as any Wildkin would have written it."""


@contextmanager
def writing(file: Path | IO[bytes]) -> Iterator[ZipFile]:
    """Refuses what could not be read again, so that it never replaces a save that can."""
    try:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            yield archive
            _require_size(archive, MAX_BYTES)
    except TooLargeError as error:
        raise WildkinError(
            f"The world can't be saved, as it {error} Shorten its logs with the scenario's limits."
        ) from None


def write_json(archive: ZipFile, name: str, content: bytes) -> None:
    _require_json_size(name, len(content), content)
    archive.writestr(name, content)


def write_array(archive: ZipFile, name: str, rows: Array) -> None:
    """Write in small pieces, as NumPy's writer copies large ones, which takes up to 40 MiB."""
    rows = np.asarray(rows, order="C")
    content = rows.reshape(-1).view(np.uint8).data
    with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
        np.lib.format.write_array_header_1_0(member, np.lib.format.header_data_from_array_1_0(rows))
        for start in range(0, len(content), _PIECE_BYTES):
            member.write(content[start : start + _PIECE_BYTES])


@contextmanager
def reading(source: Path | IO[bytes], origin: object) -> Iterator[ZipFile]:
    """Whatever goes wrong inside the block is put down to damage, so run no kernel there.

    A source that is not a path is an upload. `origin` is for the message.
    """
    is_path = isinstance(source, Path)
    try:
        file = source.open("rb") if isinstance(source, Path) else source
    except OSError as error:
        raise WildkinError(f"{origin}: can't be read ({error.strerror}). Check the path.") from None
    try:
        with file, ZipFile(_as_zip(file)) as archive:
            _require_size(archive, MAX_BYTES if is_path else MAX_UPLOADED_BYTES)
            _require_sound_index(archive)
            try:
                yield archive
            except NewerFormatError:
                raise
            except ValueError as error:
                # A later release may have added something. A game must not set that file aside.
                if MANIFEST in archive.namelist():
                    refuse_later_release(Contents(archive).document(MANIFEST), _cause(error))
                raise
    except NewerFormatError as error:
        raise WildkinError(f"{origin}: {error}") from None
    except TooLargeError as error:
        raise DamagedError(f"{origin}: {error}") from None
    except MemoryError:
        raise WildkinError(f"{origin}: needs more memory than is free. Free some.") from None
    except Exception as error:
        raise DamagedError(
            f"{origin}: is damaged, or is not a Wildkin save ({_cause(error)}). "
            "Open another copy of it."
        ) from error


def _as_zip(file: IO[bytes]) -> IO[bytes]:
    """A baked file is read as the save that it holds."""
    start = file.tell()
    mark = file.read(len(BAKED_MARK))
    file.seek(start)
    if mark != BAKED_MARK:
        return file
    manifest, arrays = baked.as_save(file)
    with ZipFile(held := BytesIO(), "w") as archive:
        write_json(archive, MANIFEST, to_json(manifest))
        write_json(archive, COMMANDS, b"[]")
        for name, rows in arrays.items():
            write_array(archive, name, rows)
    return held


def _cause(error: Exception) -> str:
    cause = str(error)
    if isinstance(error, BadZipFile) and "not a zip" in cause:
        cause = "it is empty, cut short or another sort of file"
    elif isinstance(error, ValidationError):
        fault = error.errors()[0]
        cause = f"{'.'.join(map(str, fault['loc']))}: {fault['msg'].removeprefix('Value error, ')}"
    return " ".join(cause[:300].split()).rstrip(".") or type(error).__name__


def _require_size(archive: ZipFile, most: int) -> None:
    if sum(member.file_size for member in archive.infolist()) > most:
        raise TooLargeError(f"unpacks to over {most / 2**30:g} GiB, which is the limit.")


def _require_json_size(name: str, size: int, content: bytes = b"") -> None:
    if size > MAX_JSON_BYTES or values_in(content) > MAX_JSON_VALUES:
        raise TooLargeError(
            f"has over {MAX_JSON_BYTES / 2**20:g} MiB or {MAX_JSON_VALUES:,} values in {name}, "
            "which is the limit."
        )


def _require_sound_index(archive: ZipFile) -> None:
    members = archive.infolist()
    if sum(member.compress_size for member in members) > archive.start_dir:
        raise ValueError("its members overlap")
    if len({member.filename for member in members}) < len(members):
        raise ValueError("two members have one name")
    for member in members:
        if b"PK\1\2" in member.comment + member.extra:  # a wrong length has swallowed entries
            raise ValueError("its index hides members")
        # zipfile unpacks the other methods with no regard for a member's stated size.
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise ValueError(f"{member.filename} is not packed by deflate")
        archive.open(member).close()  # compares its name in the index with its own


class Contents:
    """The members of one world in a save. Each is read when it is wanted, and can be rewritten."""

    def __init__(self, archive: ZipFile, folder: str = "") -> None:
        self._archive, self._folder = archive, folder
        self._members = {
            member.filename.removeprefix(folder): member
            for member in archive.infolist()
            if member.filename.startswith(folder)
        }
        self._documents: dict[str, Any] = {}
        self._rewritten: dict[str, Array] = {}

    def of_game(self) -> "Contents":
        """Where this world's story is, if it has one. A future shares that of the main world."""
        return Contents(self._archive) if self._folder == FUTURE else self

    def has_document(self, name: str) -> bool:
        return name in self._members

    def document(self, name: str) -> Any:
        """A JSON member. It is the same object each time, so a change to it lasts."""
        if name not in self._documents:
            if not (member := self._members.get(name)):
                raise ValueError(f"it has no {name}")
            _require_json_size(name, member.file_size)
            with self._archive.open(member) as file:
                content = file.read(member.file_size)  # with no size, it would unpack all there is
            _require_json_size(name, len(content), content)
            self._documents[name] = from_json(content, allow_inf_nan=False)
        return self._documents[name]

    def has_array(self, name: str) -> bool:
        return name in self._rewritten or f"{name}.npy" in self._members

    def arrays_left(self) -> list[str]:
        """Return the names of the arrays that have not been taken."""
        arrays = (name.removesuffix(".npy") for name in self._members if name.endswith(".npy"))
        return [*self._rewritten, *(name for name in arrays if not name.startswith((TWIN, FUTURE)))]

    def max_rows(self, name: str) -> int:
        """A real row has an id, a tick or a place of its own, so it never packs to half a byte."""
        if name in self._rewritten:
            return len(self._rewritten[name])
        return _FREE_ROWS + 2 * self._members[f"{name}.npy"].compress_size

    def put(self, name: str, rows: Array) -> None:
        self._rewritten[name] = rows

    def header(self, name: str) -> Array:
        """Return an array with none of its rows, which shows its fields and the shape of a row."""
        if name in self._rewritten:
            return self._rewritten[name][:0]
        with self._opened(name) as (_, shape, dtype):
            return np.zeros((0, *shape[1:]), dtype)

    def take(self, name: str, max_bytes: int = MAX_BYTES) -> Array:
        """Remove an array and return it. Its header is checked before any memory is set aside."""
        if name in self._rewritten:
            return self._rewritten.pop(name)
        with self._opened(name) as (file, shape, dtype):
            if math.prod(shape) * dtype.itemsize > max_bytes:
                raise ValueError(f"{name} is larger than its world allows")
            file.seek(0)
            rows: Array = np.lib.format.read_array(file, allow_pickle=False)
        del self._members[f"{name}.npy"]
        return rows

    @contextmanager
    def _opened(self, name: str) -> Iterator[tuple[IO[bytes], tuple[int, ...], np.dtype[Any]]]:
        if not (member := self._members.get(f"{name}.npy")):
            raise ValueError(f"it has no {name}")
        with self._archive.open(member) as file:
            if np.lib.format.read_magic(file) != (1, 0):  # a later header can be of any length
                raise ValueError(f"{name} is not a .npy file of version 1")
            shape, _, dtype = np.lib.format.read_array_header_1_0(file)
            if math.prod(shape) * dtype.itemsize != member.file_size - file.tell():
                raise ValueError(f"{name} is not of the size that it states")
            yield file, shape, dtype
