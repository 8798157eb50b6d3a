"""Runs jobs on a Dask cluster. Jobs and results travel whole, so workers need no shared disk."""

import pickle
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib.metadata import version
from itertools import islice
from typing import Any

from wildkin.core.errors import WildkinError
from wildkin.lab.extras import require
from wildkin.lab.workers.executor import Key, Result, WorkerDiedError

PATIENCE = 30  # seconds to wait for the scheduler, and then for a first worker
JOBS_A_THREAD = 3  # sent ahead, so that no worker waits


@contextmanager
def connected(address: str) -> Iterator["Cluster"]:
    dask = require("distributed", "cluster")
    try:
        client = dask.Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise WildkinError(
            f"{address}: no Dask scheduler answers there ({error}). "
            "Give the address that `dask scheduler` printed, such as tcp://127.0.0.1:8786."
        ) from error
    try:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise WildkinError(
                f"{address}: has no workers. Start some with: dask worker {address} --nthreads 1"
            ) from None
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
        finished = self._dask.as_completed(loop=client.loop)
        keys: dict[Any, Key] = {}
        try:
            while True:
                room = JOBS_A_THREAD * max(1, sum(client.nthreads().values())) - len(keys)
                for key, job in islice(waiting, max(0, room)):
                    future = client.submit(_run, ours, pickle.dumps(job), pure=False)
                    keys[future] = key
                    finished.add(future)
                if not keys:
                    return
                future = next(finished)
                try:
                    result = future.result()
                except self._dask.KilledWorker:
                    result = WorkerDiedError()
                yield keys.pop(future), result
        except (OSError, CancelledError, ImportError) as error:
            raise WildkinError(
                f"{self._address}: the cluster failed ({error}). Check that its scheduler is "
                "running and that all its machines have Wildkin, then repeat this to carry on."
            ) from error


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
