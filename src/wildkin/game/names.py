"""The names that creatures and worlds have until a player gives them others."""

import re
from collections.abc import Collection
from typing import Annotated

from pydantic import Field

MAX_NAME_LETTERS = 40
Name = Annotated[str, Field(max_length=MAX_NAME_LETTERS)]

_BEGINNINGS = (
    "Pip", "Mol", "Bram", "Tul", "Fen", "Wil", "Nim", "Jun", "Clov", "Pop", "Mar", "Tans", "Os",
    "Bib", "Lum", "Sor", "Dun", "Kip", "Mab", "Ren", "Quil", "Hob", "Zin", "Yar", "Ott", "Flor",
    "Tob", "Wim", "Ond", "Pem", "Sab", "Lark", "Mil", "Ev", "Bod", "Tam", "Ros",
)  # fmt: skip
_ENDINGS = (
    "o", "a", "i", "et", "in", "er", "ow", "el", "ie", "us", "ette", "ins", "ara", "ido", "ola",
    "en", "ick", "ory", "u", "ina", "ary", "ock", "umi",
)  # fmt: skip
_PLACE_STARTS = (
    "Acorn", "Alder", "Amber", "Aspen", "Barley", "Birch", "Bramble", "Briar", "Cedar", "Cherry",
    "Clover", "Copper", "Daisy", "Elder", "Fern", "Ginger", "Hazel", "Heather", "Holly", "Honey",
    "Ivy", "Juniper", "Lark", "Linden", "Maple", "Moon", "Moss", "Oak", "Otter", "Pebble", "Pine",
    "Plum", "Poppy", "Robin", "Rowan", "Sage", "Silver", "Thistle", "Willow", "Wren",
)  # fmt: skip
_PLACE_ENDS = (
    "bank", "bridge", "brook", "bury", "combe", "croft", "dale", "down", "field", "ford", "gate",
    "haven", "hurst", "leaf", "mead", "mere", "shade", "stead", "stone", "thorpe", "water", "well",
    "wick", "wood",
)  # fmt: skip
_PLACES = (
    "Acres", "Bay", "Bend", "Common", "Copse", "Corner", "Cove", "Creek", "Crossing", "Dell",
    "Falls", "Fen", "Glade", "Glen", "Green", "Grove", "Heath", "Heights", "Hills", "Hollow",
    "Isle", "Knoll", "Meadow", "Moor", "Nook", "Park", "Pond", "Reach", "Ridge", "Shore",
    "Springs", "Vale",
)  # fmt: skip


def given_name(seed: int, creature_id: int) -> str:
    """The two lists' lengths share no factor, so 851 ids in a row all get different names."""
    number = seed * 131 + creature_id
    return _BEGINNINGS[number % len(_BEGINNINGS)] + _ENDINGS[number * 7 % len(_ENDINGS)]


def world_name(game_id: str) -> str:
    """One of 30,720, such as Bramblewick Hollow. It needs no storing, as an id never changes."""
    number, place = divmod(int(game_id, 16), len(_PLACES))
    number, start = divmod(number, len(_PLACE_STARTS))
    return f"{_PLACE_STARTS[start]}{_PLACE_ENDS[number % len(_PLACE_ENDS)]} {_PLACES[place]}"


def unused_name(name: str, taken: Collection[str]) -> str:
    """Fern Vale, or else Fern Vale (2), and so on."""
    stem, number = re.sub(r" \([0-9]+\)$", "", name), 1
    while name in taken:
        number += 1
        name = f"{stem[: MAX_NAME_LETTERS - len(f' ({number})')]} ({number})"
    return name
