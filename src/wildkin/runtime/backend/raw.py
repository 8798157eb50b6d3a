"""Reads a table's bytes. Numba reads a field of text only by copying all of it for each letter."""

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
