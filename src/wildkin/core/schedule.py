"""An ordered list of named systems, grouped in phases."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from wildkin.core.errors import WildkinError, suggest


class System(NamedTuple):
    phase: str
    name: str
    run: Callable[[], None]


class Schedule:
    """Systems run by phase, and within a phase in the order in which they were declared."""

    def __init__(self, phases: Iterable[str], systems: Iterable[System]) -> None:
        self.phases, self.systems = list(phases), list(systems)

    def add(self, name: str, after: str, run: Callable[[], None]) -> None:
        """Put a system at the end of the phase `after`."""
        if after not in self.phases:
            raise WildkinError(f"{after!r} is not a phase. {suggest(after, self.phases)}")
        self.systems.append(System(after, name, run))
        self.systems.sort(key=lambda system: self.phases.index(system.phase))

    def run(self) -> None:
        for system in self.systems:
            system.run()
