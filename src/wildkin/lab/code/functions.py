"""The functions that a run calls: its setup, its logs and its measures."""

import random
import traceback
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from wildkin.lab.code.file import PythonFile
from wildkin.lab.code.fingerprint import fingerprint
from wildkin.lab.code.packing import has_own_generator, is_users_file, packed
from wildkin.records.user_logs import Cell, cell_of
from wildkin.runtime.errors import WildkinError
from wildkin.world import World, simulation_of

MAX_COLUMNS = 1024  # of one measure
MAX_TEXT = 10_000
OfWorld = Callable[[World], object]


class FunctionFailedError(WildkinError):
    place: tuple[str, int] | None = None  # the last line of the user's that ran


class CodeFile(PythonFile):
    """The file of `--code`."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.setup = self.names.get("setup", self.names.get("add_systems"))
        self.measures, self.log = (self.names.get(name, {}) for name in ("MEASURES", "LOG"))
        if not (self.setup or self.measures or self.log):
            raise WildkinError(
                f"{path}: has no function setup(world), and no table MEASURES or LOG. Add one."
            )


@dataclass(frozen=True)
class Functions:
    """They are pickled together, so that a measure can read what a setup has kept for it."""

    setup: OfWorld | None = None
    log: dict[str, OfWorld | str] = field(default_factory=dict)
    measures: dict[str, OfWorld] = field(default_factory=dict)

    def _labelled(self) -> dict[str, object]:
        return {
            **({"setup": self.setup} if self.setup else {}),
            **{f"the log {name!r}": it for name, it in self.log.items()},
            **{f"the measure {name!r}": it for name, it in self.measures.items()},
        }

    def fingerprints(self) -> dict[str, str]:
        return {label: fingerprint(it) for label, it in self._labelled().items()}

    def packed(self) -> bytes:
        for label, function in self._labelled().items():
            try:
                repeats_numbers = has_own_generator(function)  # it is pickled to find out
            except Exception as error:
                raise WildkinError(
                    f"Can't send {label} to the workers ({error}). It may use an open file, a "
                    "lock or a connection from outside it. Make that inside the function."
                ) from error
            if repeats_numbers:
                warnings.warn(
                    f"Every run gets a copy of the random generator that {label} uses, and so "
                    "the same numbers. Make it in the function: np.random.default_rng(world.seed).",
                    RuntimeWarning,
                    stacklevel=4,
                )
        return packed(self)

    def set_up(self, world: World) -> None:
        # Or a function that draws from these would depend on which runs its worker had done.
        random.seed(world.seed)
        np.random.seed(world.seed % 2**32)
        pl.set_random_seed(world.seed % 2**64)
        if self.setup:
            with _blaming("setup"):
                returned = self.setup(world)
                if isinstance(returned, World) and returned is not world:
                    raise WildkinError(
                        "it returned another world. Change the one that it is given."
                    )

    def start_logs(self, world: World) -> None:
        """A bare name may be of a log that the setup has already begun."""
        for name, measure in self.log.items():
            if measure != name or name not in simulation_of(world).loggers.functions:
                with _blaming(f"The log {name!r}"):
                    world.add_log(name, measure)

    def measure(self, world: World, taken: Collection[str]) -> dict[str, dict[str, Cell]]:
        """Return each measure's columns. None may have a name that is `taken`."""
        found, used = {}, {*taken, *self.measures}
        for name, function in self.measures.items():
            with _blaming(f"The measure {name!r}"):
                found[name] = cells = _cells(name, function(world))
                if clashes := sorted((cells.keys() - {name}) & used):
                    raise WildkinError(f"its column {clashes[0]} is already one. Rename it.")
                used |= cells.keys()
        return found


def _cells(name: str, value: Any) -> dict[str, Cell]:
    if not isinstance(value, Mapping):
        cells = {name: cell_of(value)}
    elif len(value) > MAX_COLUMNS:
        raise WildkinError(f"it returned {len(value):,} values, and the limit is {MAX_COLUMNS:,}.")
    else:
        cells = {f"{name}_{key}": cell_of(inner) for key, inner in value.items()}
    for text in (it for it in (*cells, *cells.values()) if isinstance(it, str)):
        if len(text.encode()) > MAX_TEXT:
            raise WildkinError(f"it returned text of over {MAX_TEXT:,} bytes, the limit.")
    return cells


@contextmanager
def _blaming(who: str) -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # an exit, or a panic in Polars, ends only this run
        cause = error if isinstance(error, WildkinError) else f"{type(error).__name__}: {error}"
        frames = traceback.walk_tb(error.__traceback__)
        places = [(frame.f_code.co_filename, line) for frame, line in frames]
        place = next((it for it in reversed(places) if _is_written_by_user(it[0])), None)
        where = f"{Path(place[0]).name}, line {place[1]}: " if place else ""
        failure = FunctionFailedError(f"{who} failed: {where}{cause}")
        failure.place = place
        raise failure from error


def _is_written_by_user(file: str) -> bool:
    """The frames of compiled libraries name their sources too, by relative paths."""
    return is_users_file(file) and not file.endswith((".pyx", ".pxd", ".c"))
