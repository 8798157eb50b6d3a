"""What all edits of the land share: how one begins, the terrain that follows, and how it ends."""

from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.engine.system import serial
from wildkin.runtime.backend import inlined
from wildkin.sim.land.gaits import WALKING
from wildkin.sim.land.paths import OWN_GROUND, UNREACHED
from wildkin.sim.land.settling import end_detours, settle
from wildkin.sim.land.survey import resurvey
from wildkin.sim.land.terrain import natural_terrain
from wildkin.sim.land.tiles import Tiles, edited, grown, note_edit


@inlined
def begin_edit(model: Model, state: State, scratch: Scratch, tiles: Tiles) -> Tiles:
    """Note a rectangle that is about to change, and what SETTLING needs to know of how it was."""
    note_edit(scratch, tiles)
    left, top, right, bottom = tiles
    for y in range(top, bottom):
        for x in range(left, right):
            scratch.land.before[y - top, x - left] = state.terrain[y, x]
    left, top, right, bottom = grown(state, tiles, 1)
    ashore, is_cut_off = scratch.distances[WALKING, OWN_GROUND], False
    for y in range(top, bottom):
        for x in range(left, right):
            is_cut_off |= ashore[y, x] == UNREACHED and state.terrain[y, x] != model.wall
    scratch.land.edit[0].was_cut_off = is_cut_off
    return tiles


@inlined
def retile_one(model: Model, state: State, x: int, y: int) -> None:
    """Give a tile the terrain that goes with its elevation. A wall stays."""
    if state.terrain[y, x] != model.wall:
        state.terrain[y, x] = natural_terrain(model, state, x, y)


@serial
def retile(model: Model, state: State, scratch: Scratch) -> None:
    """For a rectangle that has been noted, and given new elevations."""
    left, top, right, bottom = begin_edit(model, state, scratch, edited(scratch))
    for y in range(top, bottom):
        for x in range(left, right):
            retile_one(model, state, x, y)


SETTLING = (resurvey, settle, end_detours)
