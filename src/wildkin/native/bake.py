"""Turns a world into the file that the native library opens."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from wildkin.engine import orders
from wildkin.engine.engine import Engine
from wildkin.engine.layout import OWNERS, layouts
from wildkin.engine.logs import LOGS
from wildkin.engine.scratch import new_scratch
from wildkin.native.interface import NAME_LISTS, ORDERS
from wildkin.native.members import (
    ROOMS,
    Member,
    Sort,
    World,
    layout_of,
    leaves,
    members,
    new_host,
)
from wildkin.records.log import Log
from wildkin.runtime.errors import WildkinError, suggest
from wildkin.runtime.tables import Array
from wildkin.scenario.limits import MAX_CREATURES
from wildkin.scenario.loader import resolve
from wildkin.scenario.timetable import Series
from wildkin.simulation import Simulation
from wildkin.storage import baked, saves
from wildkin.storage.baked import Entry, Length
from wildkin.storage.snapshot import Snapshot

USUAL_CAPACITY = 20_000
# The rows of the logs, by their settings in [limits].
USUAL_LOGS = {"history": 500, "census": 5000, "births_and_deaths": 4000, "events": 20_000}
MAX_LOG_ROWS = 1_000_000
_PROBE = 1000  # rows. It is no power of two, so that a table which rounds up to one stands out.


def bake(saved: Snapshot, capacity: int | None = None, logs: Mapping[str, int] = {}) -> bytes:
    """`capacity` becomes the world's `limits.population`, and `logs` changes some of USUAL_LOGS."""
    _refuse_python(saved)
    sizes = _log_sizes(logs)
    saved = _with_capacity(saved, capacity_of(saved, capacity))
    simulation = Simulation.from_snapshot(saved)
    engine, journal = simulation.engine, simulation.journal
    kept = [_trimmed(journal.logs[log.name], sizes[log.limit]) for log in LOGS]
    counts = [int(getattr(engine.counters, owner)) for owner in OWNERS]
    room = [*(len(getattr(engine.state, owner)) for owner in OWNERS), simulation.population]
    host = new_host(
        engine,
        [*counts, 0],  # the library adds what a tick needs
        [*_timetable(simulation)],
        [it.words_in(engine) for it in NAME_LISTS],
        {
            name: rows
            for log, it in zip(LOGS, kept, strict=True)
            for name, rows in zip(log.tables, it.columns, strict=True)
        },
        [it.complete_from for it in kept],
    )
    world = World(host, *engine.tables)
    listed = members(world)
    about = {
        "manifest": saves.manifest_of(saved).model_dump(mode="json"),
        "logs": [log.name for log in LOGS],
        "log_sizes": sizes,
        "tables": {
            name: baked.described(place, it.rows)
            for place, it in enumerate(listed)
            if (name := _name_in_save(it))
        },
    }
    listed[0] = listed[0]._replace(value=baked.about_table(about))
    lengths = _scratch_lengths(engine, room)
    entries = [_entry(it, engine, lengths, sizes) for it in listed]
    _require_fit(
        [it for it, of in zip(entries, listed, strict=True) if of.sort != Sort.ALIAS], room
    )
    return baked.packed(layout_of(world), entries)


def _refuse_python(saved: Snapshot) -> None:
    for noun, names in (("systems", saved.systems), ("columns", saved.extras.columns)):
        if names:
            raise WildkinError(
                f"The world has your own {noun} ({', '.join(names)}), which need Python. "
                "Bake a world that has none, or ship it with `wildkin ship`."
            )


def _log_sizes(given: Mapping[str, int]) -> dict[str, int]:
    for name, rows in given.items():
        if name not in USUAL_LOGS:
            raise WildkinError(f"{name!r} is not a log. {suggest(name, USUAL_LOGS)}")
        if type(rows) is not int or not 2 <= rows <= MAX_LOG_ROWS:
            raise WildkinError(
                f"The rows of {name} must be a whole number from 2 to {MAX_LOG_ROWS:,}, "
                f"not {rows!r}."
            )
    return {**USUAL_LOGS, **given}


def capacity_of(saved: Snapshot, capacity: int | None) -> int:
    alive = len(saved.state.creatures)
    if capacity is None:
        return min(saved.scenario.limits.population, max(USUAL_CAPACITY, 2 * alive))
    if not max(alive, 1) <= capacity <= MAX_CREATURES:
        raise WildkinError(
            f"The capacity must be from {max(alive, 1):,} to {MAX_CREATURES:,}, not {capacity:,}, "
            f"as the world has {alive:,} creatures."
        )
    return capacity


def _with_capacity(saved: Snapshot, capacity: int) -> Snapshot:
    if capacity == saved.scenario.limits.population:
        return saved
    try:
        limited = resolve(saved.scenario, {"limits.population": capacity}, begun=True)
    except WildkinError as error:
        raise WildkinError(
            f"A capacity of {capacity:,} is too low, as it sets limits.population.\n{error}"
        ) from None
    return replace(saved, scenario=limited.scenario)


