"""Reads and copies a table's bytes.

Numba reads a field of text only by copying all of it for each letter, and a loop that checks its
indexes copies one byte at a time.
"""

from typing import Any

import numpy as np
from numba import extending, types
from numba.core import cgutils

from wildkin.runtime.tables import Array


def byte_of(rows: Array, row: int, offset: int) -> int:
    return int(rows[row : row + 1].view(np.uint8)[offset])


@extending.type_callable(byte_of)  # type: ignore[untyped-decorator]
def _type(_: Any) -> Any:
    return lambda rows, row, offset: types.uint8


@extending.lower_builtin(byte_of, types.Array, types.Integer, types.Integer)  # type: ignore[untyped-decorator]
def _lower(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    rows = context.make_array(signature.args[0])(context, builder, given[0])
    row, offset = (context.cast(builder, given[n], signature.args[n], types.intp) for n in (1, 2))
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, row, builder.extract_value(rows.shape, 0))
        cgutils.do_boundscheck(context, builder, offset, rows.itemsize)
    first = builder.mul(row, builder.extract_value(rows.strides, 0))
    bytes_ = builder.bitcast(rows.data, cgutils.voidptr_t)
    return builder.load(builder.gep(bytes_, [builder.add(first, offset)]))


def copy_bytes(source: Array, target: Array) -> None:
    """Copy a row of bytes to the start of another, which is at least as long."""
    target[: len(source)] = source


@extending.type_callable(copy_bytes)  # type: ignore[untyped-decorator]
def _type_copy(_: Any) -> Any:
    row = types.Array(types.uint8, 1, "C")
    return lambda source, target: types.void if source == target == row else None


@extending.lower_builtin(copy_bytes, types.Array, types.Array)  # type: ignore[untyped-decorator]
def _lower_copy(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    source, target = (context.make_array(signature.args[0])(context, builder, it) for it in given)
    length, room = (builder.extract_value(it.shape, 0) for it in (source, target))
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, length, builder.add(room, room.type(1)))
    cgutils.raw_memmove(builder, target.data, source.data, length, 1)
    return context.get_dummy_value()
