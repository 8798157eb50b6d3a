"""Opening a world to run it, with the systems in a user's Python file, or only to look at it."""

import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

from wildkin.lab.code.file import PythonFile
from wildkin.records.user_state import Extras
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.schema import Scenario
from wildkin.simulation import Simulation
from wildkin.simulation.view import View
from wildkin.storage import saves
from wildkin.storage.snapshot import Snapshot
from wildkin.world import World, simulation_of, world_of


def open_world(
    source: Scenario | Path, seed: int, overrides: dict[str, Any], threads: int, path: Path | None
) -> World:
    """A new world of a scenario, which has its overrides already; or a save, which has its seed."""
    file = SystemsFile(path) if path else None
    if isinstance(source, Scenario):
        world = World(source, seed, threads=threads)
        if file:
            file.add_to(world)
        return world
    saved = saves.read(source)
    if saved.systems and not file:
        raise WildkinError(
            f"{source}: needs the systems {', '.join(saved.systems)}. "
            "Add --systems FILE.py or --code FILE.py, with the file that has them."
        )
    world = (
        file.revive(saved, threads)
        if file and saved.systems
        else world_of(Simulation.from_snapshot(saved, {}, threads))
    )
    simulation_of(world).override(overrides)
    if file and not saved.systems:
        file.add_to(world)
    return world


class SystemsFile(PythonFile):
    def add_to(self, world: World) -> None:
        if "add_systems" not in self.names:
            raise WildkinError(f"{self.path}: has no function add_systems(world). Add one.")
        with self.naming_the_line():
            self.names["add_systems"](world)

    def revive(self, saved: Snapshot, threads: int) -> World:
        """Only add_systems knows a nested or renamed function, so it is tried on a bare world.

        That same object then takes up the save, as such a function may have kept hold of it.
        """
        world = world_of(bare(Simulation, saved))
        if "add_systems" in self.names:
            self.add_to(world)
        functions = self.names | simulation_of(world).systems.functions
        if missing := [name for name in saved.systems if name not in functions]:
            raise WildkinError(f"{self.path}: has no system {missing[0]!r}, which the save needs.")
        warn_of_left_out(simulation_of(world), saved)
        simulation_of(world).restore(saved, functions, threads)
        return world


def bare(sort: type[Simulation], saved: Snapshot) -> Simulation:
    """Return the saved world with no systems. A new world can't begin from every scenario that a
    running one may have."""
    return sort.from_snapshot(replace(saved, systems={}, extras=Extras()))


def warn_of_left_out(world: Simulation, saved: Snapshot) -> None:
    for name in (name for name in world.systems.functions if name not in saved.systems):
        warnings.warn(f"The save has no system {name!r}, so it is left out.", stacklevel=1)


def open_to_look(path: Path) -> World:
    saved = saves.read(path)
    return world_of(Simulation.from_snapshot(saved, dict.fromkeys(saved.systems, _absent)))


def _absent(_: View) -> None:
    raise WildkinError("This save was opened without its systems, so it can't be stepped.")
