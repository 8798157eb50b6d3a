"""A spatial index: points sorted into square cells, in layers that are searched separately."""

import math
from typing import NamedTuple

import numpy as np

from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.backend.prefetch import prefetch, prefetch_to_write
from wildkin.runtime.tables import Array, Float32, Float64, Int32, Table, table

CELL = 4  # tiles along a cell's side
PAGE = 32  # the most points that a search looks at in one go
ENOUGH = PAGE // 2  # a search reads more pages until it has found this many usable points
_DOTS_AHEAD = 256

Box = tuple[int, int, int]  # of cells: the first and last line's first cell, and their length


class Point:
    x: Float32
    y: Float32
    cell: Int32


class Dot:
    x: Float32
    y: Float32
    row: Int32


class Sighting:
    row: Int32
    dx: Float32
    dy: Float32
    distance: Float32
    appeal: Float64  # for the searcher to fill in


class Grid(Bundle):
    across: int
    down: int
    starts: Array  # cell c holds dots[starts[c] : starts[c + 1]]
    unsorted: Table[Point]  # [row]
    dots: Table[Dot]


class Scan(NamedTuple):
    """A search of a circle. Each point is on just one page, and nearer cells come first."""

    x: float
    y: float
    radius: float
    draw: float
    near: Box
    whole: Box
    near_pages: int
    pages: int


def new_grid(width: int, height: int, layers: int, capacity: int) -> Grid:
    across, down = math.ceil(width / CELL), math.ceil(height / CELL)
    starts = np.zeros(layers * down * across + 1, np.int32)
    return Grid(across, down, starts, table(Point, capacity), table(Dot, capacity))


@inlined
def mark(grid: Grid, row: int, layer: int, x: float, y: float) -> None:
    """Note where a row is. Once rows 0 to n - 1 are marked, `sort` makes them searchable."""
    point = grid.unsorted[row]
    point.x, point.y, point.cell = x, y, _cell(grid, layer, x, y)


@inlined
def is_marked(grid: Grid, row: int, layer: int, x: float, y: float) -> bool:
    """Whether `mark` would change nothing."""
    point, cells = grid.unsorted[row], grid.down * grid.across
    return point.x == x and point.y == y and 0 <= point.cell - int(layer) * cells < cells


@inlined
def sort(grid: Grid, count: int, places: Array) -> None:
    """Rows of one cell keep their order. `places` is working space, with a number for each row."""
    starts, cells, total = grid.starts, grid.down * grid.across, 0
    for cell in range(len(starts)):
        starts[cell] = 0
    for row in range(count):
        starts[grid.unsorted[row].cell] += 1
    for first in range(0, len(starts), cells):
        layer = starts[first : first + cells]
        if total == count:  # the last layers are usually empty
            for cell in range(len(layer)):
                layer[cell] = count
        else:
            for cell in range(len(layer)):
                total += layer[cell]
                layer[cell] = total
    # Two loops, so that no dot is written to an address that is still being worked out.
    for row in range(count - 1, -1, -1):
        cell = grid.unsorted[row].cell
        starts[cell] = places[row] = starts[cell] - 1
    for row in range(count):
        prefetch_to_write(grid.dots, row + _DOTS_AHEAD, 1)  # rows are nearly in order
        point, dot = grid.unsorted[row], grid.dots[places[row]]
        dot.x, dot.y, dot.row = point.x, point.y, row


