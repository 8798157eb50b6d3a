"""Opening a world with the systems in a user's Python file."""

import runpy
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from wildkin.core.errors import WildkinError
from wildkin.records import saves
from wildkin.scenario.schema import Scenario
from wildkin.view import UserSystem
from wildkin.world import World, load


def open_world(
    source: Scenario | Path, seed: int, overrides: dict[str, Any], threads: int, path: Path | None
) -> World:
    """A new world of a scenario, which has its overrides already; or a save, which has its seed."""
    file = SystemsFile(path) if path else None
    systems = {}
    if isinstance(source, Scenario):
        world = World(source, seed, threads=threads)
    else:
        systems = file.for_save(source) if file else {}
        world = load(source, systems=systems, overrides=overrides, threads=threads)
    if file and not systems:
        file.add_to(world)
    return world


class SystemsFile:
    def __init__(self, path: Path) -> None:
        if path.suffix != ".py" or not path.is_file():
            raise WildkinError(f"{path}: no such Python file. Check the path.")
        self._path = path
        with self._blamed():
            self._names: dict[str, Any] = runpy.run_path(str(path))

    def add_to(self, world: World) -> None:
        if "add_systems" not in self._names:
            raise WildkinError(f"{self._path}: has no function add_systems(world). Add one.")
        with self._blamed():
            self._names["add_systems"](world)

    def for_save(self, save: Path) -> dict[str, UserSystem]:
        """The functions that are named as the save's systems are."""
        names = saves.read(save).systems
        if missing := [name for name in names if name not in self._names]:
            raise WildkinError(f"{self._path}: has no function {missing[0]}, which {save} needs.")
        return {name: self._names[name] for name in names}

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            frames, file = traceback.walk_tb(error.__traceback__), str(self._path)
            lines = [f", line {line}" for frame, line in frames if frame.f_code.co_filename == file]
            where = f"{self._path}{lines[-1] if lines else ''}"
            raise WildkinError(f"{where}: {type(error).__name__}: {error}") from error
