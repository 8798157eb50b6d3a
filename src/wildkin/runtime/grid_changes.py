"""Brings a sorted grid up to date when few of its rows have changed, by sliding the others along.

It leaves what `grid.sort` would. A change is one integer, which packs a cell, a row, and in its
lowest bit whether the row's dot arrives in that cell or leaves it.
"""

import numpy as np

from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import Grid
from wildkin.runtime.sorting import sort_by_bits
from wildkin.runtime.tables import Array

_CELL = 32  # the first bit of a change's cell


@inlined
def change(grid: Grid, row: int, arrives: bool) -> int:
    """Of a row's dot, as the row is now marked."""
    return int((np.int64(grid.unsorted[row].cell) << _CELL) + 2 * np.int64(row) + arrives)


@inlined
def apply(grid: Grid, changes: Array, count: int, digits: Array) -> None:
    """The changes are in the order of their rows, and a dot leaves before it arrives.

    `changes` has room for twice `count` and two more. `digits` is for `sort_by_bits`.
    """
    starts, dots, places, bits = grid.starts, grid.dots, changes[count + 1 :], 0
    while len(starts) >> bits:
        bits += 1
    sort_by_bits(changes[:count], places, digits, _CELL, _CELL + bits)
    _locate(grid, changes[:count], places)
    changes[count], places[count] = (len(starts) - 1) << _CELL, starts[len(starts) - 1]
    # The dots after a change move by the sum of those so far. None is overwritten before it has
    # moved, if those that go back are taken from the first, and the others from the last.
    shift = 0
    for it in range(count):
        arrives = changes[it] & 1
        shift += 2 * arrives - 1
        if shift < 0:
            for place in range(places[it] + 1 - arrives, places[it + 1]):
                dots[place + shift] = dots[place]
        if shift:
            for cell in range((changes[it] >> _CELL) + 1, (changes[it + 1] >> _CELL) + 1):
                starts[cell] += shift
    for it in range(count - 1, -1, -1):
        arrives = changes[it] & 1
        if shift > 0:
            for place in range(places[it + 1] - 1, places[it] - arrives, -1):
                dots[place + shift] = dots[place]
        shift -= 2 * arrives - 1
        if arrives:
            dot, row = dots[places[it] + shift], _row(changes[it])
            dot.x, dot.y, dot.row = grid.unsorted[row].x, grid.unsorted[row].y, row


@inlined
def _row(change: int) -> int:
    return change % (1 << _CELL) // 2


@inlined
def _locate(grid: Grid, changes: Array, places: Array) -> None:
    """Find the dot that each takes out, or that it comes before."""
    place = 0
    for it in range(len(changes)):
        cell = changes[it] >> _CELL
        place = max(place, int(grid.starts[cell]))
        while place < grid.starts[cell + 1] and grid.dots[place].row < _row(changes[it]):
            place += 1
        places[it] = place
        place += 1 - changes[it] % 2
