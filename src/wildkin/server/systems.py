"""The user's systems in a server. Their code comes only from the file on the command line."""

from pathlib import Path

from wildkin.game.files import without_systems
from wildkin.lab.runs.opening import SystemsFile, bare, warn_of_left_out
from wildkin.runtime.errors import SystemFailedError, WildkinError
from wildkin.scenario.schema import Scenario
from wildkin.simulation import Simulation
from wildkin.storage.snapshot import Snapshot
from wildkin.world import world_of


class _Tolerant(Simulation):
    """It notes a system's failure and goes on, so that a replay can pass that tick again."""

    failure: str | None = None

    def _advance(self, most: int) -> None:
        try:
            super()._advance(most)
        except SystemFailedError as error:
            self.failure = self.failure or str(error)
        except SystemExit:  # which would end only the room's thread
            self.failure = f"A system called exit in tick {self.tick - 1}. Ctrl-C stops a server."


def take_failure(*worlds: Simulation | None) -> str | None:
    """Return the first failure of a system in these worlds since this was last asked."""
    found = None
    for world in worlds:
        if isinstance(world, _Tolerant):
            found, world.failure = found or world.failure, None
    return found


class ServedSystems:
    """Every world has its own call of add_systems, as a system may keep hold of its world."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._file = SystemsFile(path) if path else None

    def new_world(self, scenario: Scenario, seed: int) -> Simulation:
        world = (_Tolerant if self._file else Simulation)(scenario, seed)
        self.add_to(world)
        return world

    def add_to(self, world: Simulation) -> None:
        if self._file:
            self._file.add_to(world_of(world))

    def revive(self, saved: Snapshot) -> Simulation:
        """A save may be anyone's, so it can name only the functions that add_systems adds."""
        if not saved.systems:
            return (_Tolerant if self._file else Simulation).from_snapshot(saved)
        if not self._file:
            return without_systems(saved)
        world = bare(_Tolerant, saved)
        self.add_to(world)
        if missing := [name for name in saved.systems if name not in world.systems.functions]:
            raise WildkinError(f"needs the system {missing[0]!r}, which {self.path} does not add.")
        warn_of_left_out(world, saved)
        world.restore(saved)
        take_failure(world)
        return world

    def revive_or_add(self, saved: Snapshot) -> Simulation:
        world = self.revive(saved)
        if not saved.systems:
            self.add_to(world)
        return world


NO_SYSTEMS = ServedSystems()
