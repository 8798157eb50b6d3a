"""Finds a creature's living descendants in the log of births."""

from collections.abc import Generator
from copy import copy
from typing import NamedTuple

import numpy as np

from wildkin.engine.state import in_use
from wildkin.runtime.tables import Array
from wildkin.simulation import Simulation

_MAX_CACHED = 16
_CHUNKS_A_TURN = 2


class _Line(NamedTuple):
    era: int
    tick: int
    ids: Array


class Descendants:
    """A line is asked for again and again, so only the births since the last time are read."""

    def __init__(self, world: Simulation) -> None:
        self._world = world
        self._cache: dict[int, _Line] = {}  # by ancestor, the latest last

    def of(self, ancestor: int, era: int) -> Generator[None, None, Array]:
        """Return their ids, as they were when it began. The world may go on while it yields.

        `era` must change whenever time jumps.
        """
        world, line = self._world, self._cache.get(ancestor)
        log, tick = copy(world.journal.logs["births"]), world.tick
        living = in_use(world.engine.state).creatures["id"].copy()
        if line is None or line.era != era:
            line = _Line(era, 0, np.array([], np.int64))
        ids = np.append(line.ids, ancestor)
        pieces = log.pieces(lambda span: span.last_tick >= line.tick and span.highest_id > ancestor)
        for number, (births, _) in enumerate(pieces):
            if number and number % _CHUNKS_A_TURN == 0:
                yield
            ids = np.append(ids, _born_of(ids, births[births["tick"] >= line.tick]))
        ids = living[np.isin(living, ids) & (living != ancestor)]
        self._cache.pop(ancestor, None)
        self._cache[ancestor] = _Line(era, tick, ids)
        if len(self._cache) > _MAX_CACHED:
            del self._cache[next(iter(self._cache))]
        return np.asarray(ids)


def _born_of(parents: Array, births: Array) -> Array:
    """Return the ids of their children among these births, and of theirs, and so on."""
    found = np.zeros(len(births), bool)
    while len(parents):
        fresh = np.isin(births["parent_a"], parents) | np.isin(births["parent_b"], parents)
        parents = births["id"][fresh & ~found]
        found |= fresh
    return np.asarray(births["id"][found])
