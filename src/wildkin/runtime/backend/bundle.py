"""Named tables that reach a kernel as one pointer.

Numba passes a named tuple by value: some 150 words for the state, unpacked for each call from
Python and spelled out in each function that is compiled. A bundle lays its tables' addresses and
shapes out once, in a header, and a kernel reads from there only those that it uses.
"""

import dataclasses
import zlib
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any, ClassVar, Self, dataclass_transform

import numba
import numpy as np
from numba import extending, types
from numba.core.typing.templates import AttributeTemplate

from wildkin.runtime.backend import arrays
from wildkin.runtime.tables import Array


@dataclass_transform(frozen_default=True)
class Bundle:
    """A frozen dataclass whose members are numbers, arrays, tuples of like arrays, and bundles."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls) -> None:
        dataclasses.dataclass(cls, frozen=True, eq=False)

    def _asdict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__dataclass_fields__}

    def _replace(self, **members: Any) -> Self:
        return type(self)(**self._asdict() | members)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._asdict().values())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(self)  # a copy must not inherit the header

    @cached_property
    def _address(self) -> int:
        words = np.array([word for member in self for word in _words(member)], np.int64)
        # Two threads can be here at once, and must agree on the one header that is kept.
        header: Array = vars(self).setdefault("_header", words)
        return header.ctypes.data

    @cached_property
    def _numba_type_(self) -> "BundleType":
        members = ((name, _member_type(member)) for name, member in self._asdict().items())
        return _bundle_type(type(self).__name__, *members)


def _words(member: Any) -> tuple[Any, ...]:
    if isinstance(member, Bundle):
        return (member._address,)
    if isinstance(member, np.ndarray):
        return (member.ctypes.data, *member.shape)
    if isinstance(member, tuple):
        return tuple(word for part in member for word in _words(part))
    return (np.float64(member).view(np.int64) if isinstance(member, float) else member,)


def _member_type(member: Any) -> Any:
    if isinstance(member, tuple):
        return types.UniTuple(_member_type(member[0]), len(member))
    if not isinstance(member, np.ndarray):
        return numba.typeof(member if isinstance(member, Bundle | float) else np.int64(member))
    if not member.flags.c_contiguous:
        raise TypeError("A bundle's arrays must be contiguous.")
    return _array_type(member.dtype, member.ndim, member.flags.writeable)


@cache
def _array_type(dtype: np.dtype[Any], dimensions: int, writeable: bool) -> Any:
    return types.Array(numba.from_dtype(dtype), dimensions, "C", readonly=not writeable)


@cache
def _bundle_type(name: str, *members: tuple[str, Any]) -> "BundleType":
    return BundleType(name, dict(members))


class BundleType(types.Opaque):  # type: ignore[misc]
    def __init__(self, name: str, members: dict[str, Any]) -> None:
        self.members = members
        super().__init__(f"{name}_{zlib.crc32(repr(members).encode()):x}")

    def first_word(self, name: str) -> int:
        before = list(self.members.values())[: list(self.members).index(name)]
        return sum(map(_width, before))


def _width(member: Any) -> int:
    """In words of the header."""
    if isinstance(member, types.UniTuple):
        return len(member) * _width(member.dtype)
    return 1 + int(getattr(member, "ndim", 0))


extending.register_model(BundleType)(extending.models.OpaqueModel)


@extending.unbox(BundleType)  # type: ignore[untyped-decorator]
def _unbox(_: BundleType, bundle: Any, unboxing: Any) -> Any:
    python = unboxing.pyapi
    number = python.object_getattr_string(bundle, "_address")
    header = python.long_as_voidptr(number)
    python.decref(number)
    return extending.NativeValue(header, is_error=python.c_api_error())


@extending.infer_getattr
class _Members(AttributeTemplate):  # type: ignore[misc]
    key = BundleType

    def generic_resolve(self, bundle: BundleType, name: str) -> Any:
        return bundle.members.get(name)


@extending.lower_getattr_generic(BundleType)  # type: ignore[untyped-decorator]
def _member(context: Any, builder: Any, bundle: BundleType, header: Any, name: str) -> Any:
    return _read(context, builder, header, bundle.members[name], bundle.first_word(name))


def _read(context: Any, builder: Any, header: Any, member: Any, first: int) -> Any:
    if isinstance(member, types.UniTuple):
        firsts = range(first, first + _width(member), _width(member.dtype))
        parts = [_read(context, builder, header, member.dtype, it) for it in firsts]
        return context.make_tuple(builder, member, parts)
    word = context.get_value_type(types.int64)
    words = builder.bitcast(header, word.as_pointer())

    def load(place: int, value_type: Any) -> Any:
        pointer = builder.gep(words, [word(first + place)])
        value = builder.load(builder.bitcast(pointer, value_type.as_pointer()))
        # So that a write to a table doesn't make LLVM read the header again.
        value.set_metadata("invariant.load", builder.module.add_metadata([]))
        return value

    if not isinstance(member, types.Array):
        return load(0, context.get_value_type(member))
    shape = [load(1 + axis, word) for axis in range(member.ndim)]
    strides = [word(arrays.item_size(context, member))]
    for length in shape[:0:-1]:
        strides.insert(0, builder.mul(strides[0], length))
    data = load(0, context.get_data_type(member.dtype).as_pointer())
    return arrays.pack(context, builder, member, data, shape, strides)
