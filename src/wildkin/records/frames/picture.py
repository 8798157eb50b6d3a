"""What is in a rectangle, part of the way through the last tick."""

import math
from numbers import Real
from typing import Annotated, Any

import numpy as np

from wildkin.engine.codes import IDLE, Guild, labels
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model
from wildkin.engine.prefetch import next_creature
from wildkin.engine.state import State
from wildkin.features.actors.health import health_of
from wildkin.records.frames.frame import Columns, Frame
from wildkin.records.frames.recycling import recycled_table
from wildkin.runtime.backend import kernel
from wildkin.runtime.backend.prefetch import prefetch
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array, Flag, Float64, Int8, Int32, Int64, Table, dtype_of
from wildkin.sim.body.appearance import facing, height_and_fade, pose, show_genes
from wildkin.sim.body.settings import FEATURES, POSES
from wildkin.sim.land.light import light

Area = tuple[float, float, float, float]  # left, top, right, bottom
_GUILDS = labels(Guild)


class Shown:
    """In double precision, as libraries such as pygame take no other NumPy float for a number."""

    id: Int64
    x: Float64
    y: Float64
    heading: Float64
    speed: Float64
    height: Float64
    fade: Float64
    health: Float64
    looks: Annotated[Array, (np.float64, (len(FEATURES),))]
    species: Int32
    kind: Int8
    guild: Int8
    action: Int8
    pose: Int8


_SHOWN, _AHEAD = dtype_of(Shown).itemsize, 4


class ShownThing:
    id: Int64
    x: Float64
    y: Float64
    energy: Float64
    thing: Int8
    held: Flag


def in_tiles(engine: Engine, area: Any) -> Area:
    """A user's rectangle, checked. It may reach past the map, as a camera does."""
    if area is None:
        return -math.inf, -math.inf, math.inf, math.inf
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


def picture(engine: Engine, area: Area, share: float) -> Frame:
    """`share` is 0 for where creatures stood before the last tick, and 1 for where they stand."""
    model, state, names = engine.model, engine.state, engine.names
    rows, ids = np.empty((2, engine.counters.creatures), np.int64)
    count = _list_creatures(state, area, share, rows, ids)
    land = engine.scenario.map
    shown = recycled_table(Shown, count)
    _show(model, state, share, float(land.scale), rows[:count], _ranks(ids[:count]), shown)
    things = recycled_table(ShownThing, int(engine.counters.things))
    things = things[: _show_things(state, area, things)]

    for records in (shown, things):
        records["x"], records["y"] = land.to_units(records["x"], records["y"])
    actions = (*names.actions, IDLE)
    frame = Frame(shown, {"kind": names.kinds, "guild": _GUILDS, "action": actions, "pose": POSES})
    frame.things = Columns(things, {"thing": names.things})
    frame.time = max(0.0, (int(engine.counters.tick) - 1 + share) * model.dt)
    frame.light = float(light(model, state))
    return frame


def _ranks(ids: Array) -> Array:
    """Each id carries its number in its low bits, as sorting is far quicker than argsort."""
    bits, numbers, ranks = len(ids).bit_length(), np.arange(len(ids)), np.empty_like(ids)
    tagged = ids << bits | numbers
    tagged.sort()
    ranks[tagged & (1 << bits) - 1] = numbers
    return ranks


@kernel
def _list_creatures(state: State, area: Area, share: float, rows: Array, ids: Array) -> int:
    left, top, right, bottom = area
    count = 0
    for row in range(len(rows)):
        me = next_creature(state, row)
        x, y = me.last_x + share * (me.x - me.last_x), me.last_y + share * (me.y - me.last_y)
        rows[count], ids[count] = row, me.id
        count += (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
    return count


@kernel
def _show(
    model: Model,
    state: State,
    share: float,
    scale: float,
    rows: Array,
    places: Array,
    shown: Table[Shown],
) -> None:
    """Goes by row, not by place: reading the creatures out of order takes three times as long."""
    for number, row in enumerate(rows):
        prefetch(shown, places[min(number + _AHEAD, len(rows) - 1)], _SHOWN)
        me, it = next_creature(state, row), shown[places[number]]
        it.id, it.species, it.kind, it.guild = me.id, me.species, me.kind, me.guild
        it.x, it.y = me.last_x + share * (me.x - me.last_x), me.last_y + share * (me.y - me.last_y)
        it.heading, it.speed = facing(me, share), me.moved / model.dt * scale
        it.action, it.pose = me.action, pose(model, state, me)
        height, it.fade = height_and_fade(model, state, row)
        it.height = height * scale
        it.health = health_of(model, state, me)
        show_genes(model, me.kind, state.genes[row], it.looks)


@kernel
def _show_things(state: State, area: Area, shown: Table[ShownThing]) -> int:
    left, top, right, bottom = area
    count = 0
    for thing in state.things[: len(shown)]:
        if left <= thing.x <= right and top <= thing.y <= bottom:
            it = shown[count]
            it.id, it.x, it.y, it.energy = thing.id, thing.x, thing.y, thing.energy
            it.thing, it.held = thing.type_id, thing.held
            count += 1
    return count
