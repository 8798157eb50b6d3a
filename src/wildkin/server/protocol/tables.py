"""What the server answers in binary: tables of columns that a client can view without copying.

A message is the request's ref (u32), then each table's row count (u32), then each table's columns,
all in the order given here. Numbers are little-endian, and each column is padded to 4 bytes.
A share is a u8 from 0 to 255 that stands for 0 to 1, and a word is a u8 code, or 255 for none.
The protocol has no 64-bit type, so a column NAME_upper holds the upper 32 bits of NAME.
"""

import struct
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from wildkin.engine.columns import FRAMES, Audience, Column
from wildkin.features.fungi.settings import FUNGUS_GENES
from wildkin.records.frames.tables import CREATURES, THINGS
from wildkin.sim.body import settings as body

Layout = dict[str, dict[str, str]]  # the type of each column of each table

NO_ACTION = 255
NO_TINT = 255
NO_CALL = 255
_UPPER = "_upper"
_WIRE_TYPES = {"number": "f4", "count": "u4", "share": "u1", "flag": "u1", "word": "u1"}
_WIRE_TYPES["actor"] = "u4"  # a line of the text

# The declared columns in each table of the two frames.
COLUMNS = {
    audience: {it.name: it.shown_to(audience) for it in (CREATURES, THINGS)} for audience in FRAMES
}


def _wide(name: str, dtype: str = "u4") -> dict[str, str]:
    """Lay out a 64-bit column as two of 32 bits."""
    return {name: dtype, name + _UPPER: dtype}


def _types(columns: Iterable[Column]) -> dict[str, str]:
    types: dict[str, str] = {}
    for it in columns:
        if it.type == "id":  # any but a row's own may be -1
            types |= _wide(it.name, "u4" if it.name == "id" else "i4")
        else:
            types[it.name] = _WIRE_TYPES[it.type]
    return types


def _creatures(audience: Audience, first: str, **special: str) -> dict[str, str]:
    """`first` is the order that release 1 sent. It never changes: added columns come after."""
    looks = dict.fromkeys(body.FEATURES, "u1")  # shares
    types = _types(COLUMNS[audience]["creatures"]) | looks | special
    return {name: types[name] for name in (*first.split(), *looks, *types)}


FRAME: Layout = {
    "moment": {
        **_wide("tick"),
        "light": "f4",  # 0 at midnight, 1 at noon
        "in_view": "u4",  # more than the rows of creatures, if those are a sample
        "era": "u4",  # changes when time jumps, so that nothing is interpolated across it
        "tint_low": "f4",  # the gene's values at the ends of the tint, which span the living
        "tint_high": "f4",
    },
    "creatures": _creatures(
        "browser",
        "id id_upper x y height species kind guild heading pose action growth fade mood emotion "
        "intensity call ready tint",
        heading="u1",  # 256ths of a turn
        tint="u1",  # 0 to 254 from tint_low to tint_high, or NO_TINT
        browsing="u1",  # 1 if it is eating a plant that grows above the ground
        **dict.fromkeys(body.ANATOMY, "u1"),  # shares
    ),
    # A mushroom's genes are shares, and 0 for any other thing.
    "things": _types(COLUMNS["browser"]["things"]) | dict.fromkeys(FUNGUS_GENES, "u1"),
    "events": {"event": "u1", **_wide("id"), "x": "f4", "y": "f4", **_wide("other", "i4")},
}

LAND: Layout = {
    "tiles": {"elevation": "f4", "terrain": "u1"},  # row by row from the north-west
    "spawners": {"x": "f4", "y": "f4", "spawner": "u1"},
    "fences": {"x": "f4", "y": "f4", "to_x": "f4", "to_y": "f4", "fence": "u1"},  # a tile long
}

SCENT: Layout = {
    "grid": {"columns": "u4", "rows": "u4", "cell": "u4"},  # a cell's side is in tiles
    "cells": {"strength": "u1"},  # shares, row by row from the north-west
}

SWARD: Layout = {
    # Row by row from the north-west. A world with no plants has no rows.
    "tiles": {"food": "u1", "left": "u1"},  # a code of things, and a share of a full tile
    "things": {"height": "f4"},  # at which each grows
}

ADVANCE: Layout = {  # in the host's units
    "moment": {
        **_wide("tick"),
        "share": "f4",  # how far through the last tick the picture is
        "light": "f4",
        "dropped": "f4",  # seconds that the budget had no room for
        "missed_events": "u1",  # 1 if the world forgot some before this client asked
        "era": "u4",  # changes when another world takes this one's place
        "setting_version": "u4",
        "land_version": "u4",
        "year": "u4",
        "season": "u1",  # or 255 in a world that has none
        "day": "u4",  # of the season
        "hour": "f4",
    },
    "creatures": _creatures(
        "host", "id id_upper x y heading speed height health species kind guild action pose fade"
    ),
    "things": _types(COLUMNS["host"]["things"]),
    "events": {
        **_wide("tick"),
        "event": "u1",
        **_wide("id"),
        **_wide("other", "i4"),  # or -1
        "actor": "u4",  # a line of the text
        "call": "u1",  # or NO_CALL
        "x": "f4",
        "y": "f4",
    },
    "added": {"command": "u4", **_wide("id")},  # a command's place in the request
    "refused": {"command": "u4", "reason": "u4"},  # a line of the text
    "text": {"byte": "u1"},  # lines of UTF-8, of which the first is empty
    "taken": {
        "command": "u4",
        "thing": "u1",
        "energy": "f4",
        **_wide("creature", "i4"),
        "kind": "u1",
    },
    "genes": {"value": "f4"},  # for each creature in turn, those asked for; NaN if it lacks one
}
# By request.
LAYOUTS = {"frame": FRAME, "land": LAND, "scent": SCENT, "sward": SWARD, "advance": ADVANCE}


@dataclass(frozen=True)
class Tables:
    """A binary reply, before it is encoded."""

    layout: Layout
    columns: Mapping[str, Mapping[str, Any]]  # NumPy arrays

    def encode(self, ref: int) -> bytes:
        counts, parts = [], []
        for table, types in self.layout.items():
            for name, dtype in types.items():
                values = self.columns[table][name.removesuffix(_UPPER)]
                if name.endswith(_UPPER):
                    values = values.astype("i8") >> 32
                column = values.astype(f"<{dtype}")
                parts += [column.tobytes(), bytes(-column.nbytes % 4)]
            counts.append(len(column))
        return b"".join([struct.pack(f"<{1 + len(counts)}I", ref, *counts), *parts])
