"""Writing a file without ever leaving half of one."""

import errno
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from wildkin.core.errors import WildkinError

DRAFTS = ".wildkin-*.part"
ABANDONED_SECONDS = 3600  # no write pauses for this long
_PAUSES = (0.01, 0.05, 0.2, 0.5)  # seconds
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_FORBIDDEN = (errno.EACCES, errno.EPERM, errno.EROFS)


class WriteError(WildkinError):
    """The disk refused a file. The same write may work later, or elsewhere."""

    def __init__(self, path: Path, refusal: OSError) -> None:
        super().__init__(path, refusal)
        self.path, self.refusal = path, refusal

    def __str__(self) -> str:
        mend = "Check that its folder exists, is writable and has room."
        if self.refusal.errno in _FULL:
            mend = "Make room on that disk."
        elif self.refusal.errno in _FORBIDDEN:
            mend = "Check that its folder is writable, and that no program has it open."
        return f"{self.path}: can't be written ({self.refusal.strerror or self.refusal}). {mend}"


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Put any refusal by the disk down to this path."""
    try:
        yield
    except WriteError as error:
        raise WriteError(path, error.refusal) from error
    except OSError as error:
        raise WriteError(path, error) from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write, which takes the place of `path` once it is on the disk."""
    draft = path.parent / DRAFTS.replace("*", secrets.token_hex(4))
    try:
        _clear_drafts(path.parent.absolute())
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        move(draft, path)
    except OSError as error:
        raise WriteError(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def move(file: Path, path: Path) -> None:
    """Windows refuses while any program reads either, as a virus scanner does for a moment."""
    for pause in _PAUSES:
        try:
            file.replace(path)
            break
        except PermissionError:
            time.sleep(pause)
    else:
        file.replace(path)
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    """So that a renaming outlasts a power cut. Windows and some network disks can't do this."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@cache  # once a process, as a sweep writes thousands of files in one folder
def _clear_drafts(folder: Path) -> None:
    """Those that killed processes left."""
    for draft in folder.glob(DRAFTS):
        with suppress(OSError):  # as when it is renamed meanwhile
            if time.time() - draft.stat().st_mtime > ABANDONED_SECONDS:
                draft.unlink()
