"""What the server answers in binary: tables of columns that a client can view without copying.

A message is the request's ref (u32), then each table's row count (u32), then each table's columns,
all in the order given here. Numbers are little-endian, and each column is padded to 4 bytes.
A share is a u8 from 0 to 255 that stands for 0 to 1. A column NAME_upper has the upper 32 bits of
NAME, for counts that an old world takes past 2^32: the protocol has no type of 64 bits.
"""

import struct
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from wildkin.features.fungi.settings import FUNGUS_GENES
from wildkin.sim.body.settings import FEATURES

Layout = dict[str, dict[str, str]]  # the type of each column of each table

NO_ACTION = 255
NO_TINT = 255
NO_CALL = 255
_UPPER = "_upper"


def _wide(name: str, dtype: str = "u4") -> dict[str, str]:
    return {name: dtype, name + _UPPER: dtype}


FRAME: Layout = {
    "moment": {
        **_wide("tick"),
        "light": "f4",  # 0 at midnight, 1 at noon
        "in_view": "u4",  # more than the rows of creatures, if those are a sample
        "era": "u4",  # changes when time jumps, so that nothing is interpolated across it
        "tint_low": "f4",  # the gene's values at the ends of the tint, which span the living
        "tint_high": "f4",
    },
    "creatures": {  # in order of id
        **_wide("id"),
        "x": "f4",
        "y": "f4",
        "height": "f4",  # tiles, at its present age
        "species": "u4",
        "kind": "u1",
        "guild": "u1",
        "heading": "u1",  # 256ths of a turn, clockwise from east; toward its target once there
        "pose": "u1",
        "action": "u1",  # what it is doing or on its way to do, or NO_ACTION
        "growth": "u1",  # a share of the way to hatching for an egg, and otherwise to adulthood
        "fade": "u1",  # a share of its colour lost to age
        "mood": "u1",  # a share: the level of its lowest need
        "emotion": "u1",  # its strongest
        "intensity": "u1",  # a share; 0 if it feels nothing
        "call": "u1",  # what it cried in the last second, or NO_CALL
        "ready": "u1",  # 1 if the hand could match it now
        "tint": "u1",  # 0 to 254 from tint_low to tint_high, or NO_TINT
        **dict.fromkeys(FEATURES, "u1"),  # shares
    },
    "things": {
        "id": "u4",
        "x": "f4",
        "y": "f4",
        "thing": "u1",
        "left": "u1",  # a share of a whole piece
        "held": "u1",
        "in_use": "u1",
        **dict.fromkeys(FUNGUS_GENES, "u1"),  # shares; 0 but for a mushroom
    },
    "events": {"event": "u1", **_wide("id"), "x": "f4", "y": "f4"},
}

LAND: Layout = {
    "tiles": {"elevation": "f4", "terrain": "u1"},  # row by row from the north-west
    "spawners": {"x": "f4", "y": "f4", "spawner": "u1"},
}

SCENT: Layout = {
    "grid": {"columns": "u4", "rows": "u4", "cell": "u4"},  # a cell's side is in tiles
    "cells": {"strength": "u1"},  # shares, row by row from the north-west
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
    },
    "creatures": {  # in order of id
        **_wide("id"),
        "x": "f4",
        "y": "f4",
        "heading": "f4",  # radians, clockwise from east
        "speed": "f4",
        "height": "f4",
        "health": "f4",
        "species": "u4",
        "kind": "u1",
        "guild": "u1",
        "action": "u1",  # or NO_ACTION
        "pose": "u1",
        **dict.fromkeys(("fade", *FEATURES), "u1"),  # shares
    },
    "things": {"id": "u4", "x": "f4", "y": "f4", "energy": "f4", "thing": "u1", "held": "u1"},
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
    "added": {"command": "u4", **_wide("id")},  # commands count along the request's
    "refused": {"command": "u4", "reason": "u4"},  # a line of the text
    "text": {"byte": "u1"},  # lines of UTF-8, of which the first is empty
}
LAYOUTS = {"frame": FRAME, "land": LAND, "scent": SCENT, "advance": ADVANCE}  # by request


@dataclass(frozen=True)
class Tables:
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
