"""What there is to draw. A host's frames and the browser's are both read here."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from numbers import Real
from typing import Any

import numpy as np

from wildkin.engine.codes import NO_ACTOR, NONE
from wildkin.engine.columns import Audience, Column, named_actors
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Features
from wildkin.engine.names import Names
from wildkin.engine.params import Model
from wildkin.engine.prefetch import next_creature
from wildkin.engine.state import State
from wildkin.records.columns import columns_of
from wildkin.records.frames.frame import Columns, Frame, Genomes
from wildkin.runtime.backend import kernel
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array, Flag, Float64, Int8, Int16, Int64, Table, dtype_of
from wildkin.sim.body.appearance import figures, position
from wildkin.sim.land.light import light

Area = tuple[float, float, float, float]  # left, top, right, bottom
EVERYWHERE = (-math.inf, -math.inf, math.inf, math.inf)
_BLANK = {"word": np.int8(NONE), "id": np.int64(NONE), "count": np.int64(0), "flag": False}
_BLANK["actor"] = np.int16(NO_ACTOR)


class ShownThing:
    id: Int64
    x: Float64
    y: Float64
    energy: Float64
    left: Float64
    fresh: Float64
    creature: Int64
    killer: Int64
    killer_actor: Int16
    kind: Int8
    bait: Flag
    thing: Int8
    held: Flag
    in_use: Flag


def _thing(name: str, type: Any, about: str, **more: Any) -> Column:
    return Column(name, type, about, lambda engine, rows: _things(engine, rows)[name], **more)


THINGS = (
    _thing("id", "count", "No other thing has it."),
    _thing("x", "number", "Eastward, in your units."),
    _thing("y", "number", "Southward, in your units."),
    _thing("energy", "number", "In a piece of food.", shown=("host",)),
    _thing("thing", "word", "Which food or object it is.", words=lambda names: names.things),
    _thing("left", "share", "How much of a whole piece is left.", shown=("browser",)),
    _thing("held", "flag", "Whether the hand holds it."),
    _thing("in_use", "flag", "Whether a creature is using it.", shown=("browser",)),
    _thing("fresh", "number", "The part of a kill's energy that hunters eat.", shown=("host",)),
    _thing("bait", "flag", "Whether it was put down as bait.", shown=("host",)),
    _thing("creature", "id", "The creature whose carcass it is.", shown=("host",)),
    _thing("kind", "word", "That creature's kind.", words=lambda names: names.kinds),
    _thing("killer", "id", "The creature that killed it.", shown=("host",)),
    _thing("killer_actor", "actor", "The actor that killed it.", shown=("host",)),
)


def in_tiles(engine: Engine, area: Any) -> Area:
    """Check a user's rectangle, and return it in tiles. It may reach past the map."""
    if area is None:
        return EVERYWHERE
    if hasattr(area, "right"):  # as four numbers, pygame's Rect ends in its width and height
        area = area.left, area.top, area.right, area.bottom
    edges = tuple(area) if hasattr(area, "__len__") else ()
    are_numbers = len(edges) == 4 and all(isinstance(edge, Real) for edge in edges)
    if not (are_numbers and edges[0] <= edges[2] and edges[1] <= edges[3]):
        raise WildkinError(
            f"area must be (left, top, right, bottom), with left <= right and top <= bottom, "
            f"not {area!r}."
        )
    left, top, right, bottom = map(float, edges)
    land = engine.scenario.map
    return *land.to_tiles(left, top), *land.to_tiles(right, bottom)


def read_creatures(
    engine: Engine, rows: Array, audience: Audience, share: float = 1.0
) -> dict[str, Array]:
    """Return an audience's columns and the `looks`, in tiles, `share` through the last tick.

    The columns that every frame draws come from one compiled pass, which is quicker than a pass
    for each. A feature that is off has blank columns, so that all worlds' frames are alike.
    """
    drawn = figures(engine, rows, share)
    found = {name: drawn[name] for name in drawn.dtype.names or ()}
    for column in columns_of(audience, *engine.enabled):
        if column.name not in found:
            found[column.name] = column.read(engine, rows)
    for column in columns_of(audience, *engine.features):
        if column.name not in found:
            found[column.name] = np.full(len(rows), _BLANK.get(column.type, 0.0))
    return found


