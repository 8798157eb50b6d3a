"""Lowers `for` over a range with no step, in Numba's own layout, but with no branch or division."""

from typing import Any

from numba import types
from numba.core import cgutils

SPANS = ((types.int64,), (types.int64, types.int64))  # the arguments of such a range

_WORD = cgutils.intp_t


def span(context: Any, builder: Any, *bounds: Any) -> Any:
    start, stop = (_WORD(0), *bounds)[-2:]
    value = _structure(context, builder, types.range_state64_type, start, stop, _WORD(1))
    value.bounds = start, stop
    return value


def begin(context: Any, builder: Any, numbers: Any) -> Any:
    """Return an iterator, or None if the range is not straight from `span`."""
    if not hasattr(numbers, "bounds"):
        return None
    start, stop = numbers.bounds
    number, left = (cgutils.alloca_once(builder, _WORD) for _ in range(2))
    builder.store(start, number)
    builder.store(builder.sub(stop, start), left)
    return _structure(context, builder, types.range_iter64_type, number, stop, _WORD(1), left)


def advance(context: Any, builder: Any, iterator: Any) -> Any:
    """Return the next number, and whether there is one."""
    number, stop, step, left = cgutils.unpack_tuple(builder, iterator)
    now, count = builder.load(number), builder.load(left)
    builder.store(builder.add(now, step), number)
    builder.store(builder.sub(count, _WORD(1), flags=["nsw"]), left)
    # Where the step is known to be 1, LLVM drops the count and learns the range of the numbers.
    is_valid = builder.select(
        builder.icmp_signed("==", step, _WORD(1)),
        builder.icmp_signed("<", now, stop),
        builder.icmp_signed(">", count, _WORD(0)),
    )
    return _structure(context, builder, types.Pair(types.int64, types.boolean), now, is_valid)


def _structure(context: Any, builder: Any, of: Any, *members: Any) -> Any:
    return cgutils.make_anonymous_struct(builder, members, context.get_value_type(of))