@inlined
def _cell(grid: Grid, layer: int, x: float, y: float) -> int:
    return (int(layer) * grid.down + int(y) // CELL) * grid.across + int(x) // CELL


@inlined
def is_empty(grid: Grid, layer: int) -> bool:
    cells = grid.down * grid.across
    return bool(grid.starts[int(layer) * cells] == grid.starts[(int(layer) + 1) * cells])


@inlined
def fetch_cells(grid: Grid, layer: int, x: float, y: float) -> None:
    """Prefetch what a short search from a point reads first."""
    cell = _cell(grid, layer, x, y)
    for line in range(-1, 2):
        prefetch(grid.starts, cell + line * grid.across, 1)


@inlined
def _box(grid: Grid, layer: int, x: float, y: float, radius: float) -> Box:
    """The cells that a circle touches."""
    return cells_near(grid, layer, x - radius, y - radius, x + radius, y + radius)


@inlined
def cells_near(grid: Grid, layer: int, left: float, top: float, right: float, bottom: float) -> Box:
    """The cells that a rectangle touches, or the nearest ones if it is off the map."""
    west, east = _step(left, grid.across), _step(right, grid.across)
    above = int(layer) * grid.down  # uncompiled, a narrow integer would overflow
    first = (above + _step(top, grid.down)) * grid.across
    last = (above + _step(bottom, grid.down)) * grid.across
    return first + west, last + west, east - west + 1


@inlined
def _step(tiles: float, cells: int) -> int:
    return int(min(max(0.0, tiles / CELL), cells - 1.0))


@inlined
def _count(grid: Grid, box: Box) -> int:
    line, last, length = box
    total = 0
    while line <= last:
        prefetch(grid.dots, grid.starts[line], 1)
        total += grid.starts[line + length] - grid.starts[line]
        line += grid.across
    return total


@inlined
def scan(grid: Grid, layer: int, x: float, y: float, radius: float, draw: float) -> Scan:
    """Begin a search. In a crowd, the cells close by get pages of their own.

    A page is an even sample, and `draw` in [0, 1) says which comes first, so every point has the
    same chance. A search stops once it has enough, so a herd costs no more than a few.
    """
    whole = near = _box(grid, layer, x, y, radius)
    total = close = _count(grid, whole)
    nearer = radius
    while close > PAGE and nearer > CELL / 2:
        nearer /= 2
        inner = _box(grid, layer, x, y, nearer)
        inside = _count(grid, inner)
        if inside < ENOUGH // 2:
            break
        near, close = inner, inside
    near_pages = (close + PAGE - 1) // PAGE
    far_pages = (total + PAGE - 1) // PAGE if total > close else 0
    return Scan(x, y, radius, draw, near, whole, near_pages, near_pages + far_pages)


@inlined
def gather(grid: Grid, search: Scan, page: int, found: Table[Sighting]) -> int:
    """Put a page's points into `found`, which needs PAGE rows, and return how many there are."""
    is_near = page < search.near_pages
    line, last, length = search.near if is_near else search.whole
    stride = search.near_pages if is_near else search.pages - search.near_pages
    offset = (page + int(search.draw * stride)) % stride if stride > 1 else 0
    count, (near_first, near_last, near_length) = 0, search.near
    while line <= last:
        place, end = grid.starts[line] + offset, grid.starts[line + length]
        # The near box's part of this line was on the near pages.
        if not is_near and near_first < line + length and line <= near_last:
            old_from, old_to = grid.starts[near_first], grid.starts[near_first + near_length]
            count, place = _sight(grid, search, found, count, place, old_from, stride)
            place = old_to + (place - old_to) % stride
            near_first += grid.across
        count, place = _sight(grid, search, found, count, place, end, stride)
        offset = place - end
        line += grid.across
    return count


@inlined
def _sight(
    grid: Grid, search: Scan, found: Table[Sighting], count: int, place: int, end: int, stride: int
) -> tuple[int, int]:
    """Add the dots in range, from `place` to `end`. Return the new count, and the next place."""
    while place < end:
        dot = grid.dots[place]
        dx, dy = dot.x - search.x, dot.y - search.y
        # Always written and only sometimes kept: a branch here would be hard to predict.
        seen = found[count]
        seen.row, seen.dx, seen.dy = dot.row, dx, dy
        seen.distance = math.sqrt(dx * dx + dy * dy)
        count += seen.distance <= search.radius
        place += stride
    return count, place
