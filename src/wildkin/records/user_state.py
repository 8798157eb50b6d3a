"""What a user's systems keep: columns of the creatures, and each system's own state."""

import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from numbers import Real

import numpy as np

from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array

MAX_COLUMNS = 64
MAX_LETTERS = 200  # in a system's name, or a key of its state
MAX_ENTRIES = 256  # in one system's state
MAX_BYTES = 2**30  # likewise
# The names that a user's column may not have. This list never grows, so that a new column of ours
# breaks no program or save: a user's column of the same name hides it.
TAKEN = (
    "id", "kind", "species", "guild", "generation", "x", "y", "age", "action", "stage", "held",
    "controlled", "height", "fade", "health", "energy", "body", "comfort", "parent_a", "parent_b",
    "terrain", "elevation",
)  # fmt: skip


@dataclass(frozen=True)
class Extras:
    """No array here is ever written to, so forks and checkpoints can share them.

    Columns go by id, not by row. Ids are never reused, so births, deaths and the reordering of
    rows need no care, and kernels know nothing of them.
    """

    starts: dict[str, float] = field(default_factory=dict)  # each column's value in a newcomer
    ids: Array = field(default_factory=lambda: np.empty(0, np.int64))
    columns: dict[str, Array] = field(default_factory=dict)  # in the order of `ids`
    states: dict[str, dict[str, Array]] = field(default_factory=dict)  # by system

    def of(self, ids: Array) -> "Extras":
        """With columns for just these creatures, in this order."""
        if not self.columns or np.array_equal(ids, self.ids):
            return self
        places = places_of(ids, self.ids)  # -1, for a newcomer, picks the start
        columns = {
            name: np.append(values, self.starts[name])[places]
            for name, values in self.columns.items()
        }
        return replace(self, ids=np.array(ids), columns=columns)

    def with_column(self, name: str, start: float) -> "Extras":
        if not (isinstance(name, str) and name.isidentifier() and len(name) <= 40):
            raise WildkinError(f"{name!r} must be a name: up to 40 letters, digits and _.")
        if name in TAKEN or name in self.starts or name.startswith(("need_", "gene_")):
            raise WildkinError(f"The name {name!r} is taken. Give the column another.")
        if not isinstance(start, Real) or not abs(start) <= sys.float_info.max:
            raise WildkinError(f"The start of {name} must be a finite number, not {start!r}.")
        if len(self.starts) >= MAX_COLUMNS:
            raise WildkinError(f"A world has at most {MAX_COLUMNS} columns of yours.")
        return replace(
            self,
            starts=self.starts | {name: float(start)},
            columns=self.columns | {name: np.full(len(self.ids), float(start))},
        )

    def with_state(self, system: str, state: Mapping[str, object]) -> "Extras":
        """`state` is checked and copied."""
        if not isinstance(state, Mapping) or not all(isinstance(key, str) for key in state):
            raise WildkinError('state must be a dict by name, such as {"count": 0}.')
        for key in state:
            require_label("A key of state", key)
        arrays = {key: _numbers(f"state[{key!r}]", state[key]) for key in sorted(state)}
        if len(arrays) > MAX_ENTRIES or sum(each.nbytes for each in arrays.values()) > MAX_BYTES:
            raise WildkinError(
                f"A system's state is limited to {MAX_ENTRIES} entries and {MAX_BYTES >> 30} GiB."
            )
        for key, values in arrays.items():
            require_finite(f"state[{key!r}]", values)
        return replace(
            self, states=self.states | {system: {k: v.copy() for k, v in arrays.items()}}
        )

    def state_of(self, system: str) -> dict[str, object]:
        """A copy, in which a lone number is Python's own."""
        state = self.states.get(system, {})
        return {key: each.copy() if each.ndim else each.item() for key, each in state.items()}

    def arrays(self) -> Iterator[tuple[tuple[str, ...], Array]]:
        """Every array, with what it is called, in an order that doesn't depend on history."""
        for name in sorted(self.columns):
            yield (name, repr(self.starts[name])), self.columns[name]
        for system in sorted(self.states):
            yield from (((system, key), each) for key, each in self.states[system].items())


def places_of(wanted: Array, ids: Array) -> Array:
    """Where each of the wanted ids is among `ids`, or -1."""
    if not len(ids):
        return np.full(np.shape(wanted), -1)
    order = np.argsort(ids)
    places = order[np.searchsorted(ids[order], wanted).clip(max=len(ids) - 1)]
    return np.where(ids[places] == wanted, places, -1)


def require_label(what: str, label: str) -> None:
    if len(label) > MAX_LETTERS or not label.isprintable():
        raise WildkinError(
            f"{what} must be up to {MAX_LETTERS} printable characters, not {label!r:.60}."
        )


def require_finite(name: str, values: Array) -> None:
    if not np.isfinite(values).all():
        raise WildkinError(f"{name} was left with a value that is not finite.")


def _numbers(name: str, value: object) -> Array:
    if isinstance(value, np.ndarray | np.generic | int | float):
        values = np.asarray(value)
        if values.dtype.kind in "biuf" and values.itemsize <= 8:  # longer ones differ by platform
            return values
    raise WildkinError(
        f"{name} can't be saved. Make it a number or a NumPy array of numbers, not {value!r:.60}."
    )
