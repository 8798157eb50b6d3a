"""Finds a creature's living descendants in the log of births."""

from typing import NamedTuple

import numpy as np

from wildkin.engine.state import in_use
from wildkin.runtime.tables import Array
from wildkin.simulation import Simulation

_MAX_CACHED = 16


class _Line(NamedTuple):
    era: int
    tick: int
    ids: Array


class Descendants:
    """A line is asked for again and again, so only the births since the last time are read."""

    def __init__(self, world: Simulation) -> None:
        self._world = world
        self._cache: dict[int, _Line] = {}  # by ancestor, the latest last

    def of(self, ancestor: int, era: int) -> Array:
        """Return their ids. `era` must change whenever time jumps."""
        world, line = self._world, self._cache.pop(ancestor, None)
        if line is None or line.era != era:
            line = _Line(era, 0, np.array([], np.int64))
        ids = np.append(line.ids, ancestor)
        for births, _ in world.journal.logs["births"].pieces(
            lambda span: span.last_tick >= line.tick and span.highest_id > ancestor
        ):
            ids = np.append(ids, _born_of(ids, births[births["tick"] >= line.tick]))
        ids = np.intersect1d(ids[ids != ancestor], in_use(world.engine.state).creatures["id"])
        self._cache[ancestor] = _Line(era, world.tick, ids)
        if len(self._cache) > _MAX_CACHED:
            del self._cache[next(iter(self._cache))]
        return ids


def _born_of(parents: Array, births: Array) -> Array:
    """Return the ids of their children among these births, and of theirs, and so on."""
    found = np.zeros(len(births), bool)
    while len(parents):
        fresh = np.isin(births["parent_a"], parents) | np.isin(births["parent_b"], parents)
        parents = births["id"][fresh & ~found]
        found |= fresh
    return np.asarray(births["id"][found])
