"""Moving several files into a folder so that it never holds some old ones and some new.

No system renames several files at once. So the moves are first written down, and whoever next opens
the folder can finish them. Then all the old files but the first give way to a note, and only then
do the new ones move in. The first file is always whole, old or new.
"""

import os
import sys
from itertools import count
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import SCRATCH, move, real, rename, replacing, sync_folder

WAITING = "waiting"  # in a scratch folder: the new files
_MOVES, _NOTE_FILE = "moves.json", "note.txt"
NOTE = b"Wildkin was stopped as it replaced this file. Repeat the command to put it in place.\n"

Name = Annotated[str, Field(pattern=r"^[^/\\]+$")]  # of a file, so that it leads nowhere else
Stamp = tuple[int, int] | None


class Moves(BaseModel):
    coming: list[Name]
    going: list[Name]
    found: dict[str, Stamp]  # what was there when the work began


def stamp(path: Path) -> Stamp:
    """The file's size and time, which change when it is written. None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns


def is_new(path: Path, found: Stamp) -> bool:
    """Whether someone else has written the file since it had that stamp."""
    if (now := stamp(path)) is None or now == found:
        return False
    return now[0] != len(NOTE) or path.read_bytes() != NOTE


def begin(scratch: Path, moves: Moves) -> None:
    sync_folder(scratch / WAITING)
    with replacing(scratch / _MOVES) as draft:
        draft.write_text(moves.model_dump_json(), "utf-8")


def is_unfinished(scratch: Path) -> bool:
    return (scratch / _MOVES).exists()


def unfinished_in(folder: Path) -> list[Path]:
    if not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises on an overlong name
        return []
    return [path.parent for path in folder.glob(f"{SCRATCH}/{_MOVES}")]


def finish(scratch: Path) -> list[str]:
    """Make whatever moves are left, into the scratch folder's parent. Returns all their names."""
    if not is_unfinished(scratch):
        return []
    try:
        moves = Moves.model_validate_json((scratch / _MOVES).read_bytes())
    except ValidationError:
        raise WildkinError(f"{scratch}: is damaged. Take what you need, and delete it.") from None
    folder, waiting = scratch.parent, scratch / WAITING
    left = [name for name in moves.coming if (waiting / name).exists()]
    for name in left:
        if is_new(folder / name, moves.found.get(name)):
            _set_aside(folder / name)
    for name in moves.going:
        if not is_new(folder / name, moves.found.get(name)):
            (folder / name).unlink(missing_ok=True)
    for name in moves.coming[1:]:
        if name in left and (folder / name).exists():
            (scratch / _NOTE_FILE).write_bytes(NOTE)
            move(scratch / _NOTE_FILE, folder / name)
    for name in left:
        move(waiting / name, folder / name)
    sync_folder(folder)
    (scratch / _MOVES).unlink()
    return moves.coming


def _set_aside(path: Path) -> None:
    path = real(path)
    names = (path.with_stem(f"{path.stem}-yours-{number}") for number in count(1))
    free = next(name for name in names if not os.path.lexists(name))
    rename(path, free)
    print(f"{path}: changed while Wildkin worked, so it is kept as {free}.", file=sys.stderr)
