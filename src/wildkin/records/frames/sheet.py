"""What a frame's kernels are given: the arrays to fill, which the caller owns."""

from wildkin.engine.events import Event
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.tables import Array, Flag, Float64, Int64, Table

# The member of a Sheet that holds each type of column.
BLOCKS = {"number": "numbers", "share": "numbers", "flag": "codes", "word": "codes"}
BLOCKS |= dict.fromkeys(("count", "id", "actor"), "integers")


class Viewport:
    """What is asked for, in the host's units."""

    left: Float64  # of the area, whose edges may be infinite
    top: Float64
    right: Float64
    bottom: Float64
    share: Float64  # 0 for where creatures stood before the last tick, and 1 for where they stand
    scale: Float64  # with the next two, as the map's settings have it
    origin_x: Float64
    origin_y: Float64
    for_browser: Flag  # to fill the columns that only the browser is shown, too
    count: Int64  # the rows to fill. A kernel that finds rows sets it.


class Sheet(Bundle):
    """One table of a frame. Each array may have room for more than `count`, and one that the table
    doesn't use may be empty."""

    viewport: Table[Viewport]  # one row
    rows: Array  # int64: of the state. To find any, it needs room for all that there are.
    events: Table[Event]  # what the table of events is made from
    numbers: Array  # float64 [line, place], where a line is a column
    integers: Array  # int64, likewise
    codes: Array  # int8, likewise
    looks: Array  # float64 [place, feature]: as many of ALL_FEATURES as there is room for
    genes: Array  # float32 [place, gene], with all genes or none: NaN for one that its kind lacks
