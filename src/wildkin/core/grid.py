"""A spatial index: points sorted into square cells, in layers that are searched separately."""

import math

import numpy as np

from wildkin.core.jit import inlined
from wildkin.core.jit.bundle import Bundle
from wildkin.core.jit.prefetch import prefetch
from wildkin.core.rows import Array, Float32, Int32, Table, table

CELL = 4  # tiles along a cell's side


class Dot:
    x: Float32
    y: Float32
    row: Int32
    cell: Int32


class Sighting:
    row: Int32
    dx: Float32
    dy: Float32
    distance: Float32


class Grid(Bundle):
    across: int
    down: int
    starts: Array  # cell c holds dots[starts[c] : starts[c + 1]]
    unsorted: Table[Dot]
    dots: Table[Dot]


def new_grid(width: int, height: int, layers: int, capacity: int) -> Grid:
    across, down = math.ceil(width / CELL), math.ceil(height / CELL)
    starts = np.zeros(layers * down * across + 1, np.int32)
    return Grid(across, down, starts, table(Dot, capacity), table(Dot, capacity))


@inlined
def mark(grid: Grid, row: int, layer: int, x: float, y: float) -> None:
    """Note where a row is. Once rows 0 to n - 1 are marked, `sort` makes them searchable."""
    dot = grid.unsorted[row]
    dot.x, dot.y, dot.row = x, y, row
    dot.cell = (layer * grid.down + int(y / CELL)) * grid.across + int(x / CELL)


@inlined
def sort(grid: Grid, count: int) -> None:
    starts = grid.starts
    for cell in range(len(starts)):
        starts[cell] = 0
    for row in range(count):
        starts[grid.unsorted[row].cell] += 1
    total = 0
    for cell in range(len(starts)):
        total += starts[cell]
        starts[cell] = total
    for row in range(count - 1, -1, -1):
        dot = grid.unsorted[row]
        starts[dot.cell] = place = starts[dot.cell] - 1
        grid.dots[place] = dot


@inlined
def _box(grid: Grid, layer: int, x: float, y: float, radius: float) -> tuple[int, int, int]:
    """The cells that a circle touches: the first and last line's first cell, and their length."""
    left = int(max(0.0, x - radius) / CELL)
    right = min(grid.across - 1, int((x + radius) / CELL))
    top = layer * grid.down + int(max(0.0, y - radius) / CELL)
    bottom = layer * grid.down + min(grid.down - 1, int((y + radius) / CELL))
    return top * grid.across + left, bottom * grid.across + left, right - left + 1


@inlined
def _count(grid: Grid, box: tuple[int, int, int]) -> int:
    line, last, length = box
    total = 0
    while line <= last:
        prefetch(grid.dots, grid.starts[line], 1)
        total += grid.starts[line + length] - grid.starts[line]
        line += grid.across
    return total


@inlined
def gather(
    grid: Grid, layer: int, x: float, y: float, radius: float, luck: float, found: Table[Sighting]
) -> int:
    """Put the layer's points within `radius` into `found`, and return how many there are.

    No more than len(found) points are looked at, so a herd costs no more than a few. In a crowd
    the search draws in; if that is not enough, it takes evenly spaced points from an offset of
    `luck` in [0, 1), which gives every point the same chance.
    """
    limit = len(found)
    box = _box(grid, layer, x, y, radius)
    total = _count(grid, box)
    if total == 0:
        return 0
    nearer = radius
    while total > limit and nearer > CELL / 2:
        nearer /= 2
        inner = _box(grid, layer, x, y, nearer)
        inside = _count(grid, inner)
        if inside < limit // 2:
            break
        box, total = inner, inside

    # The offset and stride are in 65,536ths of a point.
    stride = 65536 if total <= limit else ((total << 16) + limit - 1) // limit
    offset = int(luck * stride)
    line, last, length = box
    count = 0
    while line <= last:
        first = grid.starts[line]
        span = (grid.starts[line + length] - first) << 16
        while offset < span:
            dot = grid.dots[first + (offset >> 16)]
            dx, dy = dot.x - x, dot.y - y
            # Always written and only sometimes kept: a branch here would be hard to predict.
            seen = found[count]
            seen.row, seen.dx, seen.dy = dot.row, dx, dy
            seen.distance = math.sqrt(dx * dx + dy * dy)
            count += seen.distance <= radius
            offset += stride
        offset -= span
        line += grid.across
    return count
