"""A hash table from ids to the rows of a dense table whose records have an `id`.

Nothing is ever deleted from it. An entry counts only if its row still has that id, and the whole
is made again once old entries crowd it. It is all zeros, and costs nothing, until its first use.
"""

from typing import Any

from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.tables import Array, Int32, Int64, Table, table

_GOLDEN = 2654435761  # 2**32 over the golden ratio, which spreads runs of ids evenly


class Slot:
    id: Int64
    row: Int32  # plus 1, or 0 in a slot that is free


class Fill:
    slots: Int64  # that are not free
    rows: Int64  # so many of the first rows have been entered where they now are


class IdTable(Bundle):
    fill: Table[Fill]  # one row
    slots: Table[Slot]


def new_id_table(capacity: int) -> IdTable:
    return IdTable(table(Fill, 1), table(Slot, 2 * capacity + 2))


@inlined
def find(ids: IdTable, rows: Table[Any], count: int, id: int) -> int:
    """Return the row, among the first `count`, that has an id, or else -1."""
    enter_new(ids, rows, count)
    return look_up(ids, rows, count, id)


@inlined
def look_up(ids: IdTable, rows: Table[Any], count: int, id: int) -> int:
    """As `find`, among the rows that have been entered. It only reads, so any thread may."""
    row = int(_slot_for(ids, id).row) - 1
    return row if 0 <= row < count and rows[row].id == id else -1


@inlined
def enter_new(ids: IdTable, rows: Table[Any], count: int) -> None:
    """Enter the rows that have been added at the end."""
    fill = ids.fill[0]
    if 4 * (fill.slots + count - fill.rows) > 3 * len(ids.slots):
        for slot in ids.slots:
            slot.row = 0
        fill.slots = fill.rows = 0
    for row in range(fill.rows, count):
        enter(ids, rows[row].id, row)
    fill.rows = count


@inlined
def enter(ids: IdTable, id: int, row: int) -> None:
    slot = _slot_for(ids, id)
    ids.fill[0].slots += slot.row == 0
    slot.id, slot.row = id, row + 1


@inlined
def enter_moved(ids: IdTable, rows: Table[Any], count: int, new_rows: Array) -> None:
    """The last rows have gone to `new_rows`, or to -1 if they are gone, and `count` are left."""
    fill = ids.fill[0]
    if not fill.slots:
        return
    is_crowded = 4 * (fill.slots + len(new_rows)) > 3 * len(ids.slots)
    fill.rows = 0 if is_crowded else min(fill.rows, count)
    for row in new_rows:
        if 0 <= row < fill.rows:
            enter(ids, rows[row].id, row)
    enter_new(ids, rows, count)


@inlined
def _slot_for(ids: IdTable, id: int) -> Slot:
    place = ((id & 0x7FFFFFFF) * _GOLDEN & 0xFFFFFFFF) * len(ids.slots) >> 32
    while ids.slots[place].row and ids.slots[place].id != id:
        place = place + 1 if place + 1 < len(ids.slots) else 0
    return ids.slots[place]
