"""The one thread that steps a world, and does all else to it between steps."""

import logging
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from threading import Event, Lock, Thread
from time import perf_counter
from typing import Any, NamedTuple, TypeVar

from wildkin.runtime.errors import WildkinError
from wildkin.server.clock import fine_timeouts
from wildkin.server.turns import TURNS

SLICE_SECONDS = 0.008  # of stepping, before it sees to requests again
# Between slices, while other rooms are waiting. A world that still owes ticks rests less.
_MAX_REST_SECONDS, _MAX_REST_IN_DEBT_SECONDS = 0.2, 0.04
# In the queue for turns. They are finite, so that nothing waits for ever.
_URGENT_HEAD_START, TICKS_HEAD_START = 2.0, 0.5
_IDLE_SECONDS = 1

Result = TypeVar("Result")
log = logging.getLogger(__name__)


def one_slice() -> Callable[[], bool]:
    """A test of whether the slice that begins now is over.

    A crowd loses much time in changing turns, so its slices are long. They are short while a
    player's action is being answered, as that has to wait for several turns.
    """
    began = perf_counter()

    def is_over() -> bool:
        stretch = (0.5 if TURNS.hurried_by else 2) if TURNS.is_crowded else 1
        return perf_counter() > began + stretch * SLICE_SECONDS

    return is_over


class _Job(NamedTuple):
    run: Callable[[], Any]
    is_urgent: Callable[[], bool]
    future: Future[Any]


class Room(ABC):
    def __init__(self, game_id: str) -> None:
        """This starts the thread, so a subclass calls it last."""
        self.id = game_id
        self._jobs: deque[_Job] = deque()
        self._has_jobs, self._closing = Event(), Lock()
        self._is_open, self._due_at = True, 0.0
        self._thread = Thread(target=self._run, name=f"room {game_id}", daemon=True)
        self._thread.start()

    def submit(
        self, job: Callable[[], Result], is_urgent: Callable[[], bool] = lambda: True
    ) -> Future[Result]:
        """While a job is urgent, this room goes ahead of others that are waiting for a turn."""
        future: Future[Result] = Future()
        with self._closing:
            if self._is_open:
                self._jobs.append(_Job(job, is_urgent, future))
            else:  # no thread would ever answer
                future.set_exception(WildkinError("That game has been closed."))
        self._has_jobs.set()
        return future

    def close(self) -> None:
        with self._closing:
            self._is_open = False
        self._has_jobs.set()
        self._thread.join()

    # The rest runs on the room's own thread.

    @abstractmethod
    def _wait(self) -> float:
        """Real seconds until a tick is due."""

    @abstractmethod
    def _keep_time(self) -> None:
        """Run any ticks that are due, for no longer than a slice."""

    @abstractmethod
    def _is_mid_tick(self) -> bool: ...

    @abstractmethod
    def _recover(self) -> None:
        """After a fault that may have left a tick half done."""

    @fine_timeouts()
    def _run(self) -> None:
        rests_until = 0.0
        while self._is_open or self._jobs:
            self._due_at = max(perf_counter() + self._wait(), rests_until)
            self._has_jobs.wait(min(self._due_at - perf_counter(), _IDLE_SECONDS))
            with TURNS.take(self._head_start):
                self._has_jobs.clear()
                # Only those now waiting, so that no number of requests can stop the world.
                for _ in range(len(self._jobs)):
                    self._do(self._jobs.popleft())
                if (now := perf_counter()) < rests_until:
                    continue
                try:
                    self._keep_time()
                except Exception:
                    log.exception("The world could not go on.")
                    self._recover()
                # Several ticks together cost far less than each alone, with cold caches.
                most = _MAX_REST_SECONDS if self._wait() else _MAX_REST_IN_DEBT_SECONDS
                rests_until = now + min(TURNS.waiting * SLICE_SECONDS, most)

    def _head_start(self) -> float:
        """Any thread may ask."""
        if any(job.is_urgent() for job in self._jobs.copy()):
            return _URGENT_HEAD_START
        return TICKS_HEAD_START if perf_counter() >= self._due_at else 0

    def _do(self, job: _Job) -> None:
        if job.future.set_running_or_notify_cancel():
            try:
                job.future.set_result(job.run())
            except Exception as error:
                if self._is_mid_tick():
                    self._recover()
                job.future.set_exception(error)
