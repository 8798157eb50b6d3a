"""How a column of the creatures is shown to users.

`world.creatures()`, a system's view, frames, the protocol's layouts and the clients' types are all
made from these declarations. The core's are in records/columns.py, and a feature lists its own.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import DTypeLike

from wildkin.engine.codes import NO_ACTOR
from wildkin.engine.engine import Engine
from wildkin.engine.names import Names
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.runtime.backend import kernel
from wildkin.runtime.tables import Array

Reader = Callable[[Engine, Array], Array]  # takes rows, and returns a value for each

# The table is world.creatures(), the view is a user's system's, and the host's frame is both
# world.advance() and the protocol's `advance`.
Audience = Literal["table", "view", "host", "browser"]
TABLES: tuple[Audience, ...] = ("table", "view")
FRAMES: tuple[Audience, ...] = ("host", "browser")


@dataclass(frozen=True)
class Column:
    """A share runs from 0 to 1, and is sent as a byte. A word is read as its place in `words`.

    An id or a word may be NONE. That is null in the table, and -1 or "" elsewhere. An actor is
    read as its number and shown by its name, like a word. The browser can't be shown one.
    """

    name: str
    type: Literal["number", "share", "flag", "count", "id", "word", "actor"]
    about: str
    read: Reader
    shown: tuple[Audience, ...] = TABLES + FRAMES
    words: Sequence[str] | Callable[[Names], Sequence[str]] = ()  # a function, if worlds differ
    none: str = ""  # a word to show for NONE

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


def stored(field: str, table: str = "creatures") -> Reader:
    """Read a field of a table of the state that has one row for each creature."""
    return lambda engine, rows: getattr(engine.state, table)[field].reshape(-1)[rows]


def computed(value_of: Callable[[Any, Any, int], float], dtype: DTypeLike) -> Reader:
    """Read by calling an inlined function of one creature's row, in a compiled loop."""

    def loop(model: Model, state: State, rows: Array, values: Array) -> None:
        for place in range(len(rows)):
            values[place] = value_of(model, state, rows[place])

    # Kernels are cached by name.
    loop.__name__ = loop.__qualname__ = f"{value_of.__module__}.{value_of.__name__}"
    compiled = kernel(loop)

    def read(engine: Engine, rows: Array) -> Array:
        values = np.empty(len(rows), dtype)
        compiled(engine.model, engine.state, np.ascontiguousarray(rows, np.int64), values)
        return values

    return read
