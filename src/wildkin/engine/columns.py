"""How a column of the creatures is shown to users.

`world.creatures()`, a system's view, frames, the protocol's layouts and the clients' types are all
made from these declarations. The core's are in records/columns.py, and a feature lists its own.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from wildkin.engine.codes import NO_ACTOR, NONE
from wildkin.engine.engine import Engine
from wildkin.engine.names import Names
from wildkin.runtime.tables import Array

# It takes rows, and returns a value for each.
# A host can't be shown one, as it is not compiled.
Reader = Callable[[Engine, Array], Array]

# The table is world.creatures(), the view is a user's system's, and the host's frame is both
# world.advance() and the protocol's `advance`.
Audience = Literal["table", "view", "host", "browser"]
TABLES: tuple[Audience, ...] = ("table", "view")
FRAMES: tuple[Audience, ...] = ("host", "browser")


class Stored(NamedTuple):
    field: str
    table: str


class Computed(NamedTuple):
    function: Callable[..., Any]
    dtype: DTypeLike
    part: int | None


def stored(field: str, table: str = "creatures") -> Stored:
    """Show a field of a table of the state. The column is blank while that table is empty."""
    return Stored(field, table)


def computed(
    function: Callable[..., Any], dtype: DTypeLike = float, *, part: int | None = None
) -> Computed:
    """Show what an inlined function returns, or one `part` of the tuple that it returns.

    It is given what its parameters name: `model`, `state`, `row`, `me` (the creature) and `share`
    (of the last tick). A frame calls it in every world, so while its feature is off and has empty
    tables, it must return the column's blank. `dtype` is for the table and the view.
    """
    return Computed(function, dtype, part)


@dataclass(frozen=True)
class Column:
    """A share runs from 0 to 1, and is sent as a byte. A word is read as its place in `words`.

    An id or a word may be NONE. That is null in the table, and -1 or "" elsewhere. An actor is
    read as its number and shown by its name, like a word. The browser can't be shown one.
    """

    name: str
    type: Literal["number", "share", "flag", "count", "id", "word", "actor"]
    about: str
    source: Stored | Computed | Reader
    shown: tuple[Audience, ...] = TABLES + FRAMES
    words: Sequence[str] | Callable[[Names], Sequence[str]] = ()  # a function, if worlds differ
    none: str = ""  # a word to show for NONE
    units: Literal["x", "y", "length"] | None = None  # if it is in tiles, but shown in the host's

    @property
    def blank(self) -> int:
        return NONE if self.type in ("id", "word") else 0

    def words_in(self, names: Names) -> tuple[str, ...]:
        """Return the word for each code. The last is for NONE, which is -1."""
        return *(self.words(names) if callable(self.words) else self.words), self.none


def named_actors(engine: Engine, numbers: Array) -> tuple[Array, list[str]]:
    """Return codes in place of actors' numbers, and the name for each code. The first is ""."""
    if not numbers.any():
        return numbers, [""]
    named = np.union1d([NO_ACTOR], numbers)
    names = [engine.actor_name(number, engine.counters.tick) or "" for number in named]
    return np.searchsorted(named, numbers), names
