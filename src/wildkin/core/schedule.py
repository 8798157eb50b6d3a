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

    def __init__(self, systems: Iterable[System]) -> None:
        self.systems = list(systems)

    def add(self, name: str, after: str, run: Callable[[], None]) -> None:
        """Put a system at the end of the phase `after`."""
        phases = [system.phase for system in self.systems]
        if after not in phases:
            raise WildkinError(f"{after!r} is not a phase. {suggest(after, dict.fromkeys(phases))}")
        self.systems.insert(len(phases) - phases[::-1].index(after), System(after, name, run))

    def run(self) -> None:
        for system in self.systems:
            system.run()
