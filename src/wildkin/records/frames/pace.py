"""Turns a host's seconds into ticks, within a budget."""

import math
from collections.abc import Callable
from numbers import Real
from time import perf_counter

from wildkin.runtime.backend import kernel
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Float64, Table, only_row, table

MAX_SECONDS = 3600  # in one frame
_DEFAULT_BUDGET = 0.25  # of the frame's time
_MAX_OWED = 0.25  # seconds. Making up more would show as a burst of speed.
_TOLERANCE = 1e-6  # ticks, as six sixtieths of a second don't add up to a tenth exactly


class Debt:
    tick_seconds: Float64  # the caller sets this, and the rest begin at 0
    owed: Float64  # ticks
    share: Float64  # how far through the last tick the picture should be
    dropped: Float64  # seconds that the last frame gave up


class Timing(Bundle):
    debt: Table[Debt]  # one row


@kernel
def keep_pace(timing: Timing, seconds: float, ticks: int, is_done: int) -> int:
    """Add a host's seconds, take off the ticks that have been run, and return how many are due.

    Once a frame is done, what can't be made up soon is dropped.
    """
    debt = timing.debt[0]
    debt.owed += seconds / debt.tick_seconds - ticks
    if is_done:
        dropped = max(0, math.floor(debt.owed - _MAX_OWED / debt.tick_seconds))
        debt.owed -= dropped
        debt.dropped = dropped * debt.tick_seconds
    debt.share = min(1.0, max(0.0, debt.owed))
    return max(0, math.floor(debt.owed + _TOLERANCE))


class Pace:
    def __init__(self, tick_seconds: float, now: Callable[[], float] = perf_counter) -> None:
        self._timing, self._now = Timing(table(Debt, 1)), now
        self._debt: Debt = only_row(self._timing.debt)
        self._debt.tick_seconds = tick_seconds

    @property
    def share(self) -> float:
        return float(self._debt.share)

    def run(
        self, seconds: float, budget: float | None, tick: Callable[[], None]
    ) -> tuple[int, float]:
        """Returns the ticks run, and the seconds dropped. One tick runs whatever the budget."""
        if not isinstance(seconds, Real) or not 0 <= seconds <= MAX_SECONDS:
            raise WildkinError(f"seconds must be from 0 to {MAX_SECONDS:,}, not {seconds!r}.")
        if budget is None:
            budget = _DEFAULT_BUDGET * seconds
        if not isinstance(budget, Real) or not budget >= 0:
            raise WildkinError(f"budget must be a number of seconds, 0 or more, not {budget!r}.")
        due = keep_pace(self._timing, float(seconds), 0, 0)
        start, ticks = self._now(), 0
        while due:
            if ticks and (self._now() - start) * (ticks + 1) / ticks > budget:
                break  # one more would be likely to overrun
            due = keep_pace(self._timing, 0.0, 1, 0)  # first, as the tick may raise an error
            ticks += 1
            tick()
        keep_pace(self._timing, 0.0, 0, 1)
        return ticks, float(self._debt.dropped)
