"""Progress through many runs, on standard error: a bar on a terminal, or else a few plain lines."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, TextColumn, TimeRemainingColumn

SECONDS_BETWEEN_LINES = 30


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
