"""Runs independent jobs in worker processes, one thread each."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from threading import Thread
from typing import TypeVar

import wildkin
from wildkin.core.errors import WildkinError
from wildkin.core.interrupts import deferred_interrupt

Result = TypeVar("Result")

# Libraries read these as they are imported. One thread also fixes the order of their sums.
_THREAD_LIMITS = ("POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def warm_up() -> None:
    """Fill the kernels' cache, or every worker would compile them."""
    world = wildkin.World(overrides={"map.width": 32, "map.height": 32})
    world.step()
    world.creatures()


def in_parallel(
    jobs: Sequence[Callable[[], Result]],
    workers: int | None = None,
    on_done: Callable[[Result], object] = lambda _: None,
) -> list[Result]:
    """The results of picklable jobs, in the jobs' order.

    Ctrl-C, or an error in one job, ends every worker at once.
    """
    warm_up()
    spawn = multiprocessing.get_context("spawn")
    lifeline, held_end = spawn.Pipe(duplex=False)
    size = max(1, min(workers or cores(), len(jobs)))
    with lifeline, ProcessPoolExecutor(size, spawn, _start_worker, (lifeline,)) as pool, held_end:
        try:
            with deferred_interrupt(), _deaf_from_birth(), _one_thread_each():
                futures = [pool.submit(job) for job in jobs]
            for future in as_completed(futures):
                on_done(future.result())
        except BrokenProcessPool as error:
            raise WildkinError(
                "A worker process died, perhaps for want of memory. Try fewer workers."
            ) from error
        pool.shutdown()
    return [future.result() for future in futures]


@contextmanager
def _one_thread_each() -> Iterator[None]:
    usual = {name: os.environ[name] for name in _THREAD_LIMITS if name in os.environ}
    os.environ.update(dict.fromkeys(_THREAD_LIMITS, "1"))
    try:
        yield
    finally:
        for name in _THREAD_LIMITS:
            del os.environ[name]
        os.environ.update(usual)


@contextmanager
def _deaf_from_birth() -> Iterator[None]:
    """Processes begun here never get Ctrl-C, at which each would print a traceback."""
    if sys.platform == "win32":
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _start_worker(lifeline: Connection) -> None:
    """The worker ends, even in mid-job, once its parent closes the other end or dies."""

    def follow_parent() -> None:
        wait([lifeline])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # for Windows, which can't block it
    Thread(target=follow_parent, daemon=True).start()
