"""Asks the processor for a row ahead of its use. In a large world, waiting for rows is most of
what a kernel does."""

from functools import partial
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from wildkin.runtime.backend import BACKEND
from wildkin.runtime.tables import LINE, Array


def prefetch(rows: Array, row: int, size: int) -> None:
    """Prefetch the first `size` bytes of a row. This changes nothing, even past the end."""


def prefetch_to_write(rows: Array, row: int, size: int) -> None:
    """Likewise, but take the lines from any other core, as a write would have to wait to do."""


def _type(_: Any) -> Any:
    return lambda rows, row, size: types.void


def _lower(writes: int, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    if BACKEND == "plain":  # the name of LLVM's intrinsic differs between its releases
        return context.get_dummy_value()
    rows = context.make_array(signature.args[0])(context, builder, arguments[0])
    row, size = (context.cast(builder, arguments[n], signature.args[n], types.intp) for n in (1, 2))
    offset = builder.mul(row, builder.extract_value(rows.strides, 0))
    first = cgutils.pointer_add(builder, rows.data, offset, cgutils.voidptr_t)
    # A row needn't start where a line does.
    end, word = builder.add(size, row.type(LINE - 1)), ir.IntType(32)
    shape = ir.FunctionType(ir.VoidType(), [first.type, word, word, word])
    fetch = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
    with cgutils.for_range_slice(builder, row.type(0), end, row.type(LINE)) as (byte, _):
        to_keep, data = word(3), word(1)
        builder.call(fetch, [builder.gep(first, [byte]), word(writes), to_keep, data])
    return context.get_dummy_value()


for _writes, _function in enumerate((prefetch, prefetch_to_write)):
    extending.type_callable(_function)(_type)
    _given = types.Array, types.Integer, types.Integer
    extending.lower_builtin(_function, *_given)(partial(_lower, _writes))
