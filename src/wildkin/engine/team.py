"""The compiled step on several threads: one leads, and the others take parts of parallel systems.

Waking a thread can take as long as a system does, so the others wait in a loop until the step ends.
Each thread has the same share of the rows in every system, so that they stay in its core's caches,
and helps with the others once its own is done. The threads have a board of integers in common. Each
part of a share has a ticket, and a share's tickets count up through the whole step.
"""

import time
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.engine.step import must_stop
from wildkin.engine.system import COMPILED, EVERY_ROW
from wildkin.runtime.backend import atomics, inlined, kernel
from wildkin.runtime.backend.linking import call
from wildkin.runtime.tables import Array
from wildkin.runtime.threads import Pool

# Places on the board. The leader writes the last four before it issues their tickets.
_OVER, _ISSUED, _FIRST, _SYSTEM, _ROWS, _PARTS = range(6)
_APART = 16  # places, so that what threads write is on a cache line of its own
_DONE, _TAKEN = _APART, 2 * _APART  # the second is that of the first share
_ROWS_A_PART = 256  # or fewer, if there would be too few parts to even out the work
_FEWEST_PARTS, _MOST_PARTS = 4, 12  # of a share
_PATIENCE = 20_000  # looks at the board, which take under a millisecond


@cache
def are_parallel(kernels: tuple[Callable[..., int], ...]) -> Array:
    return np.array([(it, True) in COMPILED.values() for it in kernels])


def step_together(
    pool: Pool, tables: list[tuple[Any, Any, Any]], systems: Array, parallel: Array, ticks: int
) -> None:
    """`tables` has the model, the state and a scratch for each thread."""
    board = np.zeros(_TAKEN + _APART * len(tables), np.int64)

    def work(thread: int) -> None:
        try:
            if not thread:
                _lead(*tables[0], systems, parallel, ticks, len(tables), board)
            while thread and not _assist(*tables[thread], thread, len(tables), board):
                time.sleep(0)  # another program may need the core
        finally:
            board[_OVER] = True

    pool.each(len(tables), work)


@kernel
def _lead(
    model: Model,
    state: State,
    scratch: Scratch,
    systems: Array,
    parallel: Array,
    ticks: int,
    threads: int,
    board: Array,
) -> None:
    """As `step`. It stops in mid-tick if another thread has failed, and so ended the step."""
    for done in range(ticks):
        if done and must_stop(model, state, scratch):
            return
        for place, address in enumerate(systems):
            rows = call(address, (model, state, scratch, 0, 0 if parallel[place] else EVERY_ROW))
            if not parallel[place]:
                continue
            share = (rows + threads - 1) // threads
            parts = min(share, max(_FEWEST_PARTS, min(_MOST_PARTS, share // _ROWS_A_PART)))
            board[_FIRST], board[_SYSTEM] = board[_ISSUED], address
            board[_ROWS], board[_PARTS] = rows, parts
            last = threads * (atomics.add(board, _ISSUED, parts) + parts)
            while atomics.load(board, _DONE) < last:
                if atomics.load(board, _OVER):
                    return
                _take_part(model, state, scratch, 0, threads, board)


@kernel
def _assist(
    model: Model, state: State, scratch: Scratch, thread: int, threads: int, board: Array
) -> bool:
    """Take parts, and return whether the step is over. If not, there has long been none to take."""
    looks = 0
    while looks < _PATIENCE and not atomics.load(board, _OVER):
        looks = 0 if _take_part(model, state, scratch, thread, threads, board) else looks + 1
    return looks < _PATIENCE


@inlined
def _take_part(
    model: Model, state: State, scratch: Scratch, thread: int, threads: int, board: Array
) -> bool:
    """Do one part, of its own share if that has any left. Return whether it found one."""
    for turn in range(threads):
        share = (thread + turn) % threads
        taken = _TAKEN + _APART * share
        ticket = atomics.load(board, taken)
        is_open = ticket < atomics.load(board, _ISSUED)
        if is_open and atomics.replace(board, taken, ticket, ticket + 1):
            scratch.space.share[0], part = share, ticket - board[_FIRST]
            start, stop = (
                _start(board, share, threads, part),
                _start(board, share, threads, part + 1),
            )
            call(board[_SYSTEM], (model, state, scratch, start, stop))
            atomics.add(board, _DONE, 1)
            return True
    atomics.pause()
    return False


@inlined
def _start(board: Array, share: int, threads: int, part: int) -> int:
    """The first row of a part. Later parts are shorter, so that the threads finish together."""
    whole, left = board[_PARTS] ** 2, (board[_PARTS] - part) ** 2
    return int(board[_ROWS] * ((share + 1) * whole - left) // (threads * whole))
