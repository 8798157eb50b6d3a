"""What the library checks of each value in a file: the ranges that the tables' fields declare."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple, get_args, get_type_hints

import numpy as np

from wildkin.engine.layout import layouts
from wildkin.native.members import Sort, World, members
from wildkin.runtime.tables import Limits, declarations
from wildkin.scenario.fields import limits_of
from wildkin.scenario.schema import Time

_FINITE = (float(np.finfo(float).min), float(np.finfo(float).max))
_NOT_NAN = (-math.inf, math.inf)
_MAY_BE_NAN = ("model.no_values", "scratch.buffer.history")
_NUMBERS = {"model.dt": limits_of(Time.model_fields["tick"])}  # a bundle's declare no ranges


class Range(NamedTuple):
    member: int
    name: str
    offset: int  # in a record
    dtype: np.dtype[Any]  # of one value
    values: int  # in a record
    limits: Limits


def ranges(world: World) -> Iterator[Range]:
    """The counters come first in the state, as the ranges of others depend on them."""
    for place, member in enumerate(members(world)):
        if member.sort not in (Sort.STORED, Sort.OWNED) or member.path in _MAY_BE_NAN:
            continue
        declared = _declared(world, member.path)
        for field, offset, dtype, count in scalar_fields(member.rows.dtype):
            usual = _FINITE if member.path.startswith("state.") else _NOT_NAN
            limits = declared.get(field) or {"f": usual, "b": (0, 1)}.get(dtype.kind)
            if limits:
                name = f"{member.path}.{field}".rstrip(".")
                yield Range(place, name, offset, dtype, count, limits)


def _declared(world: World, path: str) -> dict[str, Limits | None]:
    root, name, *_ = path.split(".")
    row: Any
    if root == "state":
        row, limits = layouts(world.state)[name].row, layouts(world.state)[name].limits
    else:
        hint = get_type_hints(type(getattr(world, root)))[name]
        row, limits = (*get_args(hint), None)[0], _NUMBERS.get(path)
    fields = declarations(row) if hasattr(row, "__annotations__") else {}
    return {field: it.limits for field, it in fields.items()} | {"": limits}


def scalar_fields(
    dtype: np.dtype[Any], name: str = "", offset: int = 0
) -> Iterator[tuple[str, int, np.dtype[Any], int]]:
    if not dtype.fields:
        yield name, offset, dtype.base, math.prod(dtype.shape)
    for field, (inner, place, *_) in (dtype.fields or {}).items():
        yield from scalar_fields(inner, f"{name}.{field}".lstrip("."), offset + place)
