"""What the server answers in JSON. Times are simulated seconds."""

from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ConfigDict, create_model

from wildkin.sim.body.settings import ANATOMY, Pose
from wildkin.tick import FEATURES

if TYPE_CHECKING:
    ChartName = str
else:
    _OF_FEATURES = (feature.name for feature in FEATURES if feature.history)
    ChartName = Literal[
        ("population", "species", "kinds", "deaths", "gene", "alleles", *_OF_FEATURES)
    ]


def _open_to_additions(schema: dict[str, Any]) -> None:
    """Or a client that checks replies against today's schema would refuse tomorrow's."""
    del schema["additionalProperties"]


class Reply(BaseModel):
    model_config = ConfigDict(
        extra="forbid", use_attribute_docstrings=True, json_schema_extra=_open_to_additions
    )


class Hello(Reply):
    """The one message that the server sends unasked, on connecting."""

    protocol: int
    wildkin: str
    layouts: dict[str, dict[str, dict[str, str]]]
    """For each binary reply, the types of its tables' columns, in order."""


class Watching(Reply):
    watching: bool


class Digest(Reply):
    tick: int
    digest: str


# The scenarios and the games that can be played.

Role = Literal["caretaker", "ecologist"]
Outcome = Literal["playing", "won", "lost"]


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
    name: str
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
    owner: str
    """What its owner is called, such as "Player 3" or "Host"."""
    mine: bool
    shared: bool
    """Whether a link lets others into it."""


class Stray(Reply):
    """A .wildkin file in the folder of autosaves that is not one of the games."""

    note: str
    """Which file, and why."""
    game: str | None
    """Join this to open the file as a new game. Null if it can't be read."""


class Library(Reply):
    scenarios: list[ScenarioCard]
    """Challenges come last, in the order in which to play them."""
    games: list[GameCard]
    """The asker's own first, and then those shared with them, or for the host everyone's.
    Of each sort, the last that they joined comes first."""
    strays: list[Stray]
    """Only the host is told of any."""
    won: list[str]
    """The scenarios whose challenge the asker has won."""
    player: str
    """What the asker is called."""
    host: bool


class Shared(Reply):
    link: str | None
    """Relative to the server's address, as "?world=...&invite=...". Null if it is not shared."""


# Every world's line on one chart, for the host.


class ComparedWorld(Reply):
    game: str
    name: str
    owner: str
    scenario: str
    seed: str
    time: float
    playing: bool
    """Whether a client has joined it."""
    latest: float | None
    """The last value in its history."""
    values: list[float | None]
    """Null where it has none: past its own time, or with no such creatures or gene."""
    twin: list[float | None] | None
    """The same for its twin, from the fork on."""


class Comparison(Reply):
    time: list[float]
    worlds: list[ComparedWorld]
    """The latest first."""
    left_out: int
    """How many older worlds are past the limit."""
    scenarios: list[str]
    """Those that any world is of, whatever was asked."""
    genes: list[str]
    """Those that any of these worlds has."""


# A world's rules and names.

Stance = Literal["upright", "four_legged"]


class TerrainInfo(Reply):
    name: str
    colour: str
    walkable: bool
    cover: float
    depth: float  # tiles of water
    salt: bool


class FenceInfo(Reply):
    name: str
    colour: str
    height: float


class ThingInfo(Reply):
    name: str
    diet: Literal["plants", "carrion"] | None
    """The diet that digests a food. Null for an object."""
    pose: Pose | None
    """Of a creature that is using an object. Null for a food."""
    is_fungus: bool
    """Whether its pieces are mushrooms, which have genes."""
    is_home: bool = False
    """Whether it is an object that creatures live in."""


class SpawnerInfo(Reply):
    name: str
    food: str


class Belt(Reply):
    """A plant that goes by elevation, and the terrain that it mostly grows on."""

    food: str
    terrain: str


class ChartInfo(Reply):
    name: ChartName
    title: str
    unit: str


