"""Runs jobs in local processes, one thread each.

A ProcessPoolExecutor can't say which job's worker died, and gives up all its jobs when one does.
"""

import ctypes
import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from itertools import islice
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from threading import Thread
from types import ModuleType
from typing import Any

import wildkin
from wildkin.lab.workers import MAX_WORKERS, TRIES, Key, Result, WorkerDiedError
from wildkin.runtime.interrupts import deferred_interrupt

_MAX_AT_ONCE = 61 if sys.platform == "win32" else MAX_WORKERS  # Windows waits on no more pipes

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


@dataclass(frozen=True)
class Processes:
    workers: int | None = None  # by default, the cores
    # Whether workers import the user's script. Jobs defined there need that, and the script then
    # needs an `if __name__ == "__main__"`.
    import_main: bool = False

    def results(
        self, jobs: Iterable[tuple[Key, Callable[[], Result]]]
    ) -> Generator[tuple[Key, Result | WorkerDiedError], None, None]:
        waiting, workers = iter(jobs), []
        busy: dict[Any, tuple[_Worker, Key]] = {}

        def hand_over(worker: _Worker, key: Key, job: Callable[[], Result]) -> None:
            worker.begin(job)
            busy[worker.pipe] = worker, key

        try:
            first = list(islice(waiting, min(self.workers or cores(), _MAX_AT_ONCE)))
            if first:
                warm_up()
            with deferred_interrupt():
                workers += [_Worker(self.import_main) for _ in first]
            for worker, (key, job) in zip(workers, first, strict=True):
                hand_over(worker, key, job)
            while busy:
                for pipe in wait(list(busy)):
                    worker, key = busy.pop(pipe)
                    result = worker.receive()
                    if isinstance(result, WorkerDiedError) and worker.tries < TRIES:
                        worker.begin()
                        busy[worker.pipe] = worker, key
                        continue
                    if following := next(waiting, None):
                        hand_over(worker, *following)
                    yield key, result
        finally:
            for worker in workers:
                worker.stop()


class _Worker:
    """A process with one job at a time. If it dies, another takes its place."""

    def __init__(self, import_main: bool) -> None:
        self._import_main = import_main
        self.tries = 0
        self._start()

    def _start(self) -> None:
        spawn = multiprocessing.get_context("spawn")
        self.pipe, far_end = spawn.Pipe()
        self._process = spawn.Process(target=_serve, args=[far_end], daemon=True)
        hidden = nullcontext() if self._import_main else _main_hidden()
        with deferred_interrupt(), far_end, hidden, _deaf_from_birth(), _one_thread_each():
            self._process.start()

    def begin(self, job: Callable[[], object] | None = None) -> None:
        """With no job, it tries the last one again."""
        if job:
            self._job, self.tries = job, 0
        self.tries += 1
        with suppress(OSError):  # it has died, as `receive` will find
            self.pipe.send(self._job)

    def receive(self) -> Any:
        try:
            result, error = self.pipe.recv()
        except (EOFError, OSError):
            self.stop()
            self._start()
            return WorkerDiedError()
        if error:
            raise error
        return result

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # in case a library unblocks it
    Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            job = pipe.recv()
            try:
                answer: tuple[object, Exception | None] = job(), None
            except Exception as error:
                error.add_note(traceback.format_exc())  # a traceback doesn't pickle
                answer = None, error
            pipe.send(answer)


def _end_with_parent() -> None:
    """Even in mid-job, and however the parent dies."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _main_hidden() -> Iterator[None]:
    """A spawned process runs its parent's main script again, unless it finds none."""
    main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
    try:
        yield
    finally:
        sys.modules["__main__"] = main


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
        set_handler = ctypes.WinDLL("kernel32").SetConsoleCtrlHandler
        set_handler(None, True)  # which ignores Ctrl-C, and is inherited
        try:
            yield
        finally:
            set_handler(None, False)
        return
    resource_tracker.ensure_running()  # spawn would start it, which unblocks the signal
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def in_parallel(
    jobs: Sequence[Callable[[], Result]],
    workers: int | None = None,
    on_done: Callable[[Result], object] = lambda _: None,
) -> list[Result]:
    """The results of picklable jobs, in the jobs' order.

    Ctrl-C, or an error in one job, ends every worker at once.
    """
    results: dict[int, Result] = {}
    with closing(Processes(workers, import_main=True).results(enumerate(jobs))) as finished:
        for place, result in finished:
            if isinstance(result, WorkerDiedError):
                raise result
            results[place] = result
            on_done(result)
    return [results[place] for place in range(len(jobs))]
