"""Turns real time into ticks."""

import ctypes
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from time import perf_counter
from typing import Literal

Speed = float | Literal["top"]

MAX_DEBT_SECONDS = 0.5  # of real time. A world that falls further behind does not catch up.
_TOP_TICKS = 10**6
_MEASURED_SECONDS = 2


@contextmanager
def fine_timeouts() -> Iterator[None]:
    """Windows ends a thread's wait up to 15.6 ms late, unless the process asks for better."""
    with ExitStack() as stack:
        if sys.platform == "win32":
            timers, milliseconds = ctypes.WinDLL("winmm"), 1
            timers.timeBeginPeriod(milliseconds)
            stack.callback(timers.timeEndPeriod, milliseconds)
        yield


class Clock:
    def __init__(self, tick_seconds: float, now: Callable[[], float] = perf_counter) -> None:
        self._tick_seconds, self._now = tick_seconds, now
        self._laps: deque[tuple[float, int]] = deque()  # when some ticks ended, and how many
        self.set(1)

    def set(self, speed: Speed) -> None:
        self.speed = speed
        self._reached = self._now()  # the real time that the world has caught up with
        self._laps.clear()

    def wait(self) -> float:
        """Real seconds until a tick is due."""
        if self.speed == "top":
            return 0
        return max(0, self._reached + self._period - self._now())

    def due(self) -> int:
        if self.speed == "top":
            return _TOP_TICKS
        now = self._now()
        self._reached = max(self._reached, now - self._period - MAX_DEBT_SECONDS)
        return int((now - self._reached) / self._period)

    def stepped(self, ticks: int) -> None:
        now = self._now()
        self._reached += ticks * self._period
        self._laps.append((now, ticks))
        while len(self._laps) > 2 and self._laps[1][0] < now - _MEASURED_SECONDS:
            self._laps.popleft()

    def real_speed(self) -> float:
        """Simulated seconds to a real one, lately."""
        if len(self._laps) < 2 or (span := self._laps[-1][0] - self._laps[0][0]) <= 0:
            return 0 if self.speed == "top" else self.speed
        ticks = sum(ticks for _, ticks in self._laps) - self._laps[0][1]
        return ticks * self._tick_seconds / span

    @property
    def _period(self) -> float:
        """Real seconds between ticks."""
        if self.speed == "top":
            return 0
        return self._tick_seconds / self.speed if self.speed else float("inf")
