"""Where the time of a tick goes."""

from collections.abc import Callable
from time import perf_counter

from wildkin.core.schedule import Schedule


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
