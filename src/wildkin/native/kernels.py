"""The functions that are compiled into the library, by the symbols that its C calls them by."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any

import numpy as np

from wildkin import tick
from wildkin.engine.events import Event
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.engine.step import ADDED_TO, most_added_with
from wildkin.engine.system import COMPILED, EVERY_ROW, System
from wildkin.native.interface import TABLES
from wildkin.native.members import PADDED, ROOMS, SYSTEMS, known_lengths, sample
from wildkin.native.ranges import ranges
from wildkin.records.frames.pace import Debt, Timing, keep_pace
from wildkin.records.frames.sheet import Sheet, Viewport
from wildkin.runtime.backend import inlined
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.backend.export import Exports
from wildkin.runtime.tables import Array, table
from wildkin.sim.forecast import forecast

_CREATURES, _SPAWNERS, _LINEAGES, _THINKERS = map(
    ROOMS.index, ("creatures", "spawners", "lineages", "thinkers")
)
_ADDED_TO = tuple(map(ROOMS.index, ADDED_TO))


class Slate(Bundle):
    """Numbers that pass between the C and a kernel."""

    wanted: Array  # rows, for each of ROOMS
    limits: Array  # the least and the most


SLATE = Slate(np.zeros(len(ROOMS), np.int64), np.zeros(2))
TIMING = Timing(table(Debt, 1))
SHEET = Sheet(
    table(Viewport, 1),
    np.zeros(0, np.int64),
    table(Event, 0),
    numbers=np.zeros((0, 0)),
    integers=np.zeros((0, 0), np.int64),
    codes=np.zeros((0, 0), np.int8),
    looks=np.zeros((0, 0)),
    genes=np.zeros((0, 0), np.float32),
)


@inlined
def _add_a_tick(model: Model, state: State, slate: Slate, is_command: int) -> None:
    """To the rows that are wanted, add the most that the coming tick can.

    A command may kill and tally as much as a tick, but no creature thinks or mates in it.
    """
    wanted, couples = slate.wanted, 0
    if not is_command:
        wanted[_THINKERS], couples = forecast(model, state)
    added = most_added_with(
        model, wanted[_CREATURES], wanted[_SPAWNERS], wanted[_LINEAGES], couples
    )
    for place in range(len(added)):
        wanted[_ADDED_TO[place]] += added[place]


def _limiter(limits: Callable[[Any, Any], tuple[Any, Any]]) -> Callable[..., None]:
    def limit(model: Model, state: State, slate: Slate) -> None:
        slate.limits[0], slate.limits[1] = limits(model, state)

    inlined(limits)
    return limit


@cache
def limit_symbols() -> dict[Any, str]:
    """For each range that depends on the world."""
    found = dict.fromkeys(it.limits for it in ranges(sample()) if callable(it.limits))
    return {limits: f"engine_limit_{place}" for place, limits in enumerate(found)}


USE_SYMBOLS = {
    test: f"engine_use_{place}"
    for place, test in enumerate(dict.fromkeys(it.is_in_use for it in tick.FEATURES))
    if test
}


def system_symbol(system: System) -> str:
    return f"engine_{system.__module__.replace('.', '_')}_{system.__name__}"


def _over_every_row(system: System) -> Callable[..., None]:
    kernel = COMPILED[system].kernel

    def run(model: Model, state: State, scratch: Scratch) -> None:
        kernel(model, state, scratch, 0, EVERY_ROW)

    return run


def _named(path: str) -> tuple[str, str]:
    """As Exports names a table."""
    bundle, _, name = path.rpartition(".")
    return type(attrgetter(bundle)(sample())).__name__, name


def exports() -> Exports:
    _, model, state, scratch = sample()
    tables = model, state, scratch
    functions: dict[str, Any] = {
        **{system_symbol(it): (_over_every_row(it), tables) for it in SYSTEMS},
        **{symbol: (test, (state,)) for test, symbol in USE_SYMBOLS.items()},
        **{name: (_limiter(it), (model, state, SLATE)) for it, name in limit_symbols().items()},
        **{
            f"engine_{verb}_{it.name}": (function, (*tables, SHEET))
            for it in TABLES
            for verb, function in (("find", it.source.find), ("fill", it.source.fill))
            if function
        },
        "engine_add_a_tick": (_add_a_tick, (model, state, SLATE, 0)),
        "engine_keep_pace": (keep_pace, (TIMING, 0.0, 0, 0)),
    }
    lengths = {
        _named(path): _named(length)[1] if isinstance(length, str) else length
        for path, length in known_lengths().items()
    }
    return Exports(functions, lengths, {*map(_named, PADDED)})
