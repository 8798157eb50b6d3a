"""Creatures, in brief and in full."""

from typing import Literal

from wildkin.server.protocol.replies import Reply
from wildkin.server.protocol.replies.setting import Stance
from wildkin.sim.body.settings import Pose

Stage = Literal["egg", "young", "adult"]


class Look(Reply):
    """What a creature is drawn from. Numbers run from 0 to 1."""

    stance: Stance
    guild: int
    """A code, as in a frame."""
    height: float
    """In tiles, and so it may pass 1."""
    fade: float
    red: float
    green: float
    blue: float
    eye_red: float
    eye_green: float
    eye_blue: float
    legs: float
    girth: float
    ears: float
    stripes: float
    spots: float
    voice: float


class Need(Reply):
    name: str
    level: float
    """1 is content."""


class Brief(Reply):
    """A living creature."""

    id: int
    name: str
    kind: str
    species: int
    species_name: str
    stage: Stage
    age: float
    x: float
    y: float
    action: str
    pose: Pose
    needs: list[Need]
    plan: list[str]
    """The queued steps."""
    unready: str | None
    """Why it would not mate now, by its own wish or by the hand."""


class Listed(Brief):
    look: Look
    value: float | None
    """Of the gene that was asked for."""


class Roster(Reply):
    creatures: list[Listed]
    total: int


class Relative(Reply):
    id: int
    name: str
    alive: bool
    look: Look | None
    """Null once its genome is forgotten."""


class Death(Reply):
    time: float
    age: float
    cause: str
    x: float
    y: float


class Gene(Reply):
    name: str
    value: float
    parents: list[float | None]
    mean: float | None
    """Among the living of its kind."""
    histogram: list[int]
    """Of the same, in even bins over the gene's range."""


class Curve(Reply):
    """How much a need matters to it, at evenly spaced levels from empty to content."""

    need: str
    points: list[float]
    parents: list[list[float] | None]


class Option(Reply):
    action: str
    score: float
    reason: str
    chosen: bool


class Feeling(Reply):
    emotion: Literal[
        "happiness", "unhappiness", "hope", "fear", "surprise", "relief", "disappointment"
    ]
    intensity: float
    cause: str


class Why(Reply):
    summary: str
    """Its plan as a sentence."""
    note: str
    stomach: list[str]
    """Sentences: what mushrooms have lately done to it."""
    options: list[Option]
    """The best first: one for each action, and one for each need that lost out."""
    passed_over: list[str]
    """Sentences."""
    smell: list[str]
    """Sentences: what it smells now, and how that turns it."""
    emotions: list[Feeling] | None
    """The strongest first; null if its kind has no emotions."""
    notes: dict[str, list[str]]
    """Sentences about it now, by the feature that has any. They include stomach and smell."""


class Portrait(Reply):
    id: int
    name: str
    kind: str
    guild: str
    species: int
    species_name: str
    generation: float
    look: Look | None
    life_span: float | None
    now: Brief | None
    """With why and life_span, null for the dead."""
    why: Why | None
    death: Death | None
    parents: list[Relative]
    children: list[Relative]
    """The latest, at most 24."""
    child_count: int
    is_partial: bool
    """Some births since its own are not on record, so it may have had more children."""
    genes: list[Gene]
    curves: list[Curve]
