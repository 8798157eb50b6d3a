"""What a terminal shows: progress on standard error, as a bar or a few plain lines, and tables."""

import math
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from time import monotonic

from rich import box
from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Column, Table
from rich.text import Text

from wildkin.lab.words import duration
from wildkin.runtime import backend
from wildkin.runtime.interrupts import raise_deferred_interrupt

SECONDS_BETWEEN_LINES = 30
COMPILING = "Compiling the engine. This can take a minute, once."


class Display:
    def __init__(self) -> None:
        self._console = Console(stderr=True, force_jupyter=False)  # or it would need ipywidgets
        self._is_live = self._console.is_interactive
        self._said_compiling = False

    @contextmanager
    def compiling(self) -> Iterator[None]:
        """Shows nothing if the kernels are cached. Ctrl-C abandons the work between two kernels."""
        bar = self._bar(TextColumn("kernels: {task.completed}"))
        task = bar.add_task(COMPILING, total=None)

        def report(done: int) -> None:
            raise_deferred_interrupt()
            if not (self._is_live or self._said_compiling):
                print(COMPILING, file=sys.stderr)
            self._said_compiling = True
            bar.update(task, completed=done)
            bar.start()

        try:
            with backend.watch_compiling(report):
                yield
        finally:
            bar.live.stop()

    @contextmanager
    def progress(self, total: int, done: int = 0) -> Iterator[Callable[[float, str], None]]:
        """Yield a function to call with how much is done, and the same in words."""
        bar = self._bar(TimeRemainingColumn(), TextColumn("left"))
        bar.speed_estimate_period = math.inf  # runs differ in length, so average them all
        task = bar.add_task("", total=total, completed=done)
        last_line = -math.inf

        def update(done: float, state: str) -> None:
            nonlocal last_line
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
    def counting(self, total: int, done: int = 0) -> Iterator[Callable[[], None]]:
        """Yield a function to call as each run ends."""
        counts = count(done)
        with self.progress(total, done) as update:

            def count_one() -> None:
                update(runs := next(counts), f"{runs:,} of {total:,} runs")

            count_one()
            yield count_one

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._console.status("Writing the results"):
            yield

    def _bar(self, *columns: ProgressColumn) -> Progress:
        return Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(bar_width=None),
            *columns,
            console=self._console,
            transient=True,
            redirect_stdout=False,
            disable=not self._is_live,
        )


def table_of(rows: Iterable[Mapping[str, str | Text]], lines: bool = False) -> Table:
    listed = list(rows)
    columns = (Column(heading, overflow="fold") for heading in listed[0])
    table = Table(*columns, box=box.HORIZONTALS, show_lines=lines, pad_edge=False)
    for row in listed:
        table.add_row(*row.values())
    return table