def read_things(engine: Engine, rows: Array, audience: Audience) -> dict[str, Array]:
    """Return an audience's columns of the food and objects, in tiles."""
    shown = _things(engine, rows)
    return {it.name: shown[it.name] for it in THINGS if audience in it.shown}


def _things(engine: Engine, rows: Array) -> Array:
    shown: Any = np.empty(len(rows), dtype_of(ShownThing))
    _show_things(engine.model, engine.state, np.ascontiguousarray(rows, np.int64), shown)
    return np.asarray(shown)


def picture(engine: Engine, area: Area, share: float) -> Frame:
    """`share` is 0 for where creatures stood before the last tick, and 1 for where they stand."""
    state, land = engine.state, engine.scenario.map
    seen = _creatures_in(engine, area, share)
    creatures = read_creatures(engine, seen, "host", share)
    rows = np.empty(engine.counters.things, np.int64)
    things = read_things(engine, rows[: _list_things(state, area, rows)], "host")
    if not land.is_in_tiles:
        for columns in (creatures, things):
            columns["x"], columns["y"] = land.to_units(columns["x"], columns["y"])
        creatures["height"] *= land.scale
        creatures["speed"] *= land.scale
    words = frame_words(engine.features, engine.names)
    named = _name_actors(engine, creatures, columns_of("host", *engine.features))
    genomes = Genomes(engine.names.genes, engine.model.genes["present"], state.genes.take(seen, 0))
    frame = Frame(creatures, words | named, genomes)
    frame.things = Columns(things, words | _name_actors(engine, things, THINGS))
    frame.time = max(0.0, (int(engine.counters.tick) - 1 + share) * engine.model.dt)
    frame.light = float(light(engine.model, state))
    return frame


def _name_actors(
    engine: Engine, table: dict[str, Array], declared: Iterable[Column]
) -> dict[str, Sequence[str]]:
    """Put codes in a table's columns of actors, and return the names for each column's codes."""
    names: dict[str, Sequence[str]] = {}
    for column in declared:
        if column.type == "actor":
            table[column.name], names[column.name] = named_actors(engine, table[column.name])
    return names


@lru_cache(maxsize=8)
def frame_words(features: Features, names: Names) -> dict[str, tuple[str, ...]]:
    """Return the words for the codes in each column of either frame."""
    columns = (*columns_of("host", *features), *columns_of("browser", *features), *THINGS)
    return {it.name: it.words_in(names) for it in columns if it.type == "word"}


def _creatures_in(engine: Engine, area: Area, share: float) -> Array:
    """Return their rows in order of id.

    A key is an id with its row in the low bits, as sorting keys is far quicker than argsort.
    """
    keys = np.empty(engine.counters.creatures, np.int64)
    bits = len(keys).bit_length()
    keys = keys[: _list_creatures(engine.state, area, share, bits, keys)]
    keys.sort()
    return keys & (1 << bits) - 1


@kernel
def _list_creatures(state: State, area: Area, share: float, bits: int, keys: Array) -> int:
    left, top, right, bottom = area
    count = 0
    for row in range(len(keys)):
        me = next_creature(state, row)
        x, y = position(me, share)
        keys[count] = me.id << bits | row
        count += (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
    return count


@kernel
def _list_things(state: State, area: Area, rows: Array) -> int:
    left, top, right, bottom = area
    count = 0
    for row in range(len(rows)):
        x, y = state.things[row].x, state.things[row].y
        rows[count] = row
        count += (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
    return count


@kernel
def _show_things(model: Model, state: State, rows: Array, shown: Table[ShownThing]) -> None:
    tick = max(1, state.counters[0].tick)
    for place, row in enumerate(rows):
        thing, it = state.things[row], shown[place]
        it.id, it.x, it.y, it.energy = thing.id, thing.x, thing.y, thing.energy
        it.thing, it.held, it.in_use = thing.type_id, thing.held, thing.in_use_until >= tick
        it.fresh, it.bait, it.creature = thing.fresh, thing.bait, thing.creature
        it.killer, it.killer_actor = thing.killer, thing.killer_actor
        it.kind = NONE if thing.species == NONE else state.lineages[thing.species].kind
        whole = model.things[thing.type_id].energy
        it.left = thing.energy / whole if whole > 0 else 1.0
