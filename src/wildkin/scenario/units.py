"""From a host game's units to tiles, refusing what is off the map or out of range."""

import math
from functools import cache

import numpy as np

from wildkin.scenario.problems import SettingError
from wildkin.sim.land.settings import Map

_DECIMALS = 9  # of a tile; the rest is rounding


def _number(value: float) -> str:
    return f"{value:.10g}"


def _off_map(land: Map, what: str) -> SettingError:
    left, top, right, bottom = map(_number, land.bounds)
    return SettingError(
        (),
        f"{what} off the map. x must be from {left} to under {right}, "
        f"and y from {top} to under {bottom}.",
    )


def point(land: Map, x: float, y: float) -> tuple[float, float]:
    column, line = land.to_tiles(x, y)
    if not (0 <= column < land.width and 0 <= line < land.height):
        raise _off_map(land, f"({_number(x)}, {_number(y)}) is")
    return column, line


def corner(land: Map, x: float, y: float) -> tuple[int, int]:
    """The nearest corner of a tile. It may be on the map's far edges."""
    column, line = (round(it, _DECIMALS) for it in land.to_tiles(x, y))
    if not (0 <= column <= land.width and 0 <= line <= land.height):
        left, top, right, bottom = map(_number, land.bounds)
        raise SettingError(
            (),
            f"({_number(x)}, {_number(y)}) is off the map. x must be from {left} to {right}, "
            f"and y from {top} to {bottom}.",
        )
    return math.floor(column + 0.5), math.floor(line + 0.5)


def length(land: Map, name: str, value: float, limits: tuple[float, float]) -> float:
    """`limits` are in tiles."""
    if not limits[0] <= round(value / land.scale, _DECIMALS) <= limits[1]:
        low, high = (_number(limit * land.scale) for limit in limits)
        raise SettingError((name,), f"must be from {low} to {high}, not {_number(value)}.")
    return min(max(value / land.scale, limits[0]), limits[1])


def rectangle(
    land: Map, x: float, y: float, width: float | None, height: float | None
) -> tuple[slice, slice]:
    """The lines and columns of the tiles that it overlaps. With no size, the tile at the point."""
    left, top = point(land, x, y)
    lines, columns = _span(land, top, height, land.height), _span(land, left, width, land.width)
    if lines.stop > land.height or columns.stop > land.width:
        corner = f"({_number(x + (width or 0))}, {_number(y + (height or 0))})"
        raise _off_map(land, f"{corner}, the far corner, is")
    return lines, columns


def block_of(land: Map, x: float, y: float, columns: int, lines: int) -> tuple[slice, slice]:
    """Return the lines and columns of a block of tiles whose first is at the point."""
    top, left = (span.start for span in rectangle(land, x, y, None, None))
    if top + lines > land.height or left + columns > land.width:
        raise _off_map(land, f"{columns} by {lines} tiles from ({_number(x)}, {_number(y)}) reach")
    return slice(top, top + lines), slice(left, left + columns)


def snapped(land: Map, tiles: float) -> float:
    """Snap to a tile's edge within rounding error, so that 0.3 / 0.1 is the edge of tile 3."""
    return float(round(tiles)) if abs(tiles - round(tiles)) <= edge_tolerance(land) else tiles


def edge_tolerance(land: Map) -> float:
    return max(10.0**-_DECIMALS, 4 * math.ulp(max(map(abs, land.bounds))) / land.scale)


@cache
def just_under(edge: int) -> float:
    """In single precision, a point just inside the far edge could round onto it."""
    return float(np.nextafter(np.float32(edge), np.float32(0)))


def _span(land: Map, start: float, size: float | None, side: int) -> slice:
    first = min(math.floor(snapped(land, start)), side - 1)
    return slice(first, max(first + 1, math.ceil(snapped(land, start + (size or 0) / land.scale))))
