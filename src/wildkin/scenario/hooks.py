"""What the hooks of a `Section` are given, and what they return."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel


class Scope(NamedTuple):
    """Where a section lies. The schema imports the sections, so its types can't be named here."""

    key: str  # such as "needs.hunger"
    scenario: Any
    kind: str = ""  # for a section about creatures
    biology: Any = None  # that kind's settings
    begun: bool = False  # whether the world is running already
    swept: bool = False  # whether it runs in a sweep, where no one watches or gives commands


class Reason(NamedTuple):
    """Why a setting has no effect. The two fields make a clause: "calls.enabled" "is false"."""

    by: str  # the setting that overrules it, if one does
    words: str


FOUNDED = Reason("", "the world has begun, and it acts only on what a command adds")
ONE_TICK = Reason("time.tick", "makes it one tick")
Unused = Iterator[tuple[Iterable[str], Reason | None]]


class Footprint(NamedTuple):
    """What a section adds to a world's tables."""

    creature_bytes: int = 0
    world_bytes: int = 0
    entries: int = 0  # for each creature; they count toward MAX_ENTRIES
    offers: int = 0  # whether it gives most thinkers an option after sensing


def keys_in(table: str, names: str) -> list[str]:
    """Return the dotted keys of a table's settings, whose names are parted by spaces."""
    return [f"{table}.{name}" for name in names.split()]


def keys_except(table: str, section: BaseModel, *kept: str) -> list[str]:
    return [f"{table}.{name}" for name in type(section).model_fields if name not in kept]
