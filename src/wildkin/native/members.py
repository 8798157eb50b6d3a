"""Every number and table of a world in the library, in the order in which a baked file has them."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from wildkin import tick
from wildkin.engine import orders
from wildkin.engine.engine import Engine
from wildkin.engine.layout import OWNERS, layouts
from wildkin.engine.logs import LOGS
from wildkin.engine.system import System
from wildkin.native.interface import NAME_LISTS, ORDERS
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.tables import Array, Float64, Int32, Int64, Table, column, table
from wildkin.scenario.fields import limits_of
from wildkin.scenario.loader import load_scenario
from wildkin.scenario.timetable import NEVER, Series
from wildkin.sim.land.settings import FURTHEST, Map
from wildkin.sim.recording import add_up
from wildkin.storage import migration

# Raise it when a release works the same tables of the model out in another way.
MODEL_VERSION = 1
# What the lengths of the tables follow. The last is for the options of one tick.
ROOMS = *OWNERS, "thinkers"
TICK = tuple(system for _, system in tick.TICK)
SYSTEMS: tuple[System, ...] = tuple(
    dict.fromkeys(
        (
            *TICK,
            *(step for it in ORDERS for step in orders.steps_of(it)),
            *(add_up, orders.find_creature),
        )
    )
)
# The scratch's tables that don't begin as zeros. To measure the distances would slow the opening.
_NOT_ZEROS = (
    *("scratch.creature_moves.blanks_", "scratch.thing_moves.blanks_"),
    *("scratch.buffer.history", "scratch.distances", "scratch.land.goals"),
)
# Opening checks the lengths of these, and then the C and the kernels take them for granted.
_OF_ONE_LENGTH = (
    *("host.room", "host.setting", "host.runs", "host.lists", "host.complete_from"),
    *("state.counters", "scratch.counts", "scratch.buffer.counts"),
    *("scratch.order", "scratch.outcome", "scratch.space.found", "scratch.space.prey"),
)
_BY_KIND = (
    *("genes", "gene_weights", "makeups", "loci", "needs", "actions", "fulfils", "speeds"),
    *("tastes", "guts"),
)
# Tables that the busiest kernels index by a byte, such as a creature's kind. Each lies amid so much
# spare memory that no byte can leave it.
PADDED = (
    *("model.kinds", "model.actions", "model.needs", "model.speeds", "model.tastes"),
    *("model.footing", "model.gaits", "model.terrains", "model.things", "state.outlooks"),
)


class Setting:
    scale: Float64 = column(limits_of(Map.model_fields["scale"]))
    origin_x: Float64 = column((-FURTHEST, FURTHEST))
    origin_y: Float64 = column((-FURTHEST, FURTHEST))


class Due:
    """An intervention, as a Series has it."""

    first: Int64 = column((0, NEVER))
    period: Float64 = column((1, NEVER))
    last: Int64
    command: Int64 = column((0, len(ORDERS) - 1))
    order: Int64  # its first word in `Host.orders`


class Span:
    first: Int32
    count: Int32


Logs: Any = type(
    "Logs",
    (Bundle,),
    {"__annotations__": {name: Array for log in LOGS for name in log.tables}},
)


class Host(Bundle):
    """What the library keeps beside the engine's tables."""

    about: Array  # bytes, which only Python reads
    room: Array  # for each of ROOMS, the rows that its tables have
    setting: Table[Setting]  # one row
    runs: Array  # [system]: whether its feature is on
    timetable: Table[Due]  # in the order of applying within a tick
    orders: Array
    lists: Table[Span]  # [list of names]: its part of `names`
    names: Array  # where each begins in `text`
    text: Array
    complete_from: Array  # [log]
    logs: Logs


class World(Bundle):
    host: Host
    model: Any
    state: Any
    scratch: Any


class Sort(IntEnum):
    """What the library does with a member."""

    STORED = 0  # all of it is in the file
    OWNED = 1  # the file has the rows that its owner's counter counts
    LOGGED = 2  # the file has the rows that its log holds
    WORKING = 3  # zeros, as the world opens and whenever any table grows
    ALIAS = 4  # a table of the state, as bytes


class Member(NamedTuple):
    path: str
    value: Any  # a number or an array
    sort: Sort
    source: int = 0  # the place of its owner, its log, or the member that it is an alias of

    @property
    def rows(self) -> Array:
        """A number is a table of one row."""
        if isinstance(self.value, np.ndarray):
            return self.value
        return np.array([self.value], np.float64 if isinstance(self.value, float) else np.int64)


