"""Working tables for surveying the land and changing it. Most of their pages are never touched."""

import numpy as np

from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.tables import Array, Flag, Int64, Table, borrowed, table, zeros

_MOST_MENDED = 8  # one tile in so many; past this, a fresh survey is quicker


class LandEdit:
    """The rectangle of tiles that a command has just changed."""

    left: Int64
    top: Int64
    right: Int64  # with the next, just past it
    bottom: Int64
    was_cut_off: Flag  # an open tile in it or beside it had no way to land


class Earthworks(Bundle):
    edit: Table[LandEdit]  # one row
    before: Array  # [y, x] from the edit's corner: the terrain that its tiles had
    margins: Array  # [gait]: tiles from a new wall within which there is ground
    goals: Array  # [gait, place]: how many tiles of that field have no steps to go
    frontier: Array  # of a flood
    suspects: Array  # [2, n]: tiles whose distances may be wrong, and room to sort them


def new_earthworks(height: int, width: int, gaits: int, places: int, lender: Array) -> Earthworks:
    return Earthworks(
        edit=table(LandEdit, 1),
        before=zeros((height, width), np.int8),
        margins=np.empty(gaits, np.int64),
        goals=np.zeros((gaits, places), np.int64),
        frontier=borrowed(lender, height * width, np.int32),
        suspects=zeros((2, height * width // _MOST_MENDED), np.int64),
    )
