"""Settings that name a file. Only the loader reads these: a Scenario holds their content."""

import os
import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from stat import S_ISREG
from typing import Any

from wildkin.runtime.errors import WildkinError
from wildkin.scenario import fauna, picture_files, pictures
from wildkin.scenario.problems import Key, show

# A reader returns what takes the path's place. Its ValueError is worded to follow the path.
READERS: dict[Key, Callable[[Path], Any]] = {
    ("map", "heightmap"): picture_files.read,
    ("map", "blocked"): picture_files.read,
    ("fauna",): fauna.read_pack,
}
_NOT_PATHS = (pictures.EMBEDDED, picture_files.ARRAY)


def set_in(settings: dict[str, Any]) -> Iterator[tuple[Key, dict[str, Any]]]:
    """Yield each key of READERS that the settings have, with the table that holds it."""
    for key in READERS:
        table: Any = settings
        for part in key[:-1]:
            table = table.get(part) if isinstance(table, dict) else None
        if isinstance(table, dict) and key[-1] in table:
            yield key, table


def path_from(folder: Path, given: str | os.PathLike[str], context: str) -> Path:
    """Where a path leads, whichever system it was typed on. `context` begins a refusal."""
    if not isinstance(given, str):
        return folder / given
    if any(letter < " " for letter in given):
        raise WildkinError(
            f"{context}{show(given)} is not a path, as in double quotes \\ begins an escape. "
            "Write / for \\."
        )
    portable = given.replace("\\", "/")
    # A file that has been on a Mac may have the accents in its name apart from their letters.
    spellings = (given, *(unicodedata.normalize(form, portable) for form in ("NFC", "NFD")))
    paths = [folder / spelling for spelling in spellings]
    return next(filter(os.path.exists, paths), paths[0])


def content(key: Key, value: Any, folder: Path, origin: str) -> Any:
    """What the file holds, if `value` is a path from `folder`; otherwise the value itself."""
    if not isinstance(value, str | os.PathLike) or str(value).startswith(_NOT_PATHS):
        return value
    where = f"{origin}: {'.'.join(key)}:"
    path = path_from(folder, value, f"{where} ")
    try:
        if not S_ISREG(path.stat().st_mode):  # a pipe or a device may never end
            raise ValueError("is not a file. Check the path.")
        return READERS[key](path)
    except OSError as error:
        problem = f"{path} can't be read ({error.strerror}). Check the path."
        raise WildkinError(f"{where} {problem}") from None
    except WildkinError as error:
        raise WildkinError(f"{where} {error}") from None
    except ValueError as error:
        raise WildkinError(f"{where} {path} {error}") from None
