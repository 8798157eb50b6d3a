"""Declares a rule of the tick as a system: a function of the model, the state and the scratch.

A system stays an inlined function, which other kernels may call. It also gets a kernel of its own,
and all of those have one signature, so that the compiled step can call them from a list.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined, kernel

EVERY_ROW = 2**62  # a stop that is past any last row

System = Callable[..., None]
Serial = TypeVar("Serial", bound=Callable[[Any, Any, Any], None])
Ranged = TypeVar("Ranged", bound=Callable[[Any, Any, Any, int, int], None])


class Compiled(NamedTuple):
    # It does the rows from `start` to `stop`, and returns how many there are in all.
    kernel: Callable[[Model, State, Scratch, int, int], int]
    is_parallel: bool


COMPILED: dict[System, Compiled] = {}


def serial(system: Serial) -> Serial:
    """Declare a system that runs on one thread, and so may write anywhere and emit events."""

    def run(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> int:
        system(model, state, scratch)
        return 1

    _declare(system, run, False)
    return system


def parallel(count: Callable[[Any, Any, Any], int]) -> Callable[[Ranged], Ranged]:
    """Declare a system that does a range of rows, and writes only to what is those rows' own.

    `count` is an inlined function that says how many rows there are in this tick.
    """

    def declare(system: Ranged) -> Ranged:
        def run(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> int:
            rows = int(count(model, state, scratch))
            if start < min(stop, rows):
                system(model, state, scratch, start, min(stop, rows))
            return rows

        _declare(system, run, True)
        return system

    return declare


def _declare(system: System, run: Callable[..., int], is_parallel: bool) -> None:
    # Kernels are cached and linked by name.
    run.__module__, run.__name__ = system.__module__, f"run_{system.__name__}"
    run.__qualname__ = run.__name__
    COMPILED[inlined(system)] = Compiled(kernel(run), is_parallel)


@inlined
def creatures(model: Model, state: State, scratch: Scratch) -> int:
    return state.counters[0].creatures


@inlined
def things(model: Model, state: State, scratch: Scratch) -> int:
    return state.counters[0].things


@inlined
def thinkers(model: Model, state: State, scratch: Scratch) -> int:
    return scratch.counts[0].thinkers


@inlined
def two_jobs(model: Model, state: State, scratch: Scratch) -> int:
    """For a system of two serial parts that share nothing."""
    return 2
