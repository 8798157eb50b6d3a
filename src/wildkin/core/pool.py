"""Runs a job over ranges of rows, on threads where there are enough rows to repay them."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from itertools import chain

from wildkin.core.errors import WildkinError

MOST_THREADS = 256
LEAST_ROWS_A_THREAD = 8000  # with fewer, waking it costs more than it saves
_PARTS_A_THREAD = 4  # so that one with easy rows takes more of them


class Pool:
    def __init__(self, threads: int) -> None:
        if type(threads) is not int or not 1 <= threads <= MOST_THREADS:
            raise WildkinError(
                f"threads must be a whole number from 1 to {MOST_THREADS}, not {threads!r}."
            )
        self.threads = self._in_use = threads
        self._hire()

    def _hire(self) -> None:
        """The threads start on first use, and end when the pool is collected."""
        self._process = os.getpid()
        self._executor = ThreadPoolExecutor(self.threads, thread_name_prefix="wildkin")

    def fit(self, rows: int) -> None:
        """From now on, use only as many threads as a world of this many rows repays."""
        self._in_use = max(1, min(self.threads, rows // LEAST_ROWS_A_THREAD))

    def run(self, rows: int, job: Callable[[int, int], None]) -> None:
        """Call `job(start, stop)` on ranges that cover `rows`, and wait for all of them."""
        threads = min(self._in_use, rows)
        if threads <= 1:
            job(0, rows)
            return
        if self._process != os.getpid():  # a forked process has none of its parent's threads
            self._hire()
        parts = min(rows, threads * _PARTS_A_THREAD)
        spare = iter(range(threads, parts))

        def work(first: int) -> None:
            for part in chain([first], spare):
                job(rows * part // parts, rows * (part + 1) // parts)

        others = [self._executor.submit(work, first) for first in range(1, threads)]
        try:
            work(0)
        finally:
            wait(others)
        for other in others:
            other.result()

    def each(self, *jobs: Callable[[], None]) -> None:
        """Do jobs that don't depend on one another."""

        def some(start: int, stop: int) -> None:
            for job in jobs[start:stop]:
                job()

        self.run(len(jobs), some)
