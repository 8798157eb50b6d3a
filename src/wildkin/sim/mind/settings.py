"""Settings of behaviour: needs, the actions that meet them, and the choice among those."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from wildkin.scenario.fields import (
    FAR,
    LONG,
    Curve,
    Maybe,
    Name,
    NumberOrGene,
    Rows,
    Section,
    Whole,
    check_name,
    require,
    setting,
)
from wildkin.scenario.hooks import Scope
from wildkin.sim.actions.settings import VERBS, Target, VerbProperties
from wildkin.sim.body.settings import Pose

if TYPE_CHECKING:
    VerbName = str
else:
    VerbName = Literal[tuple(VERBS)]
UNEVEN_LAWS = ("eyestrain", "puberty")  # their rates vary
FALLING_LAWS = ("linear", *UNEVEN_LAWS)  # the others mirror the body
_LAWS_USING = {"decay": FALLING_LAWS, "strain": ("eyestrain",)}
_VERBS_USING = {
    name: tuple(verb for verb in VERBS if name in VERBS[verb].settings)
    for row in VERBS.values()
    for name in row.settings
}


def _check_used(row: Section, key: str, sort: str, users: dict[str, tuple[str, ...]]) -> None:
    """A setting that would do nothing is a mistake, and a sweep over it would mislead."""
    for name, sorts in users.items():
        require(
            getattr(row, sort) in sorts
            or getattr(row, name) == type(row).model_fields[name].default,
            f"{key}.{name}",
            f"does nothing unless the {sort} is {' or '.join(sorts)}. Leave it out.",
        )


class Need(Section):
    """A satisfaction from 0 to 1, where 1 is content."""

    max_rows = 32

    law: Literal["linear", "eyestrain", "puberty", "stores", "comfort"] = setting(
        ...,
        "Three fall, and are raised by actions: linear by decay; eyestrain by decay * (strain - "
        "eyesight); puberty, from maturity, by decay * life span / (1 + time since then), in "
        "minutes. Two mirror the body: stores is how full they are; comfort is 1 less comfort "
        "while the creature can breed, and otherwise 1.",
    )
    decay: NumberOrGene = setting(0.01, "The fall in a second.", (0, 100))
    strain: float = setting(1.7, "Eyestrain: the multiple of decay in the dark.", (1, 100))
    curve: Curve = setting(
        [1, 0.55, 0.25, 0.05, 0], "Utility: how much it matters, from level 0 to level 1.", (0, 1)
    )
    risk: float = setting(0, "Its weight in mortality's checks.", (0, 1))
    risk_curve: Curve = setting([1, 0], "The chance of death, from level 0 to level 1.", (0, 1))
    bodily: bool = setting(False, "Whether comfort depends on it.")
    fatal: Maybe[Name] = setting(None, "If given, reaching 0 kills, with this as the cause.")

    def check_in(self, scope: Scope) -> None:
        _check_used(self, scope.key, "law", _LAWS_USING)
        require(
            not self.risk or scope.biology.mortality.interval,
            f"{scope.key}.risk",
            "does nothing while mortality.interval is 0. Set that too.",
        )


class Action(Section):
    """Something to do, in bouts, once the creature has reached its target."""

    max_rows = 32

    verb: VerbName = setting(..., "; ".join(verb.about for verb in VERBS.values()) + ".")
    need: Maybe[Name] = setting(None, "The need that prompts it. With none, it is a fallback.")
    threshold: NumberOrGene = setting(
        0.5, "It is prompted once the will, 1 less the need's level, is past this.", (0, 1)
    )
    bias: NumberOrGene = setting(0, "Added to its score.", (-100, 100))
    diet: Literal["plants", "carrion", "prey"] = setting(
        "plants", "Eat: what to eat. Prey means fresh kills."
    )
    terrain: Maybe[Name] = setting(
        None,
        "Visit: the terrain to stand in, or beside if it can't go there. For water, any terrain "
        "with a depth will do, unless it is salt.",
    )
    range: NumberOrGene = setting(FAR, "How far off a target or a threat is heeded.", (0, FAR))
    targets: Whole = setting(3, "The most targets on offer, up to mind.best_of.", (1, 3))
    exclusive: bool = setting(
        False, "Eat, mate: whether it takes hold of its target while others wait. Use and talk do."
    )
    camouflage: float = setting(
        0, "Hunt: the share of range lost against prey of just the ground's colour.", (0, 1)
    )
    reach: float = setting(0.8, "How near to a target is near enough.", (0.05, FAR))
    pace: NumberOrGene = setting(0.5, "Multiplies the body's speed.", (0, 4))
    duration: NumberOrGene = setting(1, "Seconds in one bout.", (0, LONG))
    fulfils: Rows[float] = setting(
        {},
        "What each bout adds to needs. For one that mirrors the body, it is what a utility mind "
        "expects: by default, that the action's own need is met in full.",
        (-1, 1),
    )
    patience: NumberOrGene = setting(30, "Seconds of travel before it gives up.", (0.1, LONG))
    effort: float = setting(1, "Multiplies upkeep during it.", (0, 100))
    alertness: float = setting(
        1, "Multiplies the range of its senses during it. Below 1, it is asleep.", (0, 1)
    )

    @property
    def properties(self) -> VerbProperties:
        return VERBS[self.verb]

    @property
    def pose(self) -> Pose:
        """What it looks like, once the creature is there."""
        if self.alertness < 1:
            return "sleep"
        pose = self.properties.pose
        return "idle" if pose == "drink" and self.terrain != "water" else pose

    def check_in(self, scope: Scope) -> None:
        key, needs = scope.key, scope.biology.needs
        _check_used(self, key, "verb", _VERBS_USING)
        require(
            self.need or self.threshold == Action.model_fields["threshold"].default,
            f"{key}.threshold",
            "does nothing, as the action has no need. Give it one, or set this back to 0.5.",
        )
        if self.need is not None:
            check_name(self.need, needs, f"{key}.need", "need")
            require(
                needs[self.need].law not in FALLING_LAWS
                or self.properties.target == Target.UNKNOWN
                or self.fulfils.get(self.need, 0) > 0,
                f"{key}.fulfils",
                f"must raise the need that prompts it, or it never ends: {{ {self.need} = 0.2 }}.",
            )
        for fulfilled in self.fulfils:
            check_name(fulfilled, needs, f"{key}.fulfils", "need")
        if self.properties.target == Target.TERRAIN:
            require(self.terrain, f"{key}.terrain", "is missing. Name the terrain to visit.")
        if self.terrain is not None:
            check_name(self.terrain, scope.scenario.terrain, f"{key}.terrain", "terrain")


class ScorerProperties(NamedTuple):
    """How a creature with a scorer behaves, apart from its scores. KindParams has a copy."""

    # It finishes one bout of an action before it chooses again, unless it sees danger.
    sees_through: bool
    # While its target is in use, it looks at others, and leaves only for a higher score.
    queues: bool
    # It takes a fallback action unless some option scores over mind.least_score.
    has_floor: bool


SCORERS = {
    "threshold": ScorerProperties(sees_through=False, queues=False, has_floor=False),
    "utility": ScorerProperties(sees_through=True, queues=True, has_floor=True),
}


class Mind(Section):
    """How a creature chooses what to do."""

    scorer: Literal["threshold", "utility"] = setting(
        "threshold",
        "threshold scores how far a will is past its threshold, and keeps reconsidering; utility "
        "scores what an action would take off the needs' curves, and sees each action through.",
    )
    interval: float = setting(0.5, "Seconds between decisions.", (0.001, 60))
    best_of: Whole = setting(1, "It draws evenly from this many of its best options.", (1, 3))
    commitment: NumberOrGene = setting(
        0.3, "Threshold: the bonus for the need that it is seeing to, until satisfied.", (0, 100)
    )
    satisfied: NumberOrGene = setting(0.9, "The level at which a need is satisfied.", (0, 1))
    desperation: NumberOrGene = setting(
        1, "Threshold: the bonus for a need that can kill, when it is at 0.", (0, 100)
    )
    critical: float = setting(0.2, "The level at which that bonus begins.", (0.001, 1))
    least_score: float = setting(
        0.1, "Utility: with no option above this, it takes a fallback action.", (0, 100)
    )
    wait_interval: float = setting(1, "Utility: seconds between decisions in a queue.", (0.001, 60))
    wait_decay: float = setting(
        0.1, "Utility: the share of its score that an action loses at each of those.", (0.001, 1)
    )
    flee_persistence: float = setting(
        1.6, "Multiplies the range of fleeing, once it has begun.", (1, 10)
    )
    appeal_weight: float = setting(0.02, "The weight of a target's appeal in a score.", (0, 100))
    detour: Whole = setting(20, "How far aside it looks for a way round an obstacle.", (1, FAR))
    respite: float = setting(3, "Seconds before it retries an action that it gave up.", (0, LONG))
    attachment: NumberOrGene = setting(
        1.2, "The score for following company that is at the edge of its radius.", (0, 100)
    )
    fright: float = setting(5, "Seconds for which it flees from an actor that hurt it.", (0, LONG))


class Flocking(Section):
    """How a roaming creature steers. Its present heading has a weight of 1."""

    cohesion: NumberOrGene = setting(0, "The pull toward the middle of its kin.", (-100, 100))
    separation: NumberOrGene = setting(0, "The push from kin that are too close.", (-100, 100))
    spacing: NumberOrGene = setting(2, "The distance that is too close.", (0.01, FAR))
    wander: NumberOrGene = setting(0.4, "The greatest random turn, in radians.", (0, 4))
