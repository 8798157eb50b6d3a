"""Ranges that many columns share, and checking tables against the ranges that they declare."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from functools import cache
from typing import Any

import numpy as np

from wildkin.engine.codes import NO_ACTOR, NONE
from wildkin.runtime.tables import Array, Limits, fields_of

Findings = Iterator[tuple[str, Any]]  # a rule, and where it holds

LAST_TICK = 2**53
LARGEST = 2**62  # far above any real count or amount, and low enough that no sum of two overflows
SHARE = (0, 1)
AMOUNT = (0, LARGEST)
SIGNED = (-LARGEST, LARGEST)
POSITIVE = (float(np.finfo(np.float32).smallest_subnormal), LARGEST)


def past(model: Any, state: Any) -> tuple[int, int]:
    """A tick that has come."""
    return 0, state.counters[0].tick


def past_or_none(model: Any, state: Any) -> tuple[int, int]:
    return NONE, state.counters[0].tick


def id_or_none(model: Any, state: Any) -> tuple[int, int]:
    return NONE, int(state.counters[0].next_id) - 1


def actor_or_none(model: Any, state: Any) -> tuple[int, int]:
    return NO_ACTOR, len(state.actors)


def code(codes: type[IntEnum]) -> Limits:
    return 0, len(codes) - 1


@cache
def row_in_model(table: str, least: int = 0) -> Limits:
    """A code that counts along the last axis of one of the model's tables."""
    # As source, because the native library compiles each range, and kernels have no getattr.
    limits: Limits = eval(
        f"lambda model, _: ({least}, max(0, model.{table}.shape[-1] - 1))", globals()
    )
    return limits


def within(values: Any, low: Any, high: Any) -> Array:
    return np.asarray((low <= values) & (values <= high))


def on_map(state: Any, x: Array, y: Array) -> Array:
    height, width = state.terrain.shape
    return np.asarray((x >= 0) & (x < width) & (y >= 0) & (y < height))


def all_within(table: str, rows: Array, ranges: Mapping[str, tuple[Any, Any]]) -> Findings:
    """`ranges` go by the dotted names of fields."""
    for field, values in fields_of(rows):
        name = f"{table}.{field}".rstrip(".")
        if values.dtype.kind == "b":
            yield f"all of {name} is true or false", values.view(np.uint8) <= 1
        elif field in ranges:
            yield f"all of {name} is in range", within(values, *ranges[field])
