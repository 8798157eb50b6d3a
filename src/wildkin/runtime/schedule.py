"""An ordered list of named systems, grouped in phases."""

from collections.abc import Callable, Iterable
from time import perf_counter
from typing import NamedTuple

from wildkin.runtime.errors import WildkinError, suggest


class Entry(NamedTuple):
    phase: str
    name: str
    run: Callable[[], None]
    is_needed: Callable[[], bool] | None = None  # None for always
    kernel: Callable[..., int] | None = None  # that the compiled step calls in place of `run`


class Schedule:
    """Systems run by phase, and within a phase in the order in which they were declared."""

    def __init__(self, phases: Iterable[str], systems: Iterable[Entry]) -> None:
        self.phases, self._declared = list(phases), list(systems)
        self.has_guests = False  # whether any system has been added to those of the engine
        self.review()

    def review(self) -> None:
        """Leave out the systems that aren't needed now, so that they cost a tick nothing."""
        self.systems = [it for it in self._declared if it.is_needed is None or it.is_needed()]
        self.kernels = tuple(it.kernel for it in self.systems if it.kernel)

    def add(self, name: str, after: str, run: Callable[[], None]) -> None:
        """Put a system at the end of the phase `after`."""
        if after not in self.phases:
            raise WildkinError(f"{after!r} is not a phase. {suggest(after, self.phases)}")
        self.has_guests = True
        self._declared.append(Entry(after, name, run))
        self._declared.sort(key=lambda system: self.phases.index(system.phase))
        self.review()

    def run(self) -> None:
        for system in self.systems:
            system.run()


class Profile:
    """Real seconds spent in each system, in the order in which they ran."""

    def __init__(self) -> None:
        self.ticks = 0
        self.seconds: dict[str, float] = {}

    def __str__(self) -> str:
        total = sum(self.seconds.values())
        if not self.ticks or not total:
            return "No tick was timed."
        rows = [*sorted(self.seconds.items(), key=lambda row: -row[1]), ("all", total)]
        width = max(len(name) for name, _ in rows)
        lines = [
            f"{name:{width}}  {1000 * seconds / self.ticks:9.3f}  {seconds / total:6.1%}"
            for name, seconds in rows
        ]
        return "\n".join([f"{'system':{width}}  ms a tick   share", *lines])


def run_tick(schedule: Schedule, profile: Profile | None) -> None:
    if profile is None:
        schedule.run()
        return
    for system in schedule.systems:
        run_timed(system.name, system.run, profile)
    profile.ticks += 1


def run_timed(name: str, run: Callable[[], None], profile: Profile | None) -> None:
    began = perf_counter()
    run()
    if profile is not None:
        profile.seconds[name] = profile.seconds.get(name, 0.0) + perf_counter() - began
