"""Prefetches a row that is about to be written.

A plain prefetch leaves any other core its copy, and the write must then wait to take that away.
"""

from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from wildkin.runtime.backend import BACKEND
from wildkin.runtime.tables import LINE, Array


def prefetch_to_write(rows: Array, row: int, size: int) -> None:
    """As `prefetch`, but no other core keeps the lines, so it is not for a row that others read."""


@extending.type_callable(prefetch_to_write)  # type: ignore[untyped-decorator]
def _type(_: Any) -> Any:
    return lambda rows, row, size: types.void


@extending.lower_builtin(prefetch_to_write, types.Array, types.Integer, types.Integer)  # type: ignore[untyped-decorator]
def _lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    if BACKEND == "plain":
        return context.get_dummy_value()
    rows = context.make_array(signature.args[0])(context, builder, arguments[0])
    row, size = (context.cast(builder, arguments[n], signature.args[n], types.intp) for n in (1, 2))
    offset = builder.mul(row, builder.extract_value(rows.strides, 0))
    first = cgutils.pointer_add(builder, rows.data, offset, cgutils.voidptr_t)
    end, word = builder.add(size, row.type(LINE - 1)), ir.IntType(32)
    shape = ir.FunctionType(ir.VoidType(), [first.type, word, word, word])
    fetch = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
    with cgutils.for_range_slice(builder, row.type(0), end, row.type(LINE)) as (byte, _):
        writing, to_keep, data = word(1), word(3), word(1)
        builder.call(fetch, [builder.gep(first, [byte]), writing, to_keep, data])
    return context.get_dummy_value()
