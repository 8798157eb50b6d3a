"""The most memory that a process has in use over a stretch of its life."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import psutil


@contextmanager
def watching(pid: int | None = None) -> Iterator[Callable[[], int]]:
    """Yield what gives the peak so far, in bytes. The system's own would count earlier peaks."""
    memory, done = psutil.Process(pid).memory_info, threading.Event()
    peak = memory().rss

    def watch() -> None:
        nonlocal peak
        while not done.wait(0.005):
            peak = max(peak, memory().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield lambda: peak
    finally:
        done.set()
        watcher.join()
