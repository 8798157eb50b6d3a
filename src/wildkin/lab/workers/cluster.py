"""Runs jobs on a Dask cluster. Jobs and results travel whole, so workers need no shared disk."""

import pickle
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from importlib.metadata import version
from itertools import islice
from queue import Empty, SimpleQueue
from typing import Any

from wildkin.core.errors import WildkinError
from wildkin.lab.extras import require
from wildkin.lab.words import duration
from wildkin.lab.workers.executor import Key, Result, WorkerDiedError

SCHEDULER_SECONDS = 30
FIRST_WORKER_SECONDS = 30
NEXT_WORKER_SECONDS = 600  # once all have gone: a queue may be slow to give another
LOOK_SECONDS = 5  # without a result, before the first look at whether any is left
JOBS_A_THREAD = 3  # sent ahead, so that no worker waits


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


class Cluster:
    def __init__(self, dask: Any, client: Any, address: str) -> None:
        self._dask, self._client, self._address = dask, client, address

    def results(
        self, jobs: Iterable[tuple[Key, Callable[[], Result]]]
    ) -> Generator[tuple[Key, Result | WorkerDiedError], None, None]:
        client, waiting, ours = self._client, iter(jobs), version("wildkin")
        finished = SimpleQueue[Any]()
        keys: dict[Any, Key] = {}
        try:
            while True:
                room = JOBS_A_THREAD * max(1, sum(client.nthreads().values())) - len(keys)
                for key, job in islice(waiting, max(0, room)):
                    future = client.submit(_run, ours, pickle.dumps(job), pure=False)
                    keys[future] = key
                    future.add_done_callback(finished.put)
                if not keys:
                    return
                future = self._while_staffed(finished.get)
                try:
                    if future.status == "error":
                        future.result()  # or its own TimeoutError would pass for a wait's
                    result = self._while_staffed(future.result)  # it may be lost with its worker
                except self._dask.KilledWorker:
                    result = WorkerDiedError()
                yield keys.pop(future), result
        except (OSError, CancelledError, ImportError) as error:
            raise WildkinError(
                f"{self._address}: the cluster failed ({error}). Check that its scheduler is "
                "running and that all its machines have Wildkin, then repeat this to carry on."
            ) from error

    def _while_staffed(self, wait: Callable[..., Any]) -> Any:
        """Each try is longer, so that a large result gets through on a slow line."""
        seconds = 0
        while True:
            seconds += LOOK_SECONDS
            with suppress(Empty, TimeoutError):
                return wait(timeout=seconds)
            if not self._client.nthreads():
                patience = duration(NEXT_WORKER_SECONDS)
                print(f"{self._address}: has no workers left. Waiting {patience}.", file=sys.stderr)
                _await_worker(self._client, self._address, NEXT_WORKER_SECONDS)


def _await_worker(client: Any, address: str, seconds: float) -> None:
    try:
        client.wait_for_workers(1, timeout=seconds)
    except TimeoutError:
        raise WildkinError(
            f"{address}: has no workers. Start some, and repeat this to carry on: "
            f"dask worker {address} --nthreads 1"
        ) from None


def _run(ours: str, job: bytes) -> object:
    """On a worker, which may have joined since the others were checked."""
    worker = require("distributed", "cluster").get_worker().address
    _require_same(worker, version("wildkin"), ours)
    return pickle.loads(job)()


def _require_same(worker: str, theirs: object, ours: str) -> None:
    if theirs != ours:
        has = f"Wildkin {theirs}" if isinstance(theirs, str) else "no Wildkin"
        raise WildkinError(
            f"The Dask worker {worker} has {has}, and this is {ours}. "
            f"Install {ours} there, or stop that worker."
        )
