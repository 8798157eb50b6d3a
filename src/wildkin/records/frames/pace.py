"""Turns a host's seconds into ticks, within a budget."""

import math
from collections.abc import Callable
from numbers import Real
from time import perf_counter

from wildkin.runtime.errors import WildkinError

_DEFAULT_BUDGET = 0.25  # of the frame's time
_MAX_OWED = 0.25  # seconds. Making up more would show as a burst of speed.
_MAX_SECONDS = 3600
_TOLERANCE = 1e-6  # ticks, as six sixtieths of a second don't add up to a tenth exactly


class Pace:
    def __init__(self, tick_seconds: float, now: Callable[[], float] = perf_counter) -> None:
        self._tick_seconds, self._now = tick_seconds, now
        self._owed = 0.0  # ticks

    @property
    def share(self) -> float:
        """How far through the last tick the picture should be."""
        return min(1.0, max(0.0, self._owed))

    def run(
        self, seconds: float, budget: float | None, tick: Callable[[], None]
    ) -> tuple[int, float]:
        """Returns the ticks run, and the seconds dropped. One tick runs whatever the budget."""
        if not isinstance(seconds, Real) or not 0 <= seconds <= _MAX_SECONDS:
            raise WildkinError(f"seconds must be from 0 to {_MAX_SECONDS:,}, not {seconds!r}.")
        if budget is None:
            budget = _DEFAULT_BUDGET * seconds
        if not isinstance(budget, Real) or not budget >= 0:
            raise WildkinError(f"budget must be a number of seconds, 0 or more, not {budget!r}.")
        self._owed += float(seconds) / self._tick_seconds
        start, ticks = self._now(), 0
        while self._owed >= 1 - _TOLERANCE:
            if ticks and (self._now() - start) * (ticks + 1) / ticks > budget:
                break  # one more would be likely to overrun
            self._owed -= 1
            ticks += 1
            tick()
        dropped = max(0, math.floor(self._owed - _MAX_OWED / self._tick_seconds))
        self._owed -= dropped
        return ticks, dropped * self._tick_seconds
