"""Where the time of a tick goes."""

from collections.abc import Callable
from time import perf_counter


class Profile:
    """Real seconds spent in each system, in the order in which they ran."""

    def __init__(self) -> None:
        self.ticks = 0
        self.seconds: dict[str, float] = {}

    def time(self, name: str, run: Callable[[], None]) -> None:
        began = perf_counter()
        run()
        self.seconds[name] = self.seconds.get(name, 0.0) + perf_counter() - began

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
