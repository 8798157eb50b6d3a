"""The columns that users see of the creatures: the core's, and those that features add."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np

from wildkin.engine.codes import IDLE, Guild, Sex, labels
from wildkin.engine.columns import (
    FRAMES,
    TABLES,
    Audience,
    Column,
    Computed,
    Stored,
    computed,
    named_actors,
    stored,
)
from wildkin.engine.dataframes import frame, ids, positions, seconds, words
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Feature
from wildkin.engine.names import Names
from wildkin.engine.params import Model
from wildkin.engine.state import Creature, State
from wildkin.records.fusion import Writer, indented
from wildkin.records.tables import STAGES
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array
from wildkin.sim.body import appearance
from wildkin.sim.body.body import stage_of
from wildkin.sim.body.settings import POSES
from wildkin.sim.land.places import tiles_under
from wildkin.tick import FEATURES

if TYPE_CHECKING:
    import polars as pl


@inlined
def _speed_of(model: Model, me: Creature) -> float:
    return me.moved / model.dt


def _position(axis: str, engine: Engine, rows: Array) -> Array:
    creatures = engine.state.creatures
    return positions(engine, creatures["x"][rows], creatures["y"][rows])[axis]


def _age(engine: Engine, rows: Array) -> Array:
    return np.asarray(seconds(engine, engine.counters.tick - engine.state.creatures["born"][rows]))


def _underfoot(grid: str, engine: Engine, rows: Array) -> Array:
    lines, columns = tiles_under(engine.state.creatures[: engine.counters.creatures])
    return np.asarray(getattr(engine.state, grid)[lines[rows], columns[rows]])


def _need_or_gene(table: str, code: int, engine: Engine, rows: Array) -> Array:
    """A creature whose kind lacks it gets NaN."""
    present = getattr(engine.model, table)["present"][engine.state.creatures["kind"][rows], code]
    return np.where(present, getattr(engine.state, table)[rows, code], np.nan)


_EASTWARD, _SOUTHWARD = "Eastward, in your units.", "Southward, in your units."
CORE = (
    Column("id", "id", "It never changes, and is never used again.", stored("id")),
    Column("kind", "word", "Its kind.", stored("kind"), words=lambda names: names.kinds),
    Column("species", "count", "An id in the table of species.", stored("species")),
    Column("guild", "word", "The guild of its diet.", stored("guild"), words=labels(Guild)),
    Column(
        "generation",
        "number",
        "Its parents' mean, plus 1.",
        stored("generation", "ancestry"),
        TABLES,
    ),
    Column("x", "number", _EASTWARD, partial(_position, "x"), TABLES),
    Column("y", "number", _SOUTHWARD, partial(_position, "y"), TABLES),
    # A frame lies between two ticks.
    Column("x", "number", _EASTWARD, computed(appearance.position, part=0), FRAMES, units="x"),
    Column("y", "number", _SOUTHWARD, computed(appearance.position, part=1), FRAMES, units="y"),
    Column("age", "number", "Seconds since birth; below 0 for an egg.", _age, TABLES),
    Column(
        "action",
        "word",
        "What it is doing, or on its way to do.",
        stored("action"),
        words=lambda names: names.actions,
        none=IDLE,
    ),
    Column(
        "stage", "word", "Its stage of life.", computed(stage_of, "i1"), (*TABLES, "host"), STAGES
    ),
    Column(
        "height",
        "number",
        "At its present age, in your units.",
        computed(appearance.height_of, "f4"),
        units="length",
    ),
    Column(
        "fade", "share", "The colour that it has lost to age.", computed(appearance.fade_of, "f4")
    ),
    Column("energy", "number", "In its stores.", stored("energy"), TABLES),
    Column("body", "number", "The energy in its body.", stored("body"), TABLES),
    Column("comfort", "number", "From 0 to 1.", stored("comfort"), TABLES),
    Column(
        "parent_a",
        "id",
        "The suitor, who with sexes is its mother.",
        stored("parent_a", "ancestry"),
        TABLES,
    ),
    Column("parent_b", "id", "The other parent.", stored("parent_b", "ancestry"), TABLES),
    Column(
        "terrain",
        "word",
        "The terrain underfoot.",
        partial(_underfoot, "terrain"),
        ("view",),
        lambda names: names.terrain,
    ),
    Column("elevation", "number", "Underfoot.", partial(_underfoot, "elevation"), ("view",)),
    Column("heading", "number", "Radians from +x toward +y.", computed(appearance.facing), FRAMES),
    Column(
        "speed", "number", "Your units a second.", computed(_speed_of), ("host",), units="length"
    ),
    Column("pose", "word", "The animation to play.", computed(appearance.pose), FRAMES, POSES),
    Column(
        "growth",
        "share",
        "How near an egg is to hatching, or any other to adulthood.",
        computed(appearance.growth_of),
        ("browser",),
    ),
    Column(
        "mood",
        "share",
        "The level of its lowest need.",
        computed(appearance.mood_of),
        ("browser",),
    ),
    Column("sex", "word", "Its sex, if its kind has them.", stored("sex"), words=labels(Sex)),
)
CREATURE_COLUMNS = (*CORE, *(column for feature in FEATURES for column in feature.columns))
_COMPUTED = [
    it for it in CREATURE_COLUMNS if isinstance(it.source, Computed) and set(TABLES) & set(it.shown)
]


def _one_column() -> Callable[[Model, State, int, float, Array, Array], None]:
    """Return the kernel that gives tables and views any computed column, by its place."""
    writer, loop = Writer(), ["row = rows[place]; me = state.creatures[row]"]
    for place, column in enumerate(_COMPUTED):
        loop += [f"if which == {place}:", *indented(writer.assign([("values[place]", column)]))]
    body = ["share = 1.0", "for place in range(len(rows)):", *indented(loop)]
    return writer.kernel("compute_column", "model, state, which, scale, rows, values", body)


_compute = _one_column()


def read(engine: Engine, column: Column, rows: Array) -> Array:
    """Return a column of the table or the view, for these rows of creatures."""
    source = column.source
    if isinstance(source, Stored):
        values = getattr(engine.state, source.table)[source.field].reshape(-1)
        return np.asarray(
            values[rows] if len(values) else np.full(len(rows), column.blank, values.dtype)
        )
    if not isinstance(source, Computed):
        return source(engine, rows)
    values, scale = np.empty(len(rows)), float(engine.scenario.map.scale)
    rows = np.ascontiguousarray(rows, np.int64)
    _compute(engine.model, engine.state, _COMPUTED.index(column), scale, rows, values)
    return values.astype(source.dtype, copy=False)


@lru_cache(maxsize=32)
def columns_of(audience: Audience, *features: Feature) -> tuple[Column, ...]:
    """Return the core's columns and these features' that an audience is shown."""
    everything = (*CORE, *(column for feature in features for column in feature.columns))
    return tuple(column for column in everything if audience in column.shown)


def world_columns(engine: Engine, audience: Audience) -> dict[str, Column]:
    """Return the table's or the view's columns. A feature that is off has none in them."""
    columns = (*columns_of(audience, *engine.enabled), *_needs_and_genes(engine.names))
    return {column.name: column for column in columns}


@lru_cache(maxsize=8)
def _needs_and_genes(names: Names) -> tuple[Column, ...]:
    return tuple(
        Column(f"{noun}_{name}", "number", "", partial(_need_or_gene, table, code), TABLES)
        for noun, table in (("need", "needs"), ("gene", "genes"))
        for code, name in enumerate(getattr(names, table))
    )


def creatures(engine: Engine, own: dict[str, Array]) -> pl.DataFrame:
    """`own` has the user's columns, by row. Each hides any other of its name."""
    rows, table = np.arange(engine.counters.creatures), dict[str, Any]()
    for name, column in world_columns(engine, "table").items():
        values = read(engine, column, rows)
        if column.type == "word":
            table[name] = words(values, [word or None for word in column.words_in(engine.names)])
        elif column.type == "actor":
            codes, actors = named_actors(engine, values)
            table[name] = words(codes, [actor or None for actor in actors])
        else:
            table[name] = ids(values) if column.type in ("id", "count") else values
    return frame(table | own).sort("id")
