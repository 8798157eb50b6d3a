"""A thread pool that runs a job over ranges of rows, if there are enough rows to gain by it."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from functools import cache
from itertools import chain

from wildkin.runtime.errors import WildkinError
from wildkin.runtime.numbers import is_whole

MAX_THREADS = 256
MIN_ROWS_A_THREAD = 8000  # with fewer, waking a thread costs more than it saves
MIN_ROWS_IN_A_TEAM = 1500  # for each thread of the compiled step, which need no waking
_SMALLEST_PART = 1 / 32  # of a thread's share


class Pool:
    def __init__(self, threads: int) -> None:
        if not (is_whole(threads) and 1 <= threads <= MAX_THREADS):
            raise WildkinError(
                f"threads must be a whole number from 1 to {MAX_THREADS}, not {threads!r}."
            )
        self.threads = self.in_use = int(threads)
        self.team = 1  # how many threads the compiled step uses
        self._make_executor()

    def _make_executor(self) -> None:
        """The threads start on first use, and end when the pool is collected."""
        self._process = os.getpid()
        self._executor = ThreadPoolExecutor(self.threads, thread_name_prefix="wildkin")

    def fit(self, rows: int) -> None:
        """Use only as many threads as speed up a world of this many rows."""
        self.in_use = max(1, min(self.threads, rows // MIN_ROWS_A_THREAD))
        # A team's threads never sleep, so more than there are cores would hold one another up.
        team = min(self.threads, rows // MIN_ROWS_IN_A_TEAM)
        self.team = min(team, _cores()) if team > 1 else 1

    def run(self, rows: int, job: Callable[[int, int, int], None]) -> None:
        """Call `job(thread, start, stop)` on ranges that cover `rows`, and wait for all of them."""
        threads = min(self.in_use, rows)
        if threads <= 1:
            job(0, 0, rows)
            return
        parts = list(_shrinking_parts(rows, threads))
        spare = iter(parts[threads:])

        def work(thread: int) -> None:
            for start, stop in chain([parts[thread]], spare):
                job(thread, start, stop)

        self.each(min(threads, len(parts)), work)

    def each(self, threads: int, work: Callable[[int], None]) -> None:
        """Call `work(thread)` on so many threads, of which this is the first, and wait for all."""
        if self._process != os.getpid():  # a forked process has none of its parent's threads
            self._make_executor()
        others = [self._executor.submit(work, thread) for thread in range(1, threads)]
        try:
            work(0)
        finally:
            wait(others)
        for other in others:
            other.result()


@cache
def _cores() -> int:
    """That this process may use, within any quota that its container has."""
    from loky import cpu_count  # late: it is slow to import, and `wildkin ship` leaves it out

    return int(cpu_count())


def _shrinking_parts(rows: int, threads: int) -> Iterator[tuple[int, int]]:
    """Split the rows into ranges. The last are small, so that the threads finish together."""
    start, least = 0, max(1, int(rows / threads * _SMALLEST_PART))
    while start < rows:
        stop = min(rows, start + max(least, (rows - start) // (2 * threads)))
        yield start, stop
        start = stop
