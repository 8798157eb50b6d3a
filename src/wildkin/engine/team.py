"""The compiled step on several threads: one leads, and the others take parts of parallel systems.

Waking a thread can take as long as a system does, so the others wait in a loop until the step ends.
They share a board of integers. Each part has a ticket, and tickets count up through the whole step.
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
_OVER, _ISSUED, _TAKEN, _DONE, _FIRST, _SYSTEM, _ROWS, _PARTS = range(8)
_ROWS_A_PART = 256  # or fewer, if there would be too few parts to share out evenly
_PARTS_A_THREAD = (4, 64)  # the fewest and the most
_PATIENCE = 20_000  # looks at the board, which take under a millisecond


@cache
def are_parallel(kernels: tuple[Callable[..., int], ...]) -> Array:
    return np.array([(it, True) in COMPILED.values() for it in kernels])


def step_together(
    pool: Pool, tables: list[tuple[Any, Any, Any]], systems: Array, parallel: Array, ticks: int
) -> None:
    """`tables` has the model, the state and a scratch for each thread."""
    board = np.zeros(_PARTS + 1, np.int64)

    def work(thread: int) -> None:
        try:
            if not thread:
                _lead(*tables[0], systems, parallel, ticks, len(tables), board)
            while thread and not _assist(*tables[thread], board):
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
    fewest, most = _PARTS_A_THREAD[0] * threads, _PARTS_A_THREAD[1] * threads
    for done in range(ticks):
        if done and must_stop(model, state, scratch):
            return
        for place, address in enumerate(systems):
            rows = call(address, (model, state, scratch, 0, 0 if parallel[place] else EVERY_ROW))
            if not parallel[place]:
                continue
            parts = min(rows, max(fewest, min(most, rows // _ROWS_A_PART)))
            board[_FIRST], board[_SYSTEM] = board[_ISSUED], address
            board[_ROWS], board[_PARTS] = rows, parts
            last = atomics.add(board, _ISSUED, parts) + parts
            while atomics.load(board, _DONE) < last:
                if atomics.load(board, _OVER):
                    return
                _take_part(model, state, scratch, board)


@kernel
def _assist(model: Model, state: State, scratch: Scratch, board: Array) -> bool:
    """Take parts, and return whether the step is over. If not, there has long been none to take."""
    looks = 0
    while looks < _PATIENCE and not atomics.load(board, _OVER):
        looks = 0 if _take_part(model, state, scratch, board) else looks + 1
    return looks < _PATIENCE


@inlined
def _take_part(model: Model, state: State, scratch: Scratch, board: Array) -> bool:
    ticket = atomics.load(board, _TAKEN)
    is_open = ticket < atomics.load(board, _ISSUED)
    if not (is_open and atomics.replace(board, _TAKEN, ticket, ticket + 1)):
        atomics.pause()
        return False
    part, parts, rows = ticket - board[_FIRST], board[_PARTS], board[_ROWS]
    call(board[_SYSTEM], (model, state, scratch, rows * part // parts, rows * (part + 1) // parts))
    atomics.add(board, _DONE, 1)
    return True
