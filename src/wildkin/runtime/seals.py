"""Checksums that show whether Wildkin wrote a file and no one has edited it since.

A file with room for a comment is sealed: it holds its own checksum. The checksum of any other, such
as a table, is listed in a file that was written with it.
"""

import hashlib
import mmap
import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from wildkin.runtime.errors import WildkinError

_MARK, _DIGITS = b"wildkin-seal:", 64
BLANK_SEAL = _MARK.decode() + "0" * _DIGITS


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def seal(draft: Path) -> None:
    """Fill in the BLANK_SEAL that a file was written with."""
    with draft.open("rb+") as file, mmap.mmap(file.fileno(), 0) as content:
        digits, due = _find_seal(content)
        content[digits] = due


def is_sealed(path: Path) -> bool:
    with (
        suppress(OSError, ValueError),
        path.open("rb") as file,
        mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content,
    ):
        digits, due = _find_seal(content)
        return content[digits] == due
    return False


def _find_seal(content: mmap.mmap) -> tuple[slice, bytes]:
    """The place of the seal's digits, and the checksum of all else."""
    if (mark := content.rfind(_MARK)) < 0:
        raise ValueError("it has no seal")
    start = mark + len(_MARK)
    with memoryview(content) as view:
        hashed = hashlib.sha256(view[:start])
        hashed.update(view[start + _DIGITS :])
    return slice(start, start + _DIGITS), hashed.hexdigest().encode()


def is_own(path: Path, listed_in: Path | None = None) -> bool:
    """Whether the file can be replaced with no loss: it is absent, empty, sealed or listed."""
    with suppress(OSError):
        if not os.path.exists(path):  # noqa: PTH110 - Path.exists raises on an overlong name
            return True
        if not path.is_file():
            return False
        if not path.stat().st_size or is_sealed(path):
            return True
        return listed_in is not None and checksum(path).encode() in listed_in.read_bytes()
    return False


def require_own(paths: Iterable[Path], mend: str, listed_in: Path | None = None) -> None:
    for path in paths:
        if not is_own(path, listed_in):
            raise WildkinError(
                f"{path}: would be replaced, and has been edited or is not known to be "
                f"Wildkin's. {mend}"
            )
