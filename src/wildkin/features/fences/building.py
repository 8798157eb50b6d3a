"""Putting fences up and taking them down. A post is the corner of a tile."""

from itertools import pairwise

import numpy as np

from wildkin.engine.engine import Engine
from wildkin.engine.state import in_use
from wildkin.runtime.tables import Array
from wildkin.scenario import units
from wildkin.sim.land.editing import resurvey
from wildkin.sim.land.terrain import Tiles, grown

Post = tuple[int, int]


def put_up(engine: Engine) -> None:
    """Build the fences that a world starts with."""
    land = engine.scenario.map
    for code, fence in enumerate(engine.scenario.fences.values(), 1):
        for line in fence.lines:
            for first, last in pairwise(units.corner(land, *point) for point in line):
                engine.state.fences[_edges(first, last)] = code


def build(engine: Engine, first: Post, last: Post, code: int) -> None:
    engine.state.fences[_edges(first, last)] = code
    (left, right), (top, bottom) = map(sorted, zip(first, last, strict=True))
    _reroute(engine, np.s_[top:bottom, left:right])


def remove(engine: Engine, tiles: Tiles) -> None:
    """Take down the fences on every side of these tiles."""
    (lines, columns), fences = tiles, engine.state.fences
    if len(fences):
        fences[lines, columns.start : columns.stop + 1, 0] = 0
        fences[lines.start : lines.stop + 1, columns, 1] = 0
        _reroute(engine, tiles)


def _edges(first: Post, last: Post) -> tuple[Array, Array, Array]:
    """The unbroken steps nearest to the line between two posts, as an index into `State.fences`."""
    (x, y), (to_x, to_y) = sorted((first, last))  # so that either way round is the same fence
    across, down = to_x - x, abs(to_y - y)
    gone = np.arange(across + down + 1)
    east = (2 * gone * across + across + down) // max(1, 2 * (across + down))
    columns, lines = x + east, y + np.sign(to_y - y) * (gone - east)
    return np.minimum(lines[:-1], lines[1:]), columns[:-1], np.diff(columns)


def _reroute(engine: Engine, tiles: Tiles) -> None:
    resurvey(engine, grown(engine, tiles, 1))
    in_use(engine.state).creatures["detouring"] = False  # a waypoint may now be behind a fence
