"""Runs jobs in local processes, one thread each."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, contextmanager, suppress
from itertools import islice
from multiprocessing import resource_tracker
from threading import Thread
from time import sleep
from typing import Any

import psutil
from loky import ProcessPoolExecutor, cpu_count
from loky.process_executor import TerminatedWorkerError

from wildkin.lab.workers import TRIES, Key, Result, WorkerDiedError
from wildkin.runtime.interrupts import deferred_interrupt
from wildkin.warmup import warm_up

# Libraries read these as they are imported. One thread also fixes the order of their sums.
_ONE_THREAD = dict.fromkeys(("POLARS_MAX_THREADS", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
_POLL_SECONDS = 0.5  # on Windows, Ctrl-C does not break a wait for a future
_FILES_PER_WORKER = 8  # loky's pipes


class Processes:
    def __init__(self, workers: int | None = None) -> None:
        self._workers = workers or cpu_count()

    def results(
        self, jobs: Iterable[tuple[Key, Callable[[], Result]]]
    ) -> Generator[tuple[Key, Result | WorkerDiedError], None, None]:
        waiting = iter(jobs)
        workers: list[_Worker] = []
        busy: dict[Future[Result], tuple[_Worker, Key, Callable[[], Result], int]] = {}

        def submit(worker: _Worker, key: Key, job: Callable[[], Result], tries: int = 1) -> None:
            busy[worker.submit(job)] = worker, key, job, tries

        try:
            if first := list(islice(waiting, self._workers)):
                warm_up("wild")  # or every worker would compile the kernels
                _raise_file_limit(256 + _FILES_PER_WORKER * len(first))
            for key, job in first:
                workers.append(_Worker())
                submit(workers[-1], key, job)
            while busy:
                for future in wait(busy, _POLL_SECONDS, FIRST_COMPLETED).done:
                    worker, key, job, tries = busy.pop(future)
                    has_died = isinstance(future.exception(), TerminatedWorkerError)
                    if has_died and tries < TRIES:
                        submit(worker, key, job, tries + 1)
                        continue
                    result = WorkerDiedError() if has_died else future.result()
                    if following := next(waiting, None):
                        submit(worker, *following)
                    yield key, result
        finally:
            with deferred_interrupt():
                for worker in workers:
                    worker.stop()


def in_parallel(
    jobs: Sequence[Callable[[], Result]],
    workers: int | None = None,
    on_done: Callable[[Result], object] = lambda _: None,
) -> list[Result]:
    """The jobs' results, in their order. Ctrl-C, or an error in one job, ends them all at once."""
    results: dict[int, Result] = {}
    with closing(Processes(workers).results(enumerate(jobs))) as finished:
        for place, result in finished:
            if isinstance(result, WorkerDiedError):
                raise result
            results[place] = result
            on_done(result)
    return [results[place] for place in range(len(jobs))]


class _Worker:
    """A pool of one process, as a larger pool fails all of its jobs when any process dies."""

    _pool: Any = None

    def submit(self, job: Callable[[], object]) -> Any:
        """Start the job, in a new process if there is none or the last has died."""
        with deferred_interrupt():
            if self._pool:
                with suppress(TerminatedWorkerError):
                    return self._pool.submit(job)
            self.stop()
            self._pool = ProcessPoolExecutor(
                1, initializer=_set_up_worker, initargs=[os.getpid()], env=_ONE_THREAD
            )
            with _sigint_blocked():
                return self._pool.submit(job)

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)


def _set_up_worker(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # in case a library unblocks it
    sys.stdout = sys.stderr  # what a user's function prints would spoil --json
    Thread(target=_exit_with, args=[parent], daemon=True).start()


def _exit_with(parent: int) -> None:
    """End this process when its parent dies, even in mid-job. loky would leave it running."""
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            sleep(_POLL_SECONDS)
    os._exit(1)


def _raise_file_limit(files: int) -> None:
    """The usual limit on open files is too low for a worker on each core of a large machine."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < files:
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < files else files, hard))


@contextmanager
def _sigint_blocked() -> Iterator[None]:
    """Processes begun here never get Ctrl-C, at which each would print a traceback."""
    if sys.platform == "win32":
        set_handler = ctypes.WinDLL("kernel32").SetConsoleCtrlHandler
        set_handler(None, True)  # which ignores Ctrl-C, and is inherited
        try:
            yield
        finally:
            set_handler(None, False)
        return
    resource_tracker.ensure_running()  # loky would start it, which unblocks the signal
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)
