"""Letting threads work one at a time, in the order in which they asked."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from time import perf_counter

_CROWD = 4  # threads that are waiting


class _Waiter:
    def __init__(self, head_start: Callable[[], float]) -> None:
        self._since, self._head_start = perf_counter(), head_start
        self.call = Lock()  # released when its turn has come
        self.call.acquire()

    def place(self) -> float:
        return self._since - self._head_start()


class Turns:
    """A fair lock that only saves time, so it must not be relied on to keep threads apart.

    Python runs one thread at a time anyway, and changes thread at every kernel and system call.
    Threads that are left to do so spend more time on changing than on their work.
    """

    def __init__(self, seconds: float) -> None:
        """After `seconds`, a turn holds up no one: the next begins beside it."""
        self._seconds, self._lock = seconds, Lock()
        self._waiters: list[_Waiter] = []
        self._current: _Waiter | None = None
        self._began = 0.0
        self.hurried_by: set[object] = set()  # while any are here, turns are to be short

    @property
    def waiting(self) -> int:
        return len(self._waiters)

    @property
    def is_crowded(self) -> bool:
        return self.waiting >= _CROWD

    @contextmanager
    def take(self, head_start: Callable[[], float] = lambda: 0) -> Iterator[None]:
        """It counts as having waited for `head_start` more seconds, which may change meanwhile."""
        me = _Waiter(head_start)
        with self._lock:
            self._waiters.append(me)
            self._call_next()
        while not me.call.acquire(timeout=self._seconds):
            with self._lock:
                self._call_next()
        try:
            yield
        finally:
            with self._lock:
                if self._current is me:
                    self._current = None
                self._call_next()

    def _call_next(self) -> None:
        if self._waiters and (not self._current or perf_counter() > self._began + self._seconds):
            self._current, self._began = min(self._waiters, key=_Waiter.place), perf_counter()
            self._waiters.remove(self._current)
            self._current.call.release()


TURNS = Turns(0.1)  # for the whole process, as Python's own lock is
