"""Reads and writes of one integer of an array, which all threads see whole and in one order."""

import platform
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

_ORDER = "seq_cst"


def _cell(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    return builder.gep(array.data, [values[1]])


@extending.intrinsic  # type: ignore[untyped-decorator]
def load(_: Any, cells: Any, place: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load_atomic(_cell(context, builder, signature, values), _ORDER, 8)

    return types.int64(cells, types.int64), lower


@extending.intrinsic  # type: ignore[untyped-decorator]
def add(_: Any, cells: Any, place: Any, amount: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        cell = _cell(context, builder, signature, values)
        return builder.atomic_rmw("add", cell, values[2], _ORDER)

    return types.int64(cells, types.int64, types.int64), lower


@extending.intrinsic  # type: ignore[untyped-decorator]
def replace(_: Any, cells: Any, place: Any, old: Any, new: Any) -> Any:
    """Write `new` if the cell still holds `old`, and return whether it did."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        cell = _cell(context, builder, signature, values)
        return builder.extract_value(builder.cmpxchg(cell, *values[2:], _ORDER), 1)

    return types.boolean(cells, types.int64, types.int64, types.int64), lower


@extending.intrinsic  # type: ignore[untyped-decorator]
def pause(_: Any) -> Any:
    """Tell the processor that this thread is only waiting, so that it favours any other."""

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if platform.machine().lower() in ("x86_64", "amd64"):
            shape = ir.FunctionType(ir.VoidType(), [])
            hint = cgutils.get_or_insert_function(builder.module, shape, "llvm.x86.sse2.pause")
            builder.call(hint, [])
        return context.get_dummy_value()

    return types.none(), lower
