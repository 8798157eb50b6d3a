"""How a game stands, and what came of a change."""

from typing import Literal

from wildkin.server.protocol.replies import Reply
from wildkin.server.protocol.replies.library import Outcome


class Aim(Reply):
    about: str
    value: float | None
    at_least: float | None
    at_most: float | None
    met: bool
    is_share: bool
    """Whether the numbers are parts of 1."""


class Progress(Reply):
    outcome: Outcome
    aims: list[Aim]
    held: float
    left: float
    reason: str
    """Why it was lost."""


class Score(Reply):
    points: int
    created: int
    """Species that have split from another."""
    living: int
    rule: str
    """How points are earned, in words."""


class Change(Reply):
    about: str
    time: float


class Aside(Reply):
    """A course of the game that has been set aside."""

    id: str
    about: str
    """What the player did that parted it from the present one."""
    until: float | None
    """The time to which it goes on, if it has play that the present one lacks."""
    twin: bool
    """Whether it has a twin that the present one lacks."""


class UndoStep(Reply):
    about: str
    time: float
    brings_back: Aside | None


class Status(Reply):
    game: str
    name: str
    """The world's, or under `serve` its scenario's."""
    tick: int
    time: float
    speed: float | Literal["top"]
    real_speed: float
    first_tick: int
    """With last_tick, the reach of the timeline."""
    last_tick: int
    population: int
    guilds: list[int]
    """Head counts, eggs included."""
    eggs: int
    refused_births: int
    population_limit: int
    sea_level: float
    abundance: float
    score: Score
    challenge: Progress | None
    undo: UndoStep | None
    """What undo would take back."""
    redo: Aside | None
    """What redo would bring back."""
    set_aside: Aside | None
    """The last to be set aside since the game was opened."""
    forked: float | None
    """When the twin began. Before its fork, a game has none."""
    setting_version: int
    """When a version changes, ask for that again."""
    land_version: int
    chronicle_version: int
    warning: str | None
    """A fault that the game goes on despite, such as a failed autosave."""


class Thing(Reply):
    id: int
    name: str


class Applied(Reply):
    added: list[int]
    """The ids of new creatures."""
    thing: Thing | None
    """The food or object that was put down."""
    accepted: bool | None
    """Whether a gift was taken or a match was made; null where the command tried neither."""
    note: str
    """What came of it, in words. It may be empty."""
