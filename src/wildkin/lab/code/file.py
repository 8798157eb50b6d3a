"""A user's Python file. Only a command line or a call names one, never another file."""

import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from wildkin.runtime.errors import WildkinError


class PythonFile:
    def __init__(self, path: Path) -> None:
        """This runs the file."""
        if path.suffix.lower() != ".py" or not path.is_file():
            raise WildkinError(f"{path}: no such Python file. Check the path.")
        self.path = path
        # Last, so that a neighbour named like an installed module can't take its place.
        sys.path.append(str(path.resolve().parent))
        with self.naming_the_line():
            self.names: dict[str, Any] = runpy.run_path(str(path))

    @contextmanager
    def naming_the_line(self) -> Iterator[None]:
        try:
            yield
        except (Exception, SystemExit) as error:
            frames, file = traceback.walk_tb(error.__traceback__), str(self.path)
            lines = [f", line {line}" for frame, line in frames if frame.f_code.co_filename == file]
            where = f"{self.path}{lines[-1] if lines else ''}"
            raise WildkinError(f"{where}: {type(error).__name__}: {error}") from error
