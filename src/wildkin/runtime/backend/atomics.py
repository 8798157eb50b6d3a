"""Reads and writes of one integer of an array, which all threads see whole and in one order."""

import platform
import threading
from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from wildkin.runtime.tables import Array

_ORDER = "seq_cst"
_LOCK = threading.Lock()


def _cell(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    if context.enable_boundscheck:
        cgutils.do_boundscheck(context, builder, values[1], builder.extract_value(array.shape, 0))
    return builder.gep(array.data, [values[1]])


@extending.intrinsic  # type: ignore[untyped-decorator]
def load(_: Any, cells: Any, place: Any) -> Any:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load_atomic(_cell(context, builder, signature, values), _ORDER, 8)

    return types.int64(cells, types.int64), lower


def add(cells: Array, place: int, amount: int) -> int:
    """Return what the cell held before. Systems use this one, so it also runs as Python."""
    with _LOCK:
        cells[place] += amount
        return int(cells[place] - amount)


@extending.type_callable(add)  # type: ignore[untyped-decorator]
def _type_add(_: Any) -> Any:
    return lambda cells, place, amount: types.int64 if cells.dtype == types.int64 else None


@extending.lower_builtin(add, types.Array, types.Integer, types.Integer)  # type: ignore[untyped-decorator]
def _lower_add(context: Any, builder: Any, signature: Any, given: Any) -> Any:
    place, amount = (
        context.cast(builder, given[n], signature.args[n], types.int64) for n in (1, 2)
    )
    cell = _cell(context, builder, signature, (given[0], place))
    return builder.atomic_rmw("add", cell, amount, _ORDER)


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
