"""Runs one function for many seeds, on all cores."""

import multiprocessing
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

import wildkin

Job = TypeVar("Job")
Result = TypeVar("Result")


def in_parallel(run: Callable[[Job], Result], jobs: Iterable[Job]) -> Iterator[Result]:
    # Compile here first, or every worker would.
    wildkin.World(overrides={"map.width": 32, "map.height": 32}).step()
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as workers:
        yield from workers.map(run, jobs)