class ScentInfo(Reply):
    name: str
    about: str


class SeasonInfo(Reply):
    name: str
    days: int
    tint: str | None


class ActionInfo(Reply):
    name: str
    pose: Pose
    """What a creature looks like once it is doing it."""


class GeneInfo(Reply):
    name: str
    about: str
    range: list[float]
    """The lowest value and the highest."""
    shows_as: list[str]
    """The parts of a figure that it shapes."""
    limits: list[str]
    """Sentences: what else than its range stops it, or the trait that it sets."""
    loci: list[str]
    """The rows of the scenario's loci that it is made of. With any, it can't be edited."""


class KindInfo(Reply):
    name: str
    about: str
    stance: Stance
    genes: list[GeneInfo]


class WorldInfo(Reply):
    """A world's rules and names. The codes in binary tables count along its lists."""

    game: str
    scenario: str
    about: str
    seed: str
    """In digits, as JavaScript would round a large one."""
    role: Role
    """A caretaker's world is one of upright creatures."""
    challenge: ChallengeCard | None
    width: int
    height: int
    """With width, in tiles."""
    scale: float
    """A host's units in one tile."""
    origin: list[float]
    """The north-west corner, in those units."""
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
    fences: list[FenceInfo]
    belts: list[Belt]
    """The highest first."""
    features: list[str]
    """The names of those that are on."""
    charts: list[ChartInfo]
    """Those that its features add."""
    scents: list[ScentInfo]
    seasons: list[SeasonInfo]
    actions: list[ActionInfo]
    kinds: list[KindInfo]
    guilds: list[str]
    events: list[str]
    poses: list[Pose]
    emotions: list[str]
    calls: list[str]
    words: dict[str, list[str]]
    """The words of each coded column of creatures and things. The last is for the code 255."""


# How a game stands, and what came of a change.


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
        "kill",
        "killer",
    ]
    text: str
    x: float | None
    y: float | None
    creature: int | None
    species: int | None
    """The one that it is about, if any."""


class SkipProgress(Reply):
    began: float
    limit: float
    """The time at which it gives up."""
    is_over: bool
    news: Entry | None
    """What ended it."""


class CalendarDate(Reply):
    year: int
    season: str | None
    day: int
    """Of the season, from 1. With no seasons, since the start."""
    hour: float
    """0 is midnight and 12 is noon."""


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
    immigrants: int
    """Since the start."""
    population_limit: int
    sea_level: float
    abundance: float
    date: CalendarDate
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
    skip: SkipProgress | None
    """The skip that is under way, or else the last, until the speed is next set."""
    setting_version: int
    """When a version changes, ask for that again."""
    land_version: int
    chronicle_version: int
    warning: str | None
    """A fault that the game goes on despite, such as a failed autosave."""


class Thing(Reply):
    id: int
    name: str


class Taken(Reply):
    thing: str
    energy: float
    creature: int | None
    """The id of the creature whose carcass it was."""
    kind: str | None


class Applied(Reply):
    added: list[int]
    """The ids of new creatures."""
    thing: Thing | None
    """The food or object that was put down."""
    taken: Taken | None
    """What was harvested or removed."""
    accepted: bool | None
    """Whether a gift was taken or a match was made; null where the command tried neither."""
    note: str
    """What came of it, in words. It may be empty."""


# Creatures, in brief and in full.

Stage = Literal["egg", "young", "adult"]


_ANATOMY: dict[str, Any] = dict.fromkeys(ANATOMY, (float, ...))


class Look(create_model("Anatomy", __base__=Reply, **_ANATOMY)):  # type: ignore[misc]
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
    copies: list[float]
    """A diploid's two copies of a plain gene, while it lives."""
    genotypic: float | None
    """Its value before its environmental part, if it has one, while it lives."""


class Genotype(Reply):
    locus: str
    alleles: str
    """Such as "pale/dark"."""
    parents: list[str | None]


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
    sex: str | None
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
    genotypes: list[Genotype]
    """At the loci that are in no series."""
    curves: list[Curve]


