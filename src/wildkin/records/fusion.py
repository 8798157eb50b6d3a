"""Writes one kernel for many declared columns.

Every kernel takes a while to compile, and every pass over the creatures waits for memory. So the
loop is written out as source, with a line for each column, as `dataclasses` writes an `__init__`.
"""

import inspect
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, get_origin, get_type_hints

from wildkin.engine.columns import Column, Computed, Stored
from wildkin.runtime.backend import kernel
from wildkin.runtime.tables import Matrix
from wildkin.tick import State

_IN_UNITS = {
    None: "{}",
    "x": "origin_x + {} * scale",
    "y": "origin_y + {} * scale",
    "length": "{} * scale",
}


class Writer:
    """Makes the source of a kernel, in which `row` and the names in Computed's list are bound."""

    def __init__(self) -> None:
        self._functions: dict[Callable[..., Any], str] = {}

    def call(self, function: Callable[..., Any]) -> str:
        name = self._functions.setdefault(function, f"function_{len(self._functions)}")
        return f"{name}({', '.join(inspect.signature(function).parameters)})"

    def assign(self, targets: Iterable[tuple[str, Column]]) -> list[str]:
        """Return lines that set each target to a column's value. No function is called twice."""
        lines, results = [], dict[Callable[..., Any], str]()
        for target, column in targets:
            source = column.source
            if isinstance(source, Stored):
                value = _field(source, column.blank)
            else:
                assert isinstance(source, Computed), f"{column.name} must be stored or computed."
                if source.function not in results:
                    call = self.call(source.function)
                    results[source.function] = f"result_{self._functions[source.function]}"
                    lines.append(f"{results[source.function]} = {call}")
                value = results[source.function]
                value += "" if source.part is None else f"[{source.part}]"
            lines.append(f"{target} = {_IN_UNITS[column.units].format(value)}")
        return lines

    def kernel(self, name: str, parameters: str, body: Sequence[str]) -> Callable[..., Any]:
        """Kernels are cached by name, so each needs its own."""
        scope: dict[str, Any] = {label: it for it, label in self._functions.items()}
        scope["__name__"] = __name__
        source = "\n".join((f"def {name}({parameters}):", *indented(body)))
        # Numba caches only a function that comes from a file.
        exec(compile(source, indented.__code__.co_filename, "exec"), scope)
        return kernel(scope[name])  # type: ignore[no-any-return]


def indented(lines: Iterable[str]) -> list[str]:
    return [f"    {line}" for line in lines]


def _field(source: Stored, blank: int) -> str:
    if source.table == "events":
        return f"event.{source.field}"
    table = f"state.{source.table}"
    if source.table in _matrices():
        return f"({table}[row, 0].{source.field} if {table}.shape[1] else {blank})"
    return f"{table}[row].{source.field}"


@cache
def _matrices() -> set[str]:
    return {name for name, hint in get_type_hints(State).items() if get_origin(hint) is Matrix}