def parts(bundle: Bundle, path: str = "") -> Iterator[tuple[str, Any]]:
    """Yield the words of a bundle's header, as numbers, arrays and bundles."""
    for name, value in bundle._asdict().items():
        if isinstance(value, tuple):
            yield from ((f"{path}{name}_{place}", it) for place, it in enumerate(value))
        else:
            yield path + name, value


def leaves(bundle: Bundle, path: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in parts(bundle, path):
        yield from leaves(value, f"{name}.") if isinstance(value, Bundle) else [(name, value)]


def members(world: World) -> list[Member]:
    found = dict(leaves(world))
    owners = {f"state.{name}": it.owner for name, it in layouts(world.state).items() if it.owner}
    logs = {f"host.logs.{name}": place for place, log in enumerate(LOGS) for name in log.tables}
    # The scratch's Moves has the state's tables again, in the same order.
    sources = {
        id(it if it.base is None else it.base): place
        for place, (path, it) in enumerate(found.items())
        if path in owners
    }

    def member(path: str, value: Any) -> Member:
        if path in owners:
            return Member(path, value, Sort.OWNED, OWNERS.index(owners[path]))
        if path in logs:
            return Member(path, value, Sort.LOGGED, logs[path])
        if not path.startswith("scratch.") or not isinstance(value, np.ndarray):
            return Member(path, value, Sort.STORED)
        if id(value.base) in sources:
            return Member(path, value, Sort.ALIAS, sources[id(value.base)])
        return Member(path, value, Sort.STORED if path.startswith(_NOT_ZEROS) else Sort.WORKING)

    return [member(path, value) for path, value in found.items()]


def new_host(
    engine: Engine,
    room: Sequence[int],
    timetable: Sequence[tuple[Series, Array]],
    words: Sequence[Sequence[str]],
    logs: Mapping[str, Array],
    complete_from: Sequence[int],
) -> Host:
    """`timetable` has each intervention with its order, and `words` each list of names."""
    land, setting = engine.scenario.map, table(Setting, 1)
    setting[0] = land.scale, *land.origin
    due, given = table(Due, len(timetable)), [order.view(np.int64) for _, order in timetable]
    for row, ((it, _), start) in enumerate(zip(timetable, _starts(given), strict=True)):
        due[row] = it.first, it.period, it.last, ORDERS.index(type(it.command)), start
    lists, text = table(Span, len(words)), [f"{it}\0".encode() for each in words for it in each]
    lists["first"], lists["count"] = _starts(words), [*map(len, words)]
    return Host(
        about=np.zeros(0, np.uint8),
        room=np.array(room, np.int64),
        setting=setting,
        runs=np.array([*map(engine.runs, SYSTEMS)]),
        timetable=due,
        orders=np.concatenate([np.zeros(0, np.int64), *given]),
        lists=lists,
        names=_starts(text).astype(np.int32),
        text=np.frombuffer(b"".join(text) + b"\0", np.uint8),
        complete_from=np.array(complete_from, np.int64),
        logs=Logs(**logs),
    )


def _starts(pieces: Sequence[Any]) -> Array:
    return np.cumsum([0, *map(len, pieces)])[:-1]


@cache
def sample() -> World:
    """An empty world, whose tables have the types that every world's have."""
    scenario = load_scenario("garden")
    engine = Engine(tick.FEATURES, scenario, tick.FEATURES.names(scenario, {}), 0, 1)
    words, zeros = [()] * len(NAME_LISTS), [0] * len(LOGS)
    host = new_host(engine, [0] * len(ROOMS), [], words, engine.blanks, zeros)
    return World(host, *engine.tables)


@cache
def known_lengths() -> dict[str, int | str]:
    """By a table's path: its length in every world, or an earlier table that is as long."""
    found = dict(leaves(sample()))
    owned = {name: it.owner for name, it in layouts(tick.State).items() if it.owner}
    return {
        **{path: len(found[path]) for path in _OF_ONE_LENGTH},
        **{f"model.{name}": "model.kinds" for name in _BY_KIND},
        **{f"state.{name}": f"state.{owner}" for name, owner in owned.items() if name != owner},
    }


def layout_of(world: World) -> int:
    """A hash of all that a file and a library must agree on."""
    tables = [(it.path, it.sort.name, it.rows.dtype.descr, it.rows.ndim) for it in members(world)]
    systems = [f"{it.__module__}.{it.__name__}" for it in SYSTEMS]
    given = [(it.__name__, orders.order_type(it).descr) for it in ORDERS]
    lists = [it.name if callable(it.words) else it.words for it in NAME_LISTS]
    meaning = MODEL_VERSION, migration.FORMAT
    digest = hashlib.sha256(repr((tables, systems, given, lists, ROOMS, meaning)).encode()).digest()
    return int.from_bytes(digest[:8], "little")
