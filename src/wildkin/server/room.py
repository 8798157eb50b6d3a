"""The one thread that steps a world, and does all else to it between steps."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from time import perf_counter
from typing import Any, TypeVar

from wildkin.server.clock import fine_timeouts

SLICE_SECONDS = 0.008  # of stepping, before it sees to requests again
_IDLE_SECONDS = 1

Result = TypeVar("Result")
log = logging.getLogger(__name__)


def one_slice() -> Callable[[], bool]:
    """A test of whether the slice that begins now is over."""
    end = perf_counter() + SLICE_SECONDS
    return lambda: perf_counter() > end


class Room(ABC):
    def __init__(self, game_id: str) -> None:
        """This starts the thread, so a subclass calls it last."""
        self.id = game_id
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._is_open = True
        self._thread = Thread(target=self._run, name=f"room {game_id}", daemon=True)
        self._thread.start()

    def submit(self, job: Callable[[], Result]) -> Future[Result]:
        future: Future[Result] = Future()
        self._jobs.put((job, future))
        return future

    def close(self) -> None:
        self._is_open = False
        self.submit(lambda: None)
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
        while self._is_open or not self._jobs.empty():
            self._do_jobs(min(self._wait(), _IDLE_SECONDS))
            try:
                self._keep_time()
            except Exception:
                log.exception("The world could not go on.")
                self._recover()

    def _do_jobs(self, patience: float) -> None:
        """Only those now waiting, so that no number of requests can stop the world."""
        with suppress(Empty):
            for _ in range(max(1, self._jobs.qsize())):
                job, future = self._jobs.get(timeout=patience)
                if future.set_running_or_notify_cancel():
                    try:
                        future.set_result(job())
                    except Exception as error:
                        if self._is_mid_tick():
                            self._recover()
                        future.set_exception(error)
