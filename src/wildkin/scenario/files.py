"""Settings that name a file. Only the loader reads these: a Scenario holds their content."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from wildkin.core.errors import WildkinError
from wildkin.scenario import pack_file, pictures
from wildkin.scenario.problems import Key

# A reader returns what takes the path's place. Its ValueError is worded to follow the path.
READERS: dict[Key, Callable[[Path], Any]] = {
    ("map", "heightmap"): pictures.read,
    ("map", "blocked"): pictures.read,
    ("fauna",): pack_file.read,
}


def set_in(settings: dict[str, Any]) -> Iterator[tuple[Key, dict[str, Any]]]:
    """Each such key that the settings have, with the table that holds it."""
    for key in READERS:
        table: Any = settings
        for part in key[:-1]:
            table = table.get(part) if isinstance(table, dict) else None
        if isinstance(table, dict) and key[-1] in table:
            yield key, table


def content(key: Key, value: Any, folder: Path, origin: str) -> Any:
    """What the file holds, if `value` is a path from `folder`; otherwise the value itself."""
    if not isinstance(value, str | os.PathLike) or str(value).startswith(pictures.EMBEDDED):
        return value
    path = folder / value
    where = f"{origin}: {'.'.join(key)}:"
    try:
        return READERS[key](path)
    except OSError as error:
        problem = f"{path} can't be read ({error.strerror}). Check the path."
        raise WildkinError(f"{where} {problem}") from None
    except WildkinError as error:
        raise WildkinError(f"{where} {error}") from None
    except ValueError as error:
        raise WildkinError(f"{where} {path} {error}") from None
