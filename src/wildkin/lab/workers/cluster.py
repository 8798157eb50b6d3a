"""Runs jobs on a Dask cluster. Jobs and results travel whole, so workers need no shared disk.

When a worker dies, Dask's scheduler blames every task that it had assigned there, even those that
were only waiting. So each job is sent to a free thread of a named worker, and is retried from here.
"""

import sys
from collections import defaultdict, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.metadata import version
from itertools import chain, count, islice
from queue import Empty, SimpleQueue
from typing import Any

import cloudpickle

from wildkin.lab.words import duration
from wildkin.lab.workers import TRIES, Key, Result, WorkerDiedError
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.optional_deps import require

SCHEDULER_SECONDS = 30
FIRST_WORKER_SECONDS = 30
NEXT_WORKER_SECONDS = 600  # once all have gone: a queue may be slow to give another
LOOK_SECONDS = 5  # without a result, between looks for workers that have come or gone


@contextmanager
def connected(address: str) -> Iterator["Cluster"]:
    dask = require("distributed", "cluster")
    try:
        client = dask.Client(address, timeout=SCHEDULER_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WildkinError(
            f"{address}: no Dask scheduler answers there ({error}). "
            "Give the address that `dask scheduler` printed, such as tcp://127.0.0.1:8786."
        ) from error
    try:
        _await_worker(client, address, FIRST_WORKER_SECONDS)
        for worker, theirs in client.run(version, "wildkin", on_error="return").items():
            _require_same(worker, theirs, version("wildkin"))
        yield Cluster(dask, client, address)
    finally:
        client.close()


@dataclass
class _Job:
    key: Any
    pickled: bytes
    tries: int = 0
    worker: str = ""


class Cluster:
    def __init__(self, dask: Any, client: Any, address: str) -> None:
        self._dask, self._client, self._address = dask, client, address

    def results(
        self, jobs: Iterable[tuple[Key, Callable[[], Result]]]
    ) -> Generator[tuple[Key, Result | WorkerDiedError], None, None]:
        client, ours = self._client, version("wildkin")
        waiting: Iterator[_Job] = (_Job(key, cloudpickle.dumps(job)) for key, job in jobs)
        suspects, finished = deque[_Job](), SimpleQueue[Any]()
        busy: dict[Any, _Job] = {}  # by future
        ended: dict[Any, Any] = {}  # results, by future
        try:
            while True:
                workers = client.scheduler_info(n_workers=-1)["workers"]
                threads = _usable_threads(workers)
                gone = (future for future, job in busy.items() if job.worker not in workers)
                ended = dict.fromkeys(gone, WorkerDiedError()) | ended
                done = []
                for future, result in ended.items():
                    job = busy.pop(future)
                    future.release()
                    if isinstance(result, WorkerDiedError) and job.tries < TRIES:
                        suspects.append(job)
                    else:
                        done.append((job.key, result))
                for worker, job in _placed(threads, busy.values(), suspects, waiting):
                    job.worker, job.tries = worker, job.tries + 1
                    future = client.submit(_run, ours, job.pickled, pure=False, workers=[worker])
                    busy[future] = job
                    future.add_done_callback(finished.put)
                yield from done
                ended = {}
                if busy:
                    with suppress(Empty):
                        if (future := finished.get(timeout=LOOK_SECONDS)) in busy:
                            ended[future] = self._result(future, busy[future].worker)
                    continue
                following = list(islice(waiting, 1))
                if not (suspects or following):
                    return
                waiting = chain(following, waiting)
                self._await_another_worker()
        except (OSError, CancelledError, ImportError) as error:
            raise WildkinError(
                f"{self._address}: the cluster failed ({error}). Check that its scheduler is "
                "running and that all its machines have Wildkin, then repeat this to carry on."
            ) from error

    def _result(self, future: Any, worker: str) -> Any:
        """Each try is longer, so that a large result gets through on a slow line."""
        with suppress(self._dask.KilledWorker):  # as when a worker restarts at the same address
            for seconds in count(LOOK_SECONDS, LOOK_SECONDS):
                if future.status == "error":
                    future.result()  # or its own TimeoutError would pass for a wait's
                with suppress(TimeoutError):
                    return future.result(timeout=seconds)
                if worker not in self._client.nthreads():
                    break
        return WorkerDiedError()

    def _await_another_worker(self) -> None:
        with suppress(TimeoutError):  # it may only be restarting
            self._client.wait_for_workers(1, timeout=LOOK_SECONDS)
            return
        patience = duration(NEXT_WORKER_SECONDS)
        print(f"{self._address}: has no workers left. Waiting {patience}.", file=sys.stderr)
        _await_worker(self._client, self._address, NEXT_WORKER_SECONDS)


def _usable_threads(workers: dict[str, dict[str, Any]]) -> dict[str, int]:
    """A worker that has paused for want of memory would hold a job, so it comes last."""
    running = [name for name, it in workers.items() if it["status"] == "running"]
    return {name: workers[name]["nthreads"] for name in running or workers}


def _placed(
    threads: dict[str, int], busy: Iterable[_Job], suspects: deque[_Job], waiting: Iterator[_Job]
) -> Iterator[tuple[str, _Job]]:
    """Jobs for the free threads. One whose worker has died gets a whole worker to itself.

    If that worker dies too, no other job can be the cause, or be lost with it.
    """
    loads = defaultdict[str, list[_Job]](list)
    for job in busy:
        loads[job.worker].append(job)
    for worker in threads:
        if suspects and not loads[worker]:
            loads[worker].append(suspects.popleft())
            yield worker, loads[worker][0]
    if suspects:  # they wait for a worker to empty
        return
    for turn in range(max(threads.values(), default=0)):  # so that few jobs are spread out
        for worker, load in ((it, loads[it]) for it in threads):
            has_room = len(load) == turn < threads[worker] and all(it.tries < 2 for it in load)
            if has_room and (following := next(waiting, None)):
                load.append(following)
                yield worker, following


def _await_worker(client: Any, address: str, seconds: float) -> None:
    try:
        client.wait_for_workers(1, timeout=seconds)
    except TimeoutError:
        raise WildkinError(
            f"{address}: has no workers. Start some, and repeat this to carry on: "
            f"dask worker {address} --nthreads 1"
        ) from None


def _run(ours: str, job: bytes) -> object:
    """Run a job on a worker, which may have joined since the others' versions were checked."""
    worker = require("distributed", "cluster").get_worker().address
    _require_same(worker, version("wildkin"), ours)
    return cloudpickle.loads(job)()


def _require_same(worker: str, theirs: object, ours: str) -> None:
    if theirs != ours:
        has = f"Wildkin {theirs}" if isinstance(theirs, str) else "no Wildkin"
        raise WildkinError(
            f"The Dask worker {worker} has {has}, and this is {ours}. "
            f"Install {ours} there, or stop that worker."
        )
