"""Progress through many runs."""

import math
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from rich.progress import TextColumn, TimeRemainingColumn

from wildkin.cli.progress import SECONDS_BETWEEN_LINES, Display


class RunsDisplay(Display):
    @contextmanager
    def counting(self, total: int) -> Iterator[Callable[[], None]]:
        """Yield a function to call as each run ends."""
        bar = self._bar(TimeRemainingColumn(), TextColumn("left"))
        bar.speed_estimate_period = math.inf  # runs differ in length, so average them all
        task = bar.add_task("", total=total)
        last_line = -math.inf

        def advance(runs: int = 1) -> None:
            nonlocal last_line
            bar.advance(task, runs)
            state = f"{bar.tasks[0].completed:,.0f} of {total:,} runs"
            bar.update(task, description=state)
            if not self._is_live and monotonic() - last_line > SECONDS_BETWEEN_LINES:
                last_line = monotonic()
                print(f"Running: {state}", file=sys.stderr)

        advance(0)
        bar.start()
        try:
            yield advance
        finally:
            bar.live.stop()
