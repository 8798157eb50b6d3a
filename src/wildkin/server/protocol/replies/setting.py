"""A world's rules and names."""

from typing import Literal

from wildkin.server.protocol.replies import Reply
from wildkin.server.protocol.replies.library import ChallengeCard, Role
from wildkin.sim.body.settings import Pose

Stance = Literal["upright", "four_legged"]


class TerrainInfo(Reply):
    name: str
    colour: str
    walkable: bool
    cover: float


class ThingInfo(Reply):
    name: str
    diet: Literal["plants", "carrion"] | None
    """The diet that digests a food. Null for an object."""
    pose: Pose | None
    """Of a creature that is using an object. Null for a food."""
    is_fungus: bool
    """Whether its pieces are mushrooms, which have genes."""


class SpawnerInfo(Reply):
    name: str
    food: str


class ChartInfo(Reply):
    name: str
    title: str
    unit: str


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
    range: list[float]
    """The lowest value and the highest."""
    shows_as: list[str]
    """The parts of a figure that it shapes."""
    limits: list[str]
    """Sentences: what else than its range stops it, or the trait that it sets."""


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
    features: list[str]
    """The names of those that are on."""
    charts: list[ChartInfo]
    """Those that its features add."""
    scents: list[ScentInfo]
    actions: list[ActionInfo]
    kinds: list[KindInfo]
    guilds: list[str]
    events: list[str]
    poses: list[Pose]
    emotions: list[str]
    calls: list[str]
    words: dict[str, list[str]]
    """The words of each coded column of creatures and things. The last is for the code 255."""
