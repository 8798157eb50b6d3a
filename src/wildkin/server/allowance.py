"""How fast a client may send requests ahead of their replies."""

from collections.abc import Callable
from time import perf_counter

from wildkin.core.errors import WildkinError


class Allowance:
    """A token bucket that holds one second's worth."""

    def __init__(self, per_second: int, now: Callable[[], float] = perf_counter) -> None:
        self._per_second, self._now = per_second, now
        self._left, self._filled = float(per_second), now()

    def spend(self) -> None:
        before, self._filled = self._filled, self._now()
        self._left = min(self._per_second, self._left + (self._filled - before) * self._per_second)
        if self._left < 1:
            raise WildkinError(
                f"Over {self._per_second:,} requests a second came without waiting for replies, "
                "so this one was not done. Wait for each reply, or send fewer."
            )
        self._left -= 1
