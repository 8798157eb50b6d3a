"""What the server answers in JSON. Times are simulated seconds, and lengths are tiles."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from wildkin.scenario.figure import Pose

Role = Literal["caretaker", "ecologist"]
Outcome = Literal["playing", "won", "lost"]
Stance = Literal["upright", "four_legged"]
Stage = Literal["egg", "young", "adult"]


class Reply(BaseModel):
    model_config = ConfigDict(extra="forbid", use_attribute_docstrings=True)


class Hello(Reply):
    """The one message that the server sends unasked, on connecting."""

    protocol: int
    wildkin: str
    layouts: dict[str, dict[str, dict[str, str]]]
    """For each binary reply, the types of its tables' columns, in order."""


class ChallengeCard(Reply):
    title: str
    role: Role
    brief: str
    hint: str
    minutes: float
    hold: float
    """Seconds for which all its aims must be met together."""
    seed: int
    commands: list[str]
    """The only commands that it allows."""


class ScenarioCard(Reply):
    name: str
    about: str
    challenge: ChallengeCard | None


class GameCard(Reply):
    game: str
    scenario: str
    title: str | None
    """Of its challenge."""
    outcome: Outcome | None
    seed: str
    """In digits, as a seed may be too large for a JSON number."""
    time: float
    population: int
    saved: float
    """Real seconds since 1970."""


class Library(Reply):
    scenarios: list[ScenarioCard]
    """Challenges come last, in the order in which to play them."""
    games: list[GameCard]
    """The latest first."""
    won: list[str]
    """The scenarios whose challenge has been won."""


class TerrainInfo(Reply):
    name: str
    colour: str
    walkable: bool
    cover: float


class ThingInfo(Reply):
    name: str
    nature: Literal["plants", "carrion", "object"]
    offers: Pose | None
    """What an object is for."""
    is_fungus: bool
    """Whether its pieces are mushrooms, which have genes."""


class SpawnerInfo(Reply):
    name: str
    food: str


class ScentInfo(Reply):
    name: str
    about: str


class ActionInfo(Reply):
    name: str
    pose: Pose
    """What a creature looks like once it is doing it."""


class GeneInfo(Reply):
    name: str
    about: str
    low: float
    high: float
    shows_as: list[str]
    """The parts of a figure that it shapes."""


class KindInfo(Reply):
    name: str
    about: str
    stance: Stance
    genes: list[GeneInfo]


class Setting(Reply):
    """A world's rules and names. The codes in binary tables count along its lists."""

    game: str
    scenario: str
    about: str
    seed: str
    role: Role
    """A caretaker's world is one of upright creatures."""
    challenge: ChallengeCard | None
    width: int
    height: int
    tick: float
    """Seconds in one tick."""
    day: float
    """Seconds from noon to noon; 0 for endless noon."""
    sea_level: float
    """As the world began."""
    knowledge: bool
    """Whether some kind's knowledge is limited, so that it has memories to ask for."""
    terrain: list[TerrainInfo]
    things: list[ThingInfo]
    spawners: list[SpawnerInfo]
    scents: list[ScentInfo]
    actions: list[ActionInfo]
    kinds: list[KindInfo]
    guilds: list[str]
    events: list[str]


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


class Status(Reply):
    game: str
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
    undo: Change | None
    """What undo would take back."""
    forked: float | None
    """When the twin began."""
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


class Look(Reply):
    """What a creature is drawn from. Numbers run from 0 to 1."""

    stance: Stance
    guild: int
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
    species: str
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
    """Why the hand could not match it now."""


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
    smells: list[str]
    """Sentences: what it smells now, and how that turns it."""
    feelings: list[Feeling] | None
    """The strongest first; null if its kind has no emotions."""


class Portrait(Reply):
    id: int
    name: str
    kind: str
    guild: str
    species: str
    species_id: int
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
    genes: list[Gene]
    curves: list[Curve]


class Line(Reply):
    name: str
    key: int
    """The same for one guild, species or cause in every reply, so that it can keep a colour."""
    twin: bool
    values: list[float | None]
    spread: list[float | None] | None
    """A standard deviation about each value."""


class Chart(Reply):
    unit: str
    time: list[float]
    lines: list[Line]
    changes: list[Change]
    """What the player did, apart from the hand."""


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


class Digest(Reply):
    tick: int
    digest: str
