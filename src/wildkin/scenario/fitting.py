"""Fits a user's heightmap and mask to the map, and embeds them."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from wildkin.scenario import heights, picture_files, pictures
from wildkin.scenario.fields import Document, require
from wildkin.scenario.picture_files import Grid, Picture
from wildkin.scenario.problems import SettingError
from wildkin.sim.land.settings import PICTURES, READING, SIDES, Map

MAX_UNASKED_TILES = 2049  # a side; a larger picture is seldom meant to have a tile for each pixel
_USUAL_TILES = 256


class _Land(Document):
    map: Map


def _validated(land: Any) -> Map:
    return _Land(map=land).map


def given_pictures(land: Any) -> list[str]:
    if not isinstance(land, dict):
        return []
    return [name for name in PICTURES if land.get(name) is not None and land[name] is not False]


def fitted(land: Any) -> Any:
    """The settings of a map, with its size filled in and its pictures no finer than its tiles.

    The settings that say how to read a picture are used up.
    """
    if not (names := given_pictures(land)):
        return land
    given = {name: _opened(name, land[name]) for name in names}
    land = land | _size(land, names[0], given[names[0]].shape)
    bare = _validated(land | dict.fromkeys(PICTURES))
    bare.check_shapes({name: picture.shape for name, picture in given.items()})
    for name, picture in given.items():
        is_mask, is_finer = name == "blocked", picture.shape[1] > bare.width
        is_stored = not isinstance(picture, Picture)
        require(
            not (is_stored and getattr(bare, f"{name}_no_data")),
            f"map.{name}_no_data",
            f"comes too late, as this copy of the map has no holes. Give the original map.{name}.",
        )
        if not is_stored or is_finer or (bare.heightmap_range and not is_mask):
            source = picture if isinstance(picture, Picture) else pictures.opened(land[name])
            values, scale = (
                (heights.walls(source, bare), "")
                if is_mask
                else heights.elevation(source, bare, is_stored)
            )
            if is_finer:
                values = pictures.resized(values, bare.width, bare.height, is_mask)
            land[name] = pictures.embed(values, str(scale))
    return land | {key: None for key, name in READING.items() if name in names}


def arrays_as_text(value: Any, key: str) -> Any:
    """An override's value in a form that lists and TOML leave whole."""
    if key == "map" and isinstance(value, Mapping):
        return {name: arrays_as_text(inner, f"map.{name}") for name, inner in value.items()}
    is_picture = key in (f"map.{name}" for name in PICTURES)
    return picture_files.as_text(value) if is_picture and isinstance(value, np.ndarray) else value


def _opened(name: str, value: Any) -> Picture | Grid:
    """A picture that a scenario already holds comes as its shares, which are cached."""
    if isinstance(value, Picture):
        return value
    try:
        if not isinstance(value, str):
            return picture_files.from_array(value)
        if value.startswith(picture_files.ARRAY):
            return picture_files.from_text(value)
        return pictures.extract(value)
    except ValueError as error:
        raise SettingError(("map", name), str(error)) from None


def _size(land: dict[str, Any], name: str, shape: tuple[int, ...]) -> dict[str, int]:
    """The sides that the settings leave out."""
    pixels = {"width": shape[1], "height": shape[0]}
    given = {side: land[side] for side in pixels if side in land}
    side = next(iter(given), "width")
    share = getattr(_validated(given), side) / pixels[side] if given else 1
    size = {each: round(pixels[each] * share) for each in pixels if each not in given}
    most = SIDES[1] if given else MAX_UNASKED_TILES
    if not all(SIDES[0] <= tiles <= most for tiles in size.values()):
        longer = "width" if shape[1] >= shape[0] else "height"
        tiles = max(_USUAL_TILES, math.ceil(SIDES[0] * max(shape) / min(shape)))
        mend = f"Say how many tiles that is to make, as in map.{longer} = {tiles}"
        mend += f", and leave out map.{side}" if given and side != longer else ""
        require(
            False,
            f"map.{name}",
            f"is {shape[1]:,} by {shape[0]:,}, and a map's sides are {SIDES[0]} to {most:,} tiles"
            f"{'' if given else ' unless you ask for more'}. "
            f"{mend if tiles <= SIDES[1] else 'Crop its longer side'}.",
        )
    return size
