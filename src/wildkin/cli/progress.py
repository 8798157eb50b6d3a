"""Progress on standard error: bars on a terminal, and otherwise a few plain lines."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from rich.console import Console
from rich.progress import TextColumn, TimeRemainingColumn

from wildkin.lab.progress import SECONDS_BETWEEN_LINES, new_bar
from wildkin.lab.words import duration
from wildkin.runtime import backend
from wildkin.runtime.interrupts import raise_deferred_interrupt
from wildkin.world import World

COMPILING = "Compiling the engine. This takes up to a minute, once."


class Display:
    def __init__(self) -> None:
        self._console = Console(stderr=True)
        self._is_live = self._console.is_interactive
        self._said_compiling = False

    @contextmanager
    def compiling(self) -> Iterator[None]:
        """Shows nothing if the kernels are cached. Ctrl-C abandons the work between two kernels."""
        bar = new_bar(self._console)
        task = bar.add_task(COMPILING)

        def report(done: int, total: int) -> None:
            raise_deferred_interrupt()
            if not (self._is_live or self._said_compiling):
                print(COMPILING, file=sys.stderr)
            self._said_compiling = True
            bar.update(task, completed=done, total=total)
            bar.start()

        try:
            with backend.watch_compiling(report):
                yield
        finally:
            bar.live.stop()

    @contextmanager
    def running(self, world: World, end: int) -> Iterator[Callable[[], None]]:
        """Yield a function to call whenever the world has moved on toward the tick `end`."""
        goal = duration(end * world.scenario.time.tick)
        with self._following(world, world.tick, end) as update:
            yield lambda: update(world.tick, f"{duration(world.time):>11} of {goal}")

    @contextmanager
    def evolving(self, world: World, generations: int) -> Iterator[Callable[[float], None]]:
        """Yield a function to call with the generations done."""
        with self._following(world, 0, generations) as update:
            yield lambda done: update(done, f"generation {max(0, int(done))} of {generations}")

    @contextmanager
    def _following(
        self, world: World, start: int, end: int
    ) -> Iterator[Callable[[float, str], None]]:
        bar = new_bar(self._console, TimeRemainingColumn(), TextColumn("left"))
        task = bar.add_task("", total=end, completed=start)
        last_line = -math.inf

        def update(done: float, how_far: str) -> None:
            nonlocal last_line
            state = f"{how_far}, population {world.population:,}"
            bar.update(task, completed=done, description=state)
            if not self._is_live and monotonic() - last_line > SECONDS_BETWEEN_LINES:
                last_line = monotonic()
                left = bar.tasks[0].time_remaining
                estimate = f", about {duration(left)} left" if left else ""
                print(f"Running: {state.strip()}{estimate}", file=sys.stderr)

        bar.start()
        try:
            yield update
        finally:
            bar.live.stop()

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._console.status("Writing the results"):
            yield
