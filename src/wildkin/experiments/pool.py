"""Runs a list of jobs, all of which must succeed."""

from collections.abc import Callable, Sequence
from contextlib import closing

from wildkin.lab.workers.executor import Result, WorkerDiedError
from wildkin.lab.workers.processes import Processes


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
