"""Runs a job over ranges of rows, on threads where there are enough rows to repay them."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait

from wildkin.core.errors import WildkinError

MOST_THREADS = 256
LEAST_ROWS_A_THREAD = 1000


class Pool:
    def __init__(self, threads: int) -> None:
        if type(threads) is not int or not 1 <= threads <= MOST_THREADS:
            raise WildkinError(
                f"threads must be a whole number from 1 to {MOST_THREADS}, not {threads!r}."
            )
        self.threads = threads
        # Its threads start on first use, and end when the pool is collected.
        self._executor = ThreadPoolExecutor(threads, thread_name_prefix="wildkin")

    def run(self, rows: int, job: Callable[[int, int], None]) -> None:
        """Call `job(start, stop)` on ranges that cover `rows`, and wait for all of them."""
        parts = max(1, min(self.threads, rows // LEAST_ROWS_A_THREAD))
        if parts == 1:
            job(0, rows)
            return
        edges = [rows * part // parts for part in range(parts + 1)]
        others = [self._executor.submit(job, *edges[part : part + 2]) for part in range(1, parts)]
        try:
            job(0, edges[1])
        finally:
            wait(others)
        for other in others:
            other.result()