# The replies on what a creature knows of the map, and on what talkers tell each other.


class Place(Reply):
    what: str
    """The name of a thing or a terrain; or danger; or ground, where it has been."""
    x: float
    y: float
    sureness: float
    told: bool
    empty: bool
    """It found the thing gone, and that is what it is sure of."""


class Spot(Reply):
    x: float
    y: float


class Knowledge(Reply):
    id: int
    sight: float | None
    """In this light. Null for one that is omniscient."""
    places: list[Place]
    """The surest first."""
    seeking: Spot | None
    """Where it is going, from memory or to explore."""


class Remark(Reply):
    speaker: int
    listener: int
    place: Place
    """As the speaker knows it."""


class Gossip(Reply):
    remarks: list[Remark]
    """At most one for each talk."""


# What has happened: charts, the species' tree and the chronicle.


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
    staple: str | None
    """The food that has lately given it most energy, or in all its time if it is gone."""
    is_killer: bool
    """Whether its own kills gave it 30% of its energy or more, in the same time."""


class Ancestor(Reply):
    """A species' parent just before they split, or a founding species as it began."""

    id: int
    name: str
    time: float
    look: Look


class Tree(Reply):
    species: list[Species]
    founders: list[Ancestor]
    """Those that the world began with, as they were then."""
    populations: list[int]
    """Of each kind, which counts the species that are left out too."""


class GeneChange(Reply):
    """A gene's mean in the ancestor, and in the species now or at its end."""

    name: str
    then: float
    now: float


class Link(Reply):
    """What one species got from one food, or from the meat of one species."""

    eater: int
    food: str | None
    prey: int | None
    energy: float
    killed: float
    """The part of that energy that came from the eater's own kills."""


class Eater(Species):
    level: float | None
    """Its trophic level, where plants are 1. Null if it has not eaten lately."""


class FoodWeb(Reply):
    species: list[Eater]
    """The living: at most the 30 most numerous."""
    links: list[Link]
    """What those ate in the last `minutes`, the largest first."""
    minutes: float


class Tally(Reply):
    name: str
    count: int


class SpeciesPage(Reply):
    species: Species
    ancestor: Ancestor
    genes: list[GeneChange]
    eats: list[Link]
    """With eaten_by, the largest first: lately, or in all its time if it is gone."""
    eaten_by: list[Link]
    habitat: list[Tally]
    """Its members, by the terrain that they stand on."""
    generation: float | None
    """Its members' mean."""
    peak: int
    """Its highest population in the charts."""
    births: int
    deaths: list[Tally]
    """By cause."""


class GeneWhy(Reply):
    gene: str
    verdict: Literal["selected", "opposed", "drift", "unmeasured"]
    text: str


class SpeciesWhy(Reply):
    text: str
    """A sentence or two."""
    changes: list[GeneWhy]
    """For each gene that has moved: the selected first, and then the largest."""


class Member(Spot):
    id: int


class Members(Reply):
    total: int
    ids: list[int]
    """At most 30,000."""
    sample: list[Member]
    """At most 500."""
    central: Member | None
    """The one in the middle of their thickest crowd."""


class Chronicle(Reply):
    entries: list[Entry]
    """The oldest first."""


# What only a host game is told. Each holds the data that the like call gives in Python.


class Explained(Reply):
    text: str
    """As sentences."""
    explanation: dict[str, Any]


class Exported(Reply):
    creature: dict[str, Any]


class Fauna(Reply):
    pack: dict[str, Any]


class Table(Reply):
    rows: list[dict[str, Any]]


class Minds(Reply):
    minds: list[str]
    """The names of this connection's minds."""


class Born(Reply):
    character: dict[str, Any]


class Chosen(Reply):
    choice: dict[str, Any]
    character: dict[str, Any]
    """With the choice noted. Send this one next time."""
