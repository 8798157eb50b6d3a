"""What has happened: charts, the species' tree and the chronicle."""

from typing import Literal

from wildkin.server.protocol.replies import Reply
from wildkin.server.protocol.replies.creatures import Look
from wildkin.server.protocol.replies.status import Change


class Line(Reply):
    name: str
    key: int
    """The same for one guild, species or cause in every reply, so that it can keep a colour."""
    twin: bool
    values: list[float | None]
    spread: list[float | None] | None
    """A standard deviation about each value."""


class Mark(Change):
    major: bool
    """Whether it bears on the whole world, as the food, the sea and the rules do."""


class Chart(Reply):
    unit: str
    time: list[float]
    lines: list[Line]
    changes: list[Mark]
    """All that the player did, apart from the hand, the oldest first."""


class Species(Reply):
    id: int
    name: str
    kind: str
    parent: int | None
    appeared: float
    extinct: float | None
    merged_into: int | None
    population: int
    look: Look
    """Of its mean genome."""


class Tree(Reply):
    species: list[Species]


class Entry(Reply):
    tick: int
    time: float
    what: Literal[
        "birth",
        "generation",
        "species",
        "merger",
        "extinction",
        "death",
        "crash",
        "change",
        "challenge",
    ]
    text: str
    x: float | None
    y: float | None
    creature: int | None


class Chronicle(Reply):
    entries: list[Entry]
    """The oldest first."""
