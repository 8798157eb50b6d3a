"""Tables of fixed-size rows that NumPy, Numba and the type checker all understand.

A row is declared as a class of annotated fields. It is never instantiated: `dtype_of` turns it into
a NumPy record type, and inside a kernel `table[i].field` reads and writes the table in place.
"""

import math
import mmap
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Generic, TypeVar, get_type_hints, overload

import numpy as np
from numpy.typing import DTypeLike, NDArray

Flag = Annotated[bool, np.bool_]
Int8 = Annotated[int, np.int8]
Int16 = Annotated[int, np.int16]
Int32 = Annotated[int, np.int32]
Int64 = Annotated[int, np.int64]
Float32 = Annotated[float, np.float32]
Float64 = Annotated[float, np.float64]
Array = NDArray[Any]

LINE = 64  # bytes that a processor fetches at once
_LARGE = 2**22  # bytes, from which NumPy would ask for huge pages
# A forked process must get a copy. Windows has no fork, and would charge for a copy's pages twice.
_PRIVATE = mmap.ACCESS_WRITE if sys.platform == "win32" else mmap.ACCESS_COPY

Row = TypeVar("Row")

if TYPE_CHECKING:

    class Table(np.ndarray[Any, Any], Generic[Row]):
        @overload  # type: ignore[override]
        def __getitem__(self, key: int) -> Row: ...
        @overload
        def __getitem__(self, key: str) -> Array: ...
        @overload
        def __getitem__(self, key: slice | Array) -> "Table[Row]": ...
        def __getitem__(self, key: Any) -> Any: ...
        def __iter__(self) -> Iterator[Row]: ...  # type: ignore[override]

    class Matrix(np.ndarray[Any, Any], Generic[Row]):
        @overload  # type: ignore[override]
        def __getitem__(self, key: int) -> Table[Row]: ...
        @overload
        def __getitem__(self, key: tuple[int, int]) -> Row: ...  # type: ignore[overload-overlap]
        @overload
        def __getitem__(self, key: object) -> Array: ...
        def __getitem__(self, key: Any) -> Any: ...

else:

    class Table(Generic[Row]):
        """A NumPy array of `Row` records."""

    class Matrix(Generic[Row]):
        """The same, in two dimensions."""


# The least and the most that a column may hold, or a function of a model and a state to give them.
Limits = tuple[float, float] | Callable[[Any, Any], tuple[Any, Any]]


@dataclass(frozen=True)
class Declaration:
    limits: Limits | None
    default: float


def column(limits: Limits | None = None, *, default: float = 0) -> Any:
    """Declare a field's range, and its value in a new row or in a save that lacks it.

    A field with no declaration starts at 0, and does no harm with any finite value.
    """
    return Declaration(limits, default)


@cache
def declarations(row: type) -> dict[str, Declaration]:
    """Return the declaration of each field that has one, by its dotted name."""
    found = {}
    for name, hint in get_type_hints(row, include_extras=True).items():
        if isinstance(declared := getattr(row, name, None), Declaration):
            found[name] = declared
        elif not hasattr(hint, "__metadata__"):
            found |= {f"{name}.{inner}": it for inner, it in declarations(hint).items()}
    return found


def fields_of(rows: Array, name: str = "") -> Iterator[tuple[str, Array]]:
    """Yield every field of a table, by its dotted name. Plain numbers are one unnamed field."""
    for field in rows.dtype.names or ():
        yield from fields_of(rows[field], f"{name}.{field}".lstrip("."))
    if not rows.dtype.names:
        yield name, rows


@cache
def dtype_of(row: type) -> np.dtype[Any]:
    """Packed, so that a table's bytes hold no padding to disturb a digest."""
    fields = [
        (name, hint.__metadata__[0] if hasattr(hint, "__metadata__") else dtype_of(hint))
        for name, hint in get_type_hints(row, include_extras=True).items()
    ]
    return np.dtype((np.record, fields))


def zeros(shape: int | tuple[int, ...], dtype: DTypeLike, huge_pages: bool = False) -> Array:
    """For a table with spare rows: if it is large, it takes memory only where it is written.

    NumPy's own take it 2 MiB at a time, or all at once if the heap has some to use again.
    Huge pages are quicker only if rows are wide, so that a pass soon leaves a small page.
    """
    size = np.dtype(dtype).itemsize * math.prod(shape if isinstance(shape, tuple) else (shape,))
    if size < _LARGE:
        return np.zeros(shape, dtype)
    try:
        memory = mmap.mmap(-1, size, access=_PRIVATE)
    except (OSError, OverflowError) as error:
        raise MemoryError(f"Unable to allocate {size:,} bytes for a table") from error
    if sys.platform == "linux" and huge_pages:
        with suppress(OSError):  # the system may have none
            memory.madvise(mmap.MADV_HUGEPAGE)
    return np.ndarray(shape, dtype, memory)


def borrowed(lender: Array, length: int, dtype: DTypeLike) -> Array:
    """A list in the memory of a new table, if it fits. The two must never be in use at once."""
    fits = length * np.dtype(dtype).itemsize <= lender.nbytes
    return np.ndarray(length, dtype, lender) if fits else zeros(length, dtype)


def table(row: type, *shape: int) -> Any:
    """A Table or a Matrix of zeroed rows."""
    return zeros(shape, dtype_of(row))


def default_rows(row: type, *shape: int) -> Any:
    """A Table or a Matrix whose fields hold their declared defaults."""
    rows, declared = table(row, *shape), declarations(row)
    for name, values in fields_of(rows):
        if name in declared and declared[name].default:
            values[...] = declared[name].default
    return rows


def from_columns(columns: dict[str, Array], axes: int = 1) -> Array:
    """Return a table with these fields, or with two `axes` a matrix."""
    layout = [(name, values.dtype, values.shape[axes:]) for name, values in columns.items()]
    return np.rec.fromarrays(list(columns.values()), np.dtype(layout)).view(np.ndarray)


def overlaid(rows: Array, like: Array) -> Array:
    """Return a copy of `like` that has the values of `rows` wherever the two overlap."""
    result, overlap = like.copy(), tuple(map(slice, np.minimum(rows.shape, like.shape)))
    result[overlap] = rows[overlap]
    return result


def resized(rows: Array, length: int) -> Array:
    """A copy with zeroed rows added to reach `length`. It begins where a cache line does."""
    shape = length, *rows.shape[1:]
    row_bytes = rows.itemsize * math.prod(shape[1:])
    memory = zeros(length * row_bytes + LINE, np.uint8, huge_pages=row_bytes > LINE)
    longer: Array = np.ndarray(shape, rows.dtype, memory, -memory.ctypes.data % LINE)
    copy_rows(rows, longer[: len(rows)])
    return longer


def copy_rows(source: Array, target: Array) -> None:
    """As bytes: NumPy copies records field by field, which takes eight times as long."""
    if target.size:
        target.view(np.uint8)[...] = np.ascontiguousarray(source, target.dtype).view(np.uint8)


def only_row(rows: Array) -> Any:
    """Stands for `rows[0]` in Python, where a field of a NumPy record takes microseconds."""

    def field(column: Array) -> property:
        def write(_: object, value: Any) -> None:
            column[0] = value

        return property(lambda _: column[0], write)

    fields = {name: field(rows[name]) for name in rows.dtype.names or ()}
    return type("OnlyRow", (), {"__slots__": (), **fields})()


def as_bytes(rows: Array) -> Array:
    """Any table as a matrix of bytes, so that one kernel can move the rows of all."""
    return np.ndarray((len(rows), rows.itemsize * math.prod(rows.shape[1:])), np.uint8, rows)
