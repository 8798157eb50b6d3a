"""Builds and takes apart Numba's arrays in registers. Its own helpers go by way of the stack."""

from functools import reduce
from typing import Any

from numba import types


def pack(
    context: Any, builder: Any, array: Any, data: Any, shape: list[Any], strides: list[Any]
) -> Any:
    model, word = context.data_model_manager[array], context.get_value_type(types.intp)
    place = model.get_field_position
    value = builder.insert_value(model.get_value_type()(None), data, place("data"))
    value = builder.insert_value(value, word(item_size(context, array)), place("itemsize"))
    value = builder.insert_value(value, reduce(builder.mul, shape), place("nitems"))
    for axis in range(array.ndim):
        value = builder.insert_value(value, shape[axis], [place("shape"), axis])
        value = builder.insert_value(value, strides[axis], [place("strides"), axis])
    value.parts = data, shape, strides
    return value


def unpack(context: Any, builder: Any, array: Any, value: Any) -> tuple[Any, list[Any], list[Any]]:
    """Return an array's data, shape and strides."""
    if hasattr(value, "parts"):
        return value.parts  # type: ignore[no-any-return]
    place = context.data_model_manager[array].get_field_position
    shape, strides = (
        [builder.extract_value(value, [place(name), axis]) for axis in range(array.ndim)]
        for name in ("shape", "strides")
    )
    return builder.extract_value(value, place("data")), shape, strides


def item_size(context: Any, array: Any) -> int:
    is_record = isinstance(array.dtype, types.Record)
    return int(
        array.dtype.size
        if is_record
        else context.get_abi_sizeof(context.get_data_type(array.dtype))
    )
