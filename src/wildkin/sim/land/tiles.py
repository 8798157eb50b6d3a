"""Rectangles of tiles."""

from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined

Tiles = tuple[int, int, int, int]  # left and top, and then right and bottom, which are just past it


@inlined
def whole_map(state: State) -> Tiles:
    return 0, 0, state.terrain.shape[1], state.terrain.shape[0]


@inlined
def grown(state: State, tiles: Tiles, margin: int) -> Tiles:
    """A rectangle with a margin round it, as far as the map goes."""
    (left, top, right, bottom), (height, width) = tiles, state.terrain.shape
    return (
        max(0, left - margin),
        max(0, top - margin),
        min(width, right + margin),
        min(height, bottom + margin),
    )


@inlined
def holds(tiles: Tiles, x: float, y: float) -> bool:
    left, top, right, bottom = tiles
    return bool((left <= x) & (x < right) & (top <= y) & (y < bottom))  # no branch to mispredict


@inlined
def edited(scratch: Scratch) -> Tiles:
    edit = scratch.land.edit[0]
    return int(edit.left), int(edit.top), int(edit.right), int(edit.bottom)


@inlined
def note_edit(scratch: Scratch, tiles: Tiles) -> None:
    edit = scratch.land.edit[0]
    edit.left, edit.top, edit.right, edit.bottom = tiles


@inlined
def as_box(tiles: Tiles) -> tuple[float, float, float, float]:
    return float(tiles[0]), float(tiles[1]), float(tiles[2]), float(tiles[3])
