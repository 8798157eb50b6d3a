"""Keeps the tables of creatures and things dense and in order, and plans pointing at their rows."""

from functools import partial

import numpy as np

from wildkin.engine.codes import NONE, Cause, ThingLayer
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model
from wildkin.engine.prefetch import creature_at
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.backend.prefetch import prefetch
from wildkin.runtime.tables import Array
from wildkin.sim.actions.plan import drop_plan, follows_creature


def survivors(engine: Engine) -> Array:
    """For each creature, its row, or NONE if it has a cause of death."""
    rows = np.empty(engine.counters.creatures, np.int32)
    engine.in_parallel(_survivors, len(rows), rows)
    return rows


def compact(engine: Engine, staying: Array | None = None) -> None:
    """Remove the dead and the food that is gone. The last rows fill the holes."""
    state, counters = engine.state, engine.counters
    creatures = survivors(engine) if staying is None else staying
    things = np.empty(counters.things, np.int32)
    left = counters.creatures, counters.things = _plan_compaction(
        engine.model, state, creatures, things
    )
    if left == (len(creatures), len(things)):
        return
    if left[0] < len(creatures):
        _fill_holes(engine.creature_bytes, creatures, left[0])
    _fill_holes(engine.thing_bytes, things, left[1])
    engine.in_parallel(_retarget, left[0], creatures, things)


def reorder(engine: Engine, creatures: Array, things: Array) -> None:
    """Put the listed rows first, second and so on."""
    new_rows = _inverse(creatures), _inverse(things)
    orders = [(rows, creatures) for rows in engine.creature_bytes]
    orders += [(rows, things) for rows in engine.thing_bytes]
    engine.pool.each(*(partial(_put_in_order, rows, order) for rows, order in orders))
    engine.in_parallel(_retarget, len(creatures), *new_rows)


def _put_in_order(rows: Array, order: Array) -> None:
    _permute(rows, order.copy(), np.empty(rows.shape[1], np.uint8))


def _inverse(order: Array) -> Array:
    new_rows = np.empty_like(order)
    new_rows[order] = np.arange(len(order))
    return new_rows


@kernel
def _survivors(
    model: Model, state: State, scratch: Scratch, start: int, stop: int, rows: Array
) -> None:
    for row in range(start, stop):
        rows[row] = row if creature_at(state, row).cause == Cause.ALIVE else NONE


@kernel
def _plan_compaction(
    model: Model, state: State, creatures: Array, things: Array
) -> tuple[int, int]:
    """Note each row's new place, or NONE, and return how many creatures and things are left."""
    for row in range(len(things)):
        thing = state.things[row]
        lasts = thing.energy > 0 or model.things[thing.type_id].layer == ThingLayer.OBJECTS
        things[row] = row if lasts else NONE
    return _pack(creatures), _pack(things)


@inlined
def _pack(new_rows: Array) -> int:
    left, hole = len(new_rows), 0
    while hole < left:
        if new_rows[hole] != NONE:
            hole += 1
            continue
        left -= 1
        if new_rows[left] != NONE:
            new_rows[left] = hole
            hole += 1
    return left


@kernel
def _fill_holes(tables: tuple[Array, ...], new_rows: Array, left: int) -> None:
    for rows in tables:
        for row in range(left, len(new_rows)):
            if new_rows[row] != NONE:
                _copy(rows[row], rows[new_rows[row]])
            for byte in range(rows.shape[1]):
                rows[row, byte] = 0


@kernel
def _permute(rows: Array, order: Array, spare: Array) -> None:
    """In place, a cycle at a time, as a copy of a large table would raise the peak of memory."""
    for first in range(len(order) if len(spare) else 0):
        if order[first] == first:
            continue
        _copy(rows[first], spare)
        row = first
        while order[row] != first:
            source = order[row]
            prefetch(rows, order[source], len(spare))
            _copy(rows[source], rows[row])
            order[row], row = row, source
        _copy(spare, rows[row])
        order[row] = row


@inlined
def _copy(source: Array, target: Array) -> None:
    for byte in range(len(source)):
        target[byte] = source[byte]


@kernel
def _retarget(
    model: Model,
    state: State,
    scratch: Scratch,
    start: int,
    stop: int,
    creatures: Array,
    things: Array,
) -> None:
    for row in range(start, stop):
        me = creature_at(state, row)
        # Whether there is a target is hard to predict, and few targets have moved.
        if _has_moved(creatures, me.target) | _has_moved(things, me.target):
            me.target = creatures[me.target] if follows_creature(model, me) else things[me.target]
            if me.target == NONE:
                drop_plan(me)


@inlined
def _has_moved(new_rows: Array, row: int) -> bool:
    if not len(new_rows):
        return False
    nearest = min(max(row, 0), len(new_rows) - 1)
    return bool((nearest == row) & (new_rows[nearest] != row))
