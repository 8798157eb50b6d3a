"""Fits a user's heightmap and mask to the map, and embeds them."""

from typing import Any

import numpy as np

from wildkin.scenario import pictures
from wildkin.scenario.land import PICTURES, SIDES, Map
from wildkin.scenario.pictures import Grid
from wildkin.scenario.problems import SettingError
from wildkin.scenario.settings import Document, require

MOST_UNASKED_TILES = 2049  # a side; a larger picture is seldom meant to have a tile for each pixel


class _Land(Document):
    map: Map


def _validated(land: Any) -> Map:
    return _Land(map=land).map


def given_pictures(land: Any) -> list[str]:
    if not isinstance(land, dict):
        return []
    return [name for name in PICTURES if land.get(name) is not None and land[name] is not False]


def fitted(land: Any) -> Any:
    """The settings of a map, with its size filled in and its pictures no finer than its tiles."""
    if not (names := given_pictures(land)):
        return land
    grids = {name: _grid(name, land[name]) for name in names}
    land = land | _size(land, names[0], grids[names[0]])
    bare = _validated(land | dict.fromkeys(PICTURES))
    for name, values in grids.items():
        bare.check_shape(name, values)
        is_mask, is_finer = name == "blocked", values.shape[1] > bare.width
        if isinstance(land[name], str) and not is_finer and (is_mask or not bare.heightmap_range):
            continue
        values = values != 0 if is_mask else _elevation(values, bare.heightmap_range)
        if is_finer:
            values = pictures.resized(values, bare.width, bare.height, is_mask)
        land[name] = pictures.embed(values)
    return land | {"heightmap_range": None} if "heightmap" in names else land


def _grid(name: str, value: Any) -> Grid:
    try:
        return pictures.extract(value) if isinstance(value, str) else pictures.grid(value)
    except ValueError as error:
        raise SettingError(("map", name), str(error)) from None


def _size(land: dict[str, Any], name: str, values: Grid) -> dict[str, int]:
    """The sides that the settings leave out."""
    pixels = {"width": values.shape[1], "height": values.shape[0]}
    if given := {side: land[side] for side in pixels if side in land}:
        side = next(iter(given))
        share = getattr(_validated(given), side) / pixels[side]
        return {each: round(pixels[each] * share) for each in pixels if each not in given}
    require(
        SIDES[0] <= min(values.shape) and max(values.shape) <= MOST_UNASKED_TILES,
        f"map.{name}",
        f"is {pixels['width']:,} by {pixels['height']:,}. Say how many tiles that is to make, "
        "as in map.width = 256.",
    )
    return pixels


def _elevation(values: Grid, heights: tuple[float, float] | None) -> Grid:
    if heights:
        low, high = heights
        require(low < high, "map.heightmap_range", "must be two different numbers.")
        return np.clip((values - low) / (high - low), 0, 1)
    low, high = float(values.min()), float(values.max())
    require(
        low >= 0 and high <= 1,
        "map.heightmap",
        f"runs from {low:g} to {high:g}, and elevations from 0 to 1. Say which of its values "
        f"those are, as in map.heightmap_range = [{low:g}, {high:g}].",
    )
    return values
