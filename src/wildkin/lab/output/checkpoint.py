"""A folder in which long work keeps its place, so that repeating its command carries it on."""

import hashlib
import re
import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import metadata
from pathlib import Path
from time import time
from typing import Annotated, Any, TypeVar
from zipfile import BadZipFile

from polars.exceptions import PolarsError
from pydantic import BaseModel, Field, ValidationError

from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import DRAFTS, WriteError, replacing, writing_to
from wildkin.runtime.seals import checksum

FOLDER = "wildkin-checkpoint"
INTERVAL_SECONDS = 30
_INDEX = "checkpoint.json"
_PART = r"^[a-z_]+-[0-9a-f]{16}\.[a-z]+$"

Part = Annotated[str, Field(pattern=_PART)]  # the name of a file in the folder
Notes = TypeVar("Notes", bound=BaseModel)


class _Index(BaseModel):
    job: str
    command: str
    parts: list[Part]
    notes: dict[str, Any]


def checksum_of(path: Path | None) -> str | None:
    """A file's checksum, for `job_of`. None if it can't be read, which its reader will report."""
    with suppress(OSError):
        return checksum(path) if path else None
    return None


def job_of(*facts: object) -> str:
    """A name for the work that these facts decide."""
    return hashlib.sha256(repr((metadata.version("wildkin"), facts)).encode()).hexdigest()


class Checkpoint:
    """A checkpoint is always whole: its parts get new names, and their index is replaced last.

    The caller must hold a reservation in the folder's parent.
    """

    def __init__(self, folder: Path, job: str, command: str) -> None:
        self.folder, self._job, self._command = folder, job, command
        self._taken_at = time()  # which runs on while the process or the machine sleeps
        self._is_refused = False
        with self.reading():
            path = folder / _INDEX
            self._index = _Index.model_validate_json(path.read_bytes()) if path.exists() else None

    @property
    def is_of_this_job(self) -> bool:
        return self._index is not None and self._index.job == self._job

    @property
    def is_due(self) -> bool:
        return not 0 <= time() - self._taken_at < INTERVAL_SECONDS

    def notes(self, form: type[Notes]) -> Notes | None:
        """The last checkpoint's notes, of whatever job. None if it has none of this form."""
        with suppress(ValidationError):
            return form.model_validate(self._index.notes) if self._index else None
        return None

    def require_no_other_job(self, replace: bool) -> None:
        """Refuse another job's checkpoint. With `replace`, it stays until this job takes one."""
        if not self._index or replace:
            return
        cause = f"from another command: `{self._index.command}`. Repeat that"
        if self._index.command == self._command:
            cause = "begun before this command's files, or Wildkin, changed. Put them back"
        raise WildkinError(
            f"{self.folder}: holds unfinished work, {cause} to carry it on, "
            "choose another --out, or add --replace."
        )

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, KeyError, BadZipFile, PolarsError) as error:
            raise WildkinError(
                f"{self.folder}: is damaged, so its work can't be carried on. "
                "Move it away to start afresh."
            ) from error

    def new_part(self, name: str) -> Path:
        """A free path, such as world-0123456789abcdef.wildkin for world.wildkin."""
        with writing_to(self.folder):
            self.folder.mkdir(exist_ok=True)
        return self.folder / name.replace(".", f"-{secrets.token_hex(8)}.")

    @contextmanager
    def taking(self) -> Iterator[None]:
        """Wraps the writing of a checkpoint. A full disk costs the checkpoint, not the work."""
        try:
            with writing_to(self.folder):
                yield
        except WriteError as error:
            if not self._is_refused:
                print(f"{error} Until then, no checkpoint is kept.", file=sys.stderr)
            self._is_refused = True
        self._taken_at = time()

    def take(self, notes: BaseModel, parts: Iterable[str]) -> None:
        """The parts must be on the disk already. Those that only the last one had are removed."""
        index = _Index(
            job=self._job, command=self._command, parts=list(parts), notes=notes.model_dump()
        )
        with replacing(self.folder / _INDEX) as draft:
            draft.write_text(index.model_dump_json(indent=1), "utf-8")
        self._index = index
        self.tidy()

    def discard(self) -> None:
        with suppress(OSError):
            (self.folder / _INDEX).unlink(missing_ok=True)
            self._index = None
        self.tidy()

    def tidy(self) -> None:
        """Remove the parts that the index doesn't list, and the folder if that empties it."""
        listed = set(self._index.parts if self._index else ())
        with suppress(OSError):
            for path in list(self.folder.iterdir()):
                if path.match(DRAFTS) or (re.match(_PART, path.name) and path.name not in listed):
                    path.unlink()
            self.folder.rmdir()


@contextmanager
def checkpoint_in(folder: Path, job: str, command: str) -> Iterator[Checkpoint]:
    checkpoint = Checkpoint(folder, job, command)
    try:
        yield checkpoint
    finally:
        checkpoint.tidy()
