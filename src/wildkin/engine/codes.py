"""The type codes in the engine's tables. Saves hold these numbers, so only ever append."""

import zlib
from enum import IntEnum

NONE = -1  # in place of a row, an id or a code
NO_ACTOR = 0  # in place of an actor's number, which is its row plus 1


class Scorer(IntEnum):
    THRESHOLD = 0
    UTILITY = 1


class Term(IntEnum):
    """The terms of a score that every world has. `Names.terms` begins with them."""

    ATTACHMENT = 0
    ADJUSTMENT = 1  # by a user's system
    URGENCY = 2
    COMMITMENT = 3
    DESPERATION = 4
    BIAS = 5
    APPEAL = 6


OUTSIDE_TERMS = 2  # the first so many, which most worlds never use


class NeedDynamics(IntEnum):
    LINEAR = 0
    STORES = 1
    COMFORT = 2
    EYESTRAIN = 3
    PUBERTY = 4


class Diet(IntEnum):
    PLANTS = 0
    CARRION = 1
    PREY = 2


class ThingLayer(IntEnum):
    """The layers of the index of things."""

    PLANTS = 0
    CARRION = 1
    OBJECTS = 2


class Footing(IntEnum):
    """What a terrain is to a gait."""

    BARRED = 0
    CROSSES = 1  # on the wing
    STANDS = 2  # or swims


class Guild(IntEnum):
    """Numbered as the diet that defines each."""

    GRAZER = 0
    SCAVENGER = 1
    HUNTER = 2


class Stage(IntEnum):
    EGG = 0
    YOUNG = 1
    ADULT = 2


class Sex(IntEnum):
    """It is NONE in a kind that has no sexes."""

    FEMALE = 0
    MALE = 1


class Ranking(IntEnum):
    """Whom a cull takes first."""

    HIGHEST = 0
    LOWEST = 1
    RANDOM = 2


class Flow(IntEnum):
    """What is tallied for each species. The first three are energy, by its source."""

    PLANT = 0
    CARRION = 1
    KILL = 2  # meat of a creature that the eater's species killed
    BIRTH = 3
    DEATH = 4


class Cause(IntEnum):
    ALIVE = 0
    OLD_AGE = 1
    STARVATION = 2
    HUNTED = 3
    BREEDING = 4
    REMOVED = 5
    WOUNDS = 6
    CHANCE = 7
    CULLED = 8


FIRST_NEED_CAUSE = 16  # need n kills with this cause plus n


class EventType(IntEnum):
    BORN = 0
    DIED = 1
    ATE = 2
    ATTACKED = 3
    MATED = 4
    REFUSED_BIRTH = 5
    HATCHED = 6
    TALKED = 7
    NEW_SPECIES = 8
    EXTINCTION = 9
    MERGED = 10
    SICKENED = 11
    CALLED = 12
    REFUSED_SPECIES = 13
    HIT = 14
    STARTLED = 15
    IMMIGRATED = 16
    TAMED = 17


class Role(IntEnum):
    """What a creature takes an actor for."""

    IGNORED = 0
    THREAT = 1
    PREY = 2
    FOOD = 3
    COMPANY = 4


class MatingBlocker(IntEnum):
    """Why a creature does not mate."""

    NOTHING = 0
    TOO_YOUNG = 1
    BRED_LATELY = 2
    TOO_HUNGRY = 3
    CONTENT = 4
    ALONE = 5
    UNAPPROACHABLE = 6
    TOO_UNLIKE = 7
    BARREN = 8
    MATCHED = 9
    CONTROLLED = 10
    SWIMMING = 11
    NO_ROOM = 12
    OTHER_KIND = 13
    HELD = 14
    TOO_MANY = 15
    OUT_OF_SEASON = 16
    SAME_SEX = 17


# What a memory is of: a thing's type, FIRST_TERRAIN plus a terrain, or one of the last two.
FIRST_TERRAIN = 64
DANGER = 96
GROUND = 97  # somewhere that it has been


class Source(IntEnum):
    """How a creature knows of an option."""

    SENSED = 0
    REMEMBERED = 1
    TOLD = 2
    GUESSED = 3
    CALLED = 4
    NOISE = 5
    STRUCK = 6


class Stream(IntEnum):
    """One for each use of randomness, so that no two share numbers."""

    NOISE = 0
    PLANTING = 1
    SCATTERING = 2
    FOUNDING = 3
    FOUNDER = 4
    DROP = 5
    SENSE = 6
    PICK = 7
    STEER = 8
    TURN = 9
    ATTACK = 10
    GENOME = 11
    BIRTH = 12
    DEATH = 13
    EXPLORE = 14
    ENDOWMENT = 15
    MUSHROOM = 16
    DROPPING = 17
    STOMACH = 18
    CALL = 19


def named_stream(name: str) -> int:
    """Return a stream of randomness for a feature, apart from the core's and the users'."""
    return 2**40 + zlib.crc32(name.encode())


def labels(codes: type[IntEnum]) -> tuple[str, ...]:
    """The codes as users see them."""
    return tuple(code.name.lower() for code in codes)


GUILDS = len(Guild)
DIETS = len(Diet)  # in a gut, the place of a food is this plus its type
THREATS = GUILDS - 1  # the layer of the index of creatures that has all who may be feared
THING_LAYERS = len(ThingLayer)
FIRST_USER_STREAM = 1024
IDLE = "idle"  # the action of a creature that has none
