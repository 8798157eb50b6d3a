"""Atomic writes: a file is never left half written, and keeps its link and its permissions."""

import errno
import os
import secrets
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from wildkin.runtime.errors import WildkinError

DRAFTS, SCRATCH = ".wildkin-*.part", ".wildkin-*.scratch"
ABANDONED_SECONDS = 3600  # no write pauses for this long
_PAUSES = (0.01, 0.05, 0.2, 0.5)  # seconds
_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_FORBIDDEN = (errno.EACCES, errno.EPERM, errno.EROFS)
BAKED_MARK = b"WILDKIN\x1a"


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
            mend = "Check that it and its folder are writable, and that no program has it open."
        return f"{self.path}: can't be written ({self.refusal.strerror or self.refusal}). {mend}"


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Report any OSError or WriteError in the block as a WriteError of this path."""
    try:
        yield
    except WriteError as error:
        raise WriteError(path, error.refusal) from error
    except OSError as error:
        raise WriteError(path, error) from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a temporary path to write, which takes the place of `path` once it is on the disk."""
    folder = real(path).parent
    draft = folder / DRAFTS.replace("*", secrets.token_hex(4))
    try:
        _clear_drafts(folder)
        if path.exists():
            require_replaceable(path)
            draft.touch(0o600)  # the old file may be private
        yield draft
        sync(draft)
        move(draft, path)
        sync_folder(folder)
    except OSError as error:
        raise WriteError(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def write_private(path: Path, text: str) -> None:
    """Write a text file that only the user may read, and make its folder if need be."""
    with writing_to(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.touch(0o600)
            draft.write_text(text, "utf-8")


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """Yield a new folder inside this one, and remove it afterwards."""
    scratch = new_scratch(folder)
    try:
        yield scratch
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def new_scratch(folder: Path) -> Path:
    """Make a temporary folder. On Windows, tempfile's are private, and it retries for hours."""
    scratch = folder / SCRATCH.replace("*", secrets.token_hex(4))
    scratch.mkdir()
    return scratch


def is_baked(path: Path) -> bool:
    """Whether a file begins as those of the native library do."""
    with suppress(OSError, ValueError):
        if path.is_file():  # as reading a pipe would empty it
            with path.open("rb") as file:
                return file.read(len(BAKED_MARK)) == BAKED_MARK
    return False


def real(path: Path) -> Path:
    """Follow any symbolic links. Path.resolve would raise RuntimeError on a loop."""
    return Path(os.path.realpath(path))


def require_replaceable(path: Path) -> None:
    """Refuse a read-only file, a device or a pipe, which a rename would silently replace."""
    if not path.is_file():
        raise OSError(errno.EINVAL, "it is not an ordinary file")
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")


def move(file: Path, path: Path) -> None:
    """Put a file where `path` leads, with the permissions and owner of the one that is there."""
    path = real(path)
    _copy_permissions(file, path)
    try:
        rename(file, path)
    except OSError as error:
        if error.errno != errno.EXDEV or file.parent == path.parent:
            raise
        with replacing(path) as draft:  # a link leads to another disk
            shutil.copyfile(file, draft)
        file.unlink()


def rename(file: Path, path: Path) -> None:
    """Rename with retries, as Windows refuses while a virus scanner has either file open."""
    for pause in _PAUSES:
        try:
            file.replace(path)
            return
        except PermissionError:
            time.sleep(pause)
    file.replace(path)


def _copy_permissions(file: Path, old: Path) -> None:
    """Copy the old file's owner and permissions, if it exists and the system allows that."""
    with suppress(OSError):
        if sys.platform != "win32":
            status = old.stat()
            os.chown(file, -1, status.st_gid)
            os.chown(file, status.st_uid, -1)  # which only root may change
    with suppress(OSError):
        shutil.copystat(old, file)
        os.utime(file)


def sync(file: Path) -> None:
    with file.open("rb+") as written:
        os.fsync(written.fileno())


def sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut. Windows and some network disks can't do this."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@cache  # once a process, as a sweep writes thousands of files in one folder
def _clear_drafts(folder: Path) -> None:
    """Delete the drafts that killed processes left."""
    for draft in folder.glob(DRAFTS):
        with suppress(OSError):  # as when it is renamed meanwhile
            if time.time() - draft.stat().st_mtime > ABANDONED_SECONDS:
                draft.unlink()
