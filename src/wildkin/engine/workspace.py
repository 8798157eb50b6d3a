"""Buffers that each thread has to itself."""

from typing import Annotated

import numpy as np

from wildkin.engine.state import KEPT_OPTIONS
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.grid import ENOUGH, PAGE, Sighting
from wildkin.runtime.sorting import DIGITS
from wildkin.runtime.tables import Array, Flag, Float64, Int32, Int64, Table, table
from wildkin.scenario.fields import FAR
from wildkin.scenario.schema import MAX_ROWS

METABOLISED_AT_ONCE = 32  # creatures
STEERED_AT_ONCE = 128  # thinkers
SEARCH_SIDE = 3 * FAR + 1  # a goal at the limit of sight, with the widest detour on each side
GLANCES = 5  # tiles that a grazer looks at in one search
LANES = 8  # numbers that a processor may work on at once
_MOST_SEEN = ENOUGH + PAGE  # a multiple of LANES

_Column = Annotated[Array, (np.float64, (_MOST_SEEN,))]


class Prey:
    """Those that a hunter is weighing, in columns, so that the compiler can do several at once."""

    distance: _Column
    resistance: _Column
    agility: _Column
    meat: _Column
    chance: _Column
    appeal: _Column


class Aim:
    """Where a thinker is being steered."""

    row: Int64
    dx: Float64  # with the next, to its new waypoint, or 0 if it has none
    dy: Float64
    heading: Float64


class Glance:
    """A tile that a creature has looked at."""

    column: Int32
    line: Int32
    distance: Float64
    appeal: Float64
    is_seen: Flag  # it is on the map, and in range


class Workspace(Bundle):
    share: Array  # one number: in a team, the thread whose rows it is working on
    found: Table[Sighting]  # a page of neighbours, after any that wait to be weighed
    prey: Table[Prey]  # one row
    field: Array  # with the next, for finding a path
    queue: Array
    aims: Table[Aim]  # of the thinkers that are being steered
    listed: Array  # [3, n]: places in `aims`, by how the way is found
    ranks: Array  # the slots of a thinker's best options
    places: Array  # for sorting
    wishes: Array  # the actions that a thinker would find targets for
    living: Array  # the rows of a batch that is being metabolised
    glances: Table[Glance]
    row: Array  # bytes, for a row of any table


def new_workspace(widest_row: int) -> Workspace:
    return Workspace(
        share=np.zeros(1, np.int64),
        found=table(Sighting, _MOST_SEEN),
        prey=table(Prey, 1),
        field=np.empty((SEARCH_SIDE, SEARCH_SIDE), np.uint16),
        queue=np.empty(SEARCH_SIDE**2, np.uint16),
        aims=table(Aim, STEERED_AT_ONCE),
        listed=np.empty((3, STEERED_AT_ONCE), np.int64),
        ranks=np.empty(KEPT_OPTIONS, np.int64),
        places=np.empty(DIGITS, np.int32),
        wishes=np.empty(MAX_ROWS["actions"], np.int64),
        living=np.empty(METABOLISED_AT_ONCE, np.int64),
        glances=table(Glance, GLANCES),
        row=np.empty(widest_row, np.uint8),
    )
