"""Declaring the tables of the state. Making, growing, checking and saving them follow from that."""

import dataclasses
from collections.abc import Callable
from functools import cache
from typing import Any, Literal, get_args

import numpy as np

from wildkin.engine.names import Names
from wildkin.runtime.tables import Array, Limits, declarations, default_rows
from wildkin.scenario.schema import Scenario

Shape = Callable[[Scenario, Names], tuple[int, ...]]
# The tables that can grow in mid-tick. Each name is also that of the counter of its rows in use.
Owner = Literal["creatures", "things", "spawners", "lineages", "flows", "actors"]
OWNERS: tuple[Owner, ...] = get_args(Owner)


@dataclasses.dataclass(frozen=True)
class Layout:
    row: type  # a class of fields, or a NumPy number
    shape: Shape  # past the first axis, if the table has an owner
    owner: Owner | None
    limits: Limits | None  # of plain numbers
    on_demand: bool = False

    def blank(self, *shape: int) -> Array:
        is_plain = issubclass(self.row, np.generic)
        return np.zeros(shape, self.row) if is_plain else default_rows(self.row, *shape)

    def ranges(self, model: Any, state: Any) -> dict[str, tuple[Any, Any]]:
        """Return the least and the most of each field that declares them."""
        declared = {name: it.limits for name, it in declarations(self.row).items()}
        return {
            name: limits(model, state) if callable(limits) else limits
            for name, limits in (declared | {"": self.limits}).items()
            if limits
        }


def per_creature(row: type, shape: Shape = lambda *_: (1,), limits: Limits | None = None) -> Any:
    """Declare a table whose first axis follows the creatures, as they are born, die and move."""
    return dataclasses.field(metadata={Layout: Layout(row, shape, "creatures", limits)})


def on_demand(row: type, is_needed: Callable[[Scenario], bool] = lambda _: False) -> Any:
    """Declare a table of [creature, 0] that takes no bytes until `Engine.allocate` is called.

    Until then its second axis is empty, unless the scenario needs it from the start. Its new rows
    are always zeros.
    """
    layout = Layout(row, lambda it, _: (int(is_needed(it)),), "creatures", None, on_demand=True)
    return dataclasses.field(metadata={Layout: layout})


def per_thing(row: type, shape: Shape = lambda *_: (1,), limits: Limits | None = None) -> Any:
    """Declare a table whose first axis follows the things. Its new rows are always zeros."""
    return dataclasses.field(metadata={Layout: Layout(row, shape, "things", limits)})


def per_row(
    owner: Owner, row: type, shape: Shape = lambda *_: (), limits: Limits | None = None
) -> Any:
    """Declare an owner, or a table whose first axis follows it. Its spare rows begin as zeros."""
    return dataclasses.field(metadata={Layout: Layout(row, shape, owner, limits)})


def per_world(row: type, shape: Shape, limits: Limits | None = None) -> Any:
    """Declare a table whose shape the scenario fixes."""
    return dataclasses.field(metadata={Layout: Layout(row, shape, None, limits)})


def layouts(state: Any) -> dict[str, Layout]:
    """Return the layout of each table, given a state or its class."""
    return _layouts(state if isinstance(state, type) else type(state))


@cache
def _layouts(state: Any) -> dict[str, Layout]:
    return {field.name: field.metadata[Layout] for field in dataclasses.fields(state)}


def owned_by(state: Any, owner: Owner) -> list[str]:
    """Return the names of the tables that have a row for each of the owner's."""
    return [name for name, layout in layouts(state).items() if layout.owner == owner]
