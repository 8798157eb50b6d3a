"""What a host game is given to draw."""

from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from wildkin.features.seasons.date import Date
from wildkin.runtime.errors import suggest
from wildkin.runtime.tables import Array
from wildkin.sim.body.settings import FEATURES


class Columns:
    """Arrays of one length, as attributes. Codes become words only when they are asked for."""

    def __init__(self, columns: dict[str, Array], words: Mapping[str, Sequence[str]]) -> None:
        self._columns, self._words = columns, words

    def __len__(self) -> int:
        return len(self._columns["id"])

    def __dir__(self) -> list[str]:
        return list({*super().__dir__(), *self._columns})

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self)} rows of {', '.join(self._columns)}>"

    def __getattr__(self, name: str) -> Array:
        if name.startswith("_"):  # as while it is being unpickled
            raise AttributeError(name)
        if name not in self._columns:
            public = [it for it in dir(self) if not it.startswith("_")]
            raise AttributeError(f"{name!r} is not a column. {suggest(name, public)}")
        column = self._columns[name]
        if name in self._words:
            column = np.array(self._words[name], str)[column]
        setattr(self, name, column)
        return column


class Frame(Columns):
    """The creatures in a rectangle, in order of id, at a moment within the last tick."""

    time: float  # simulated seconds
    light: float
    date: Date  # at the last whole tick
    ticks: int  # run for this frame
    dropped: float  # seconds that the budget had no room for, and that won't be made up
    things: Columns
    events: Columns
    missed_events: bool

    def __init__(
        self,
        columns: dict[str, Array],
        words: Mapping[str, Sequence[str]],
        genes: Sequence[str],
        genomes: Array,
    ) -> None:
        super().__init__(columns, words)
        self._genes, self._genomes = genes, genomes

    @cached_property
    def genes(self) -> dict[str, Array]:
        """Each gene's values, by its name. A creature whose kind lacks the gene has NaN."""
        return dict(zip(self._genes, self._genomes.astype(float).T, strict=True))

    @property
    def colour(self) -> Array:
        """[creature, 3]: the red, green and blue of its coat, from 0 to 1."""
        return self._columns["looks"][:, :3]

    @property
    def looks(self) -> dict[str, Array]:
        return dict(zip(FEATURES, self._columns["looks"].T, strict=True))


def codes_of(table: Columns) -> dict[str, Array]:
    """A frame's columns, with codes in place of words."""
    return table._columns  # noqa: SLF001


def words_of(table: Columns, column: str) -> Sequence[str]:
    """What the codes of a frame's column count along."""
    return table._words[column]  # noqa: SLF001
