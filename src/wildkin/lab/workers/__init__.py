"""Where independent jobs are run: local processes, or a Dask cluster."""

from collections.abc import Callable, Generator, Iterable
from typing import Protocol, TypeVar

from wildkin.runtime.errors import WildkinError

Key = TypeVar("Key")
Result = TypeVar("Result")

MAX_WORKERS = 1024
TRIES = 3  # of a job whose worker dies


class WorkerDiedError(WildkinError):
    """A job's worker died each time that the job was tried."""

    def __init__(self) -> None:
        super().__init__("A worker process died, perhaps for want of memory. Try fewer workers.")


class Executor(Protocol):
    def results(
        self, jobs: Iterable[tuple[Key, Callable[[], Result]]]
    ) -> Generator[tuple[Key, Result | WorkerDiedError], None, None]:
        """Each job's key and result, as it finishes. Jobs are drawn as they are needed.

        A job whose worker dies is tried again. An error that a job raises is raised here.
        Closing the generator abandons the jobs under way.
        """
