"""The table of verbs. A verb's functions are in the file of its name, in `verbs/`.

The rows are kept apart from those files because the schema reads them, and must not import Numba.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self

from wildkin.runtime.tables import Flag
from wildkin.sim.body.settings import Pose


class Target(IntEnum):
    """What a verb is done to. This decides how a creature searches, and where it walks."""

    NOTHING = 0
    FOOD = 1
    OBJECT = 2
    CREATURE = 3
    TERRAIN = 4
    THREAT = 5  # the centre of those in range that it fears
    UNKNOWN = 6  # a place out of sight, which only a creature with memory can think of
    TILE = 7  # the goal is the middle of one, which is in a clear line


@dataclass(frozen=True, kw_only=True)
class VerbFlags:
    """The properties that kernels read, as fields of `ActionParams`."""

    moves: Flag = False  # it is done on the move, and has a heading in place of a goal
    pairs: Flag = False  # it is done with a partner of the same kind, whose needs it also meets
    interrupts: Flag = False  # it takes a partner away from a thing that the partner is using
    breeds: Flag = False  # the pair has offspring
    attacks: Flag = False  # its target is prey
    escapes: Flag = False  # even a busy creature considers it, and it is never left to chance
    retaliates: Flag = False  # it is done only to an actor that has hurt the creature
    by_feature: Flag = False  # a creature doesn't look for a chance to do it: a feature offers one


@dataclass(frozen=True, kw_only=True)
class VerbProperties(VerbFlags):
    about: str  # for the reference
    pose: Pose
    target: Target = Target.NOTHING
    settings: tuple[str, ...] = ()  # those that it uses, of the settings that not every verb does
    exclusive: bool = False  # it always holds its target while others wait
    settles: bool = False  # a bout does more than fulfil needs
    role: str = "ignored"  # an actor in this role can be its target
    phrase: str = ""  # explanations: "plans to take shelter", in place of the action's name
    noun: str = ""  # explanations: "it sees no prey"
    preposition: str = ""  # explanations: "flee from" an actor
    restriction: str = ""  # tells a player which creatures can't do it


_SEARCH = ("range", "targets", "reach")


class Verb(IntEnum):
    """Verbs are numbered in order. Saves hold only their names."""

    properties: VerbProperties

    def __new__(cls, properties: VerbProperties) -> Self:
        verb = int.__new__(cls, len(cls.__members__))
        verb._value_, verb.properties = len(cls.__members__), properties
        return verb

    EAT = VerbProperties(
        about="eat food",
        pose="eat",
        target=Target.FOOD,
        settings=(*_SEARCH, "diet", "exclusive"),
        settles=True,
        role="food",
        preposition="from",
    )
    HUNT = VerbProperties(
        about="hunt prey",
        pose="chase",
        target=Target.CREATURE,
        settings=(*_SEARCH, "camouflage"),
        attacks=True,
        settles=True,
        role="prey",
        noun="prey",
        restriction="It hunts only if its diet lets it.",
    )
    MATE = VerbProperties(
        about="mate",
        pose="dance",
        target=Target.CREATURE,
        settings=(*_SEARCH, "exclusive"),
        pairs=True,
        interrupts=True,
        breeds=True,
        settles=True,
        noun="willing mate",
    )
    TALK = VerbProperties(
        about="talk with one of its kind",
        pose="talk",
        target=Target.CREATURE,
        settings=_SEARCH,
        pairs=True,
        exclusive=True,
        settles=True,
        role="company",
        noun="companion",
        preposition="with",
    )
    USE = VerbProperties(
        about="use an object that offers this action",
        pose="play",
        target=Target.OBJECT,
        settings=_SEARCH,
        exclusive=True,
    )
    VISIT = VerbProperties(
        about="visit the nearest tile of a terrain",
        pose="drink",
        target=Target.TERRAIN,
        settings=("terrain",),
    )
    STAY = VerbProperties(about="stay where it is", pose="idle")
    FLEE = VerbProperties(
        about="flee from those that it fears",
        pose="flee",
        target=Target.THREAT,
        settings=("range",),
        moves=True,
        escapes=True,
        role="threat",
        noun="hunter",
        preposition="from",
        restriction="It has no effect on one that fears no creature.",
    )
    ROAM = VerbProperties(
        about="roam with its flock", pose="walk", moves=True, role="company", preposition="with"
    )
    EXPLORE = VerbProperties(
        about="explore, with limited knowledge, when it knows no way to meet the need",
        pose="walk",
        target=Target.UNKNOWN,
        settings=("range",),
    )
    GRAZE = VerbProperties(
        about="graze the plants that cover the ground",
        pose="eat",
        target=Target.TILE,
        settings=("range", "reach"),
        settles=True,
        noun="grazing",
    )
    FIGHT = VerbProperties(
        about="fight an actor that has hurt it, if fighting is enabled",
        pose="chase",
        settings=("reach",),
        retaliates=True,
        by_feature=True,
        settles=True,
        role="prey",
        preposition="against",
    )
    DEFEND = VerbProperties(
        about="charge at what threatens its young, with parenting",
        pose="chase",
        target=Target.CREATURE,
        settings=("range", "reach"),
        by_feature=True,
        settles=True,
        role="threat",
        noun="attacker",
        preposition="against",
    )
    SHELTER = VerbProperties(
        about="go into its home, which is an object that offers this action",
        pose="idle",
        target=Target.OBJECT,
        settings=("reach",),
        by_feature=True,
        phrase="take shelter",
    )
    DIG = VerbProperties(about="dig a home, if it can find none", pose="eat", by_feature=True)


VERBS = {verb.name.lower(): verb.properties for verb in Verb}
