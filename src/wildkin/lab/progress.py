"""Progress on standard error: a bar on a terminal, or else a few plain lines."""

import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from time import monotonic

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Column, Table
from rich.text import Text

from wildkin.lab.words import duration
from wildkin.runtime import backend
from wildkin.runtime.interrupts import raise_deferred_interrupt
from wildkin.world import World

SECONDS_BETWEEN_LINES = 30
COMPILING = "Compiling the engine. This takes up to a minute, once."


def new_bar(console: Console, *columns: ProgressColumn) -> Progress:
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(bar_width=None),
        *columns,
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_interactive,
    )


@contextmanager
def counting(total: int, done: int = 0) -> Iterator[Callable[[], None]]:
    """Yield a function to call as each run ends."""
    console = Console(stderr=True, force_jupyter=False)  # a notebook's bar would need ipywidgets
    bar = new_bar(console, TimeRemainingColumn(), TextColumn("left"))
    bar.speed_estimate_period = math.inf  # runs differ in length, so average them all
    task = bar.add_task("", total=total, completed=done)
    last_line = -math.inf

    def advance(runs: int = 1) -> None:
        nonlocal last_line
        bar.advance(task, runs)
        state = f"{bar.tasks[0].completed:,.0f} of {total:,} runs"
        bar.update(task, description=state)
        if not console.is_interactive and monotonic() - last_line > SECONDS_BETWEEN_LINES:
            last_line = monotonic()
            print(f"Running: {state}", file=sys.stderr)

    advance(0)
    bar.start()
    try:
        yield advance
    finally:
        bar.live.stop()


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


def table_of(rows: Iterable[Mapping[str, str | Text]], lines: bool = False) -> Table:
    listed = list(rows)
    columns = (Column(heading, overflow="fold") for heading in listed[0])
    table = Table(*columns, box=box.HORIZONTALS, show_lines=lines, pad_edge=False)
    for row in listed:
        table.add_row(*row.values())
    return table