def _trimmed(log: Log, limit: int) -> Log:
    shorter = type(log)(limit, *log.columns)
    shorter.complete_from = log.complete_from
    shorter.trim()
    return shorter


def _timetable(simulation: Simulation) -> Iterator[tuple[Series, Array]]:
    for series in (it for it in simulation.timetable.series if it.last > simulation.tick):
        command = series.command
        is_beyond = any(getattr(command, it) is not None for it in command.left_to_python)
        if is_beyond or type(command) not in ORDERS:
            raise WildkinError(
                f"{series.key} is a {command.command}, which needs Python. Leave it out, "
                f"or bake a save from after {'its last repeat' if series.row.every else 'it'}."
            )
        try:
            command.check(simulation.scenario)
        except WildkinError:
            continue  # as Python leaves it out, when it is due
        order = np.zeros(1, orders.order_type(type(command)))
        order[0] = orders.order_of(simulation.engine, command) or (0,)
        yield series, order


def _name_in_save(member: Member) -> str | None:
    root, *_, name = member.path.split(".")
    if member.sort == Sort.LOGGED:
        log = LOGS[member.source]
        return f"{log.name}/{log.tables.index(name)}"
    if member.path == "host.complete_from":
        return name
    return f"state/{name}" if root == "state" else None


def _entry(
    member: Member, engine: Engine, lengths: Mapping[str, Length], sizes: Mapping[str, int]
) -> Entry:
    rows = member.rows
    if member.sort == Sort.OWNED:
        slopes = tuple(int(place == member.source) for place in range(len(OWNERS)))
        return Entry(rows[: getattr(engine.counters, OWNERS[member.source])], Length(0, slopes))
    if member.sort == Sort.LOGGED:
        return Entry(rows, Length(max(len(rows), sizes[LOGS[member.source].limit])))
    if member.sort == Sort.STORED:
        return Entry(rows, Length(len(rows)))
    return Entry(rows[:0], lengths[member.path])


def _scratch_lengths(engine: Engine, room: list[int]) -> dict[str, Length]:
    """Learn how the scratch grows with the state, by making it for states of several lengths."""
    places = range(len(ROOMS))
    none, every = (0,) * len(ROOMS), (_PROBE,) * len(ROOMS)

    def changed(rows: tuple[int, ...], place: int) -> tuple[int, ...]:
        return *rows[:place], _PROBE - rows[place], *rows[place + 1 :]

    near = (changed(rows, place) for rows, place in product((none, every), places))
    shapes = {rows: _scratch_shapes(engine, rows) for rows in (none, every, tuple(room), *near)}
    lengths = {}
    for path, (base, *rest) in shapes[none].items():
        found = {rows: it[path][0] for rows, it in shapes.items()}
        gains = (
            max(found[changed(none, place)] - base, found[every] - found[changed(every, place)])
            for place in places
        )
        slopes = tuple(math.ceil(gain / _PROBE) for gain in gains)
        rounds = any(slopes) and all(it.bit_count() == 1 for it in found.values())
        length = Length(base, slopes, rounds)
        if not _suffices(length, found) or any([*it[path][1:]] != rest for it in shapes.values()):
            raise TypeError(f"{path} must grow only in its first axis, and in proportion.")
        # A table with the fewer rows of two owners need grow only with one. Creatures come first.
        for place in places:
            less = length._replace(slopes=(*length.slopes[:place], 0, *length.slopes[place + 1 :]))
            length = less if _suffices(less, found) and not rounds else length
        lengths[path] = length
    return lengths


def _suffices(length: Length, needed: Mapping[tuple[int, ...], int]) -> bool:
    return all(length.given(room) >= rows for room, rows in needed.items())


def _scratch_shapes(engine: Engine, rows: tuple[int, ...]) -> dict[str, tuple[int, ...]]:
    tables: dict[str, Any] = {}
    for name, layout in layouts(engine.state).items():
        if layout.owner:
            like = getattr(engine.state, name)
            tables[name] = np.zeros((rows[OWNERS.index(layout.owner)], *like.shape[1:]), like.dtype)
    state, distances = engine.state._replace(**tables), engine.scratch.distances
    sort, thinkers = type(engine.scratch), rows[ROOMS.index("thinkers")]
    scratch = new_scratch(sort, engine.model, state, distances, engine.blanks, thinkers)
    return {
        path: it.shape
        for path, it in leaves(scratch, "scratch.")
        if hasattr(it, "ndim") and it.ndim
    }


def _require_fit(entries: list[Entry], room: list[int]) -> None:
    size = sum(
        length.given(room) * rows.itemsize * math.prod(rows.shape[1:]) for rows, length in entries
    )
    if size > baked.MAX_BYTES:
        raise WildkinError(
            f"The world's tables would take {size / 2**30:.1f} GiB, and the library allows 2. "
            "Use a smaller map, fewer creatures or shorter logs."
        )
