"""Settings of creatures: their genes, bodies, minds and ways of breeding."""

from typing import Literal

from wildkin.scenario.emotions import Emotions
from wildkin.scenario.figure import POSE_OF_VERB, Figure, Pose
from wildkin.scenario.fungi import Stomach
from wildkin.scenario.scent import Smell
from wildkin.scenario.settings import (
    LONG,
    Curve,
    Document,
    Maybe,
    Name,
    NumberOrGene,
    Range,
    Rows,
    Section,
    Whole,
    setting,
)
from wildkin.scenario.calls import Calls

FAR = 64  # the limit of ranges in tiles
MOST_MEMORIES = 32


class Gene(Section):
    """An inherited number. It acts wherever a setting names it."""

    range: Range = setting(..., "Its least and greatest value.", (-LONG, LONG))
    about: str = setting("", "What it does, in words.")
    start: Maybe[Range] = setting(
        None, "Founders draw evenly from this; by default, from the whole range.", (-LONG, LONG)
    )
    weight: float = setting(1, "Its weight in the similarity of two genomes.", (0, 1000))
    upkeep: float = setting(
        0,
        "Its price: energy a second at the top of its range. If the range spans 0, then 0 is free "
        "and this is the price at the further end.",
        (0, 1000),
    )
    upkeep_power: float = setting(
        2, "The price goes as the gene's place in its range, to this power.", (0.1, 10)
    )
    budget: Maybe[Name] = setting(
        None, "Genes that name the same budget are scaled to sum to 1. Their range is [0, 1]."
    )
    at_most: Maybe[Name] = setting(
        None, "Another gene, of the same range. If this one is greater, the two are swapped."
    )
    group: Maybe[Name] = setting(None, "Genes of one group recombine together, or not at all.")
    crossover: Literal["uniform", "blend"] = setting(
        "uniform", "uniform takes either parent's value; blend takes their mean."
    )
    mutation_size: Maybe[float] = setting(None, "In place of genetics.mutation_size.", (0, 10))


class Genetics(Section):
    """How a child's genome comes from its parents'."""

    mutation_rate: float = setting(0.15, "The chance that each gene mutates.", (0, 1))
    mutation_size: float = setting(
        0.08, "A mutation's standard deviation, as a share of the gene's range.", (0, 10)
    )
    recombination: float = setting(
        1, "The chance that a group of genes recombines. If not, it is the suitor's.", (0, 1)
    )
    clamp: bool = setting(False, "Whether a mutation stops at the end of the range or reflects.")
    shuffled: Maybe[Name] = setting(
        None,
        "For controls: a group that comes from two random living creatures of the kind, not from "
        "the parents, so that selection can't act on it.",
    )


class Body(Section):
    """Physical laws. Energy is in arbitrary units and time is in seconds."""

    size: NumberOrGene = setting(1, "Scales mass, stores, bite and running cost.", (0.01, 100))
    mass: NumberOrGene = setting(100, "Energy built into a grown body of size 1.", (0.001, LONG))
    stores: NumberOrGene = setting(100, "Energy that a body of size 1 can store.", (0.001, LONG))
    upkeep: NumberOrGene = setting(0.3, "Energy burned a second at size 1.", (0, 1000))
    metabolism: NumberOrGene = setting(1, "Multiplies upkeep and every need's decay.", (0, 100))
    starves: bool = setting(True, "Whether it dies when its stores can't pay its upkeep.")
    upkeep_scaling: float = setting(0.75, "Upkeep goes as size to this power.", (0, 3))
    speed: NumberOrGene = setting(2, "Tiles a second at a pace of 1.", (0, 50))
    running_cost: NumberOrGene = setting(
        0.04, "Energy a second at 1 tile a second; it goes as speed squared.", (0, 1000)
    )
    sight: NumberOrGene = setting(8, "How far it sees at best.", (0.1, FAR))
    life_span: NumberOrGene = setting(
        300, "The age at which it dies, but see mortality.", (1, LONG)
    )
    maturity: NumberOrGene = setting(
        0.15, "The share of its life span that a well-fed child takes to grow up.", (0.001, 1)
    )
    growth_reserve: float = setting(0.25, "It grows only while its stores are fuller.", (0, 1))
    infancy: float = setting(0.4, "The share of speed lost with none of the body grown.", (0, 1))
    frailty: float = setting(0.4, "The share of speed lost by the end of life.", (0, 1))
    frailty_power: float = setting(3, "Frailty goes as relative age to this power.", (0.1, 100))
    toughness: NumberOrGene = setting(
        0.5,
        "As prey: an attack kills with the chance a / (a + toughness * p), where a and p are the "
        "attacker's and its own size, less what is yet to grow.",
        (0, 1000),
    )
    kill_share: float = setting(
        0.7, "As prey: the share of its carcass that hunters can eat. The rest is carrion.", (0, 1)
    )
    fresh_for: float = setting(30, "As prey: seconds until that share is carrion too.", (0, LONG))
    healing: float = setting(
        0.01,
        "The share of its health that it regains each second after a Hurt.",
        (0, 1),
    )


class Mortality(Section):
    """Death by chance, in place of death exactly at the end of the life span. At each check the
    chance is weight * curve(relative age), plus each need's risk * risk_curve(level)."""

    interval: float = setting(0, "Seconds between checks; 0 for no checks.", (0, LONG))
    weight: float = setting(1, "The weight of age.", (0, 1))
    curve: Curve = setting([0, 0, 0, 0, 1], "The chance from birth to the end of life.", (0, 1))


class Eyes(Section):
    """Eyesight, from 0 to 1, is light * (dullest + (1 - dullest) * the eye colour's brightness)."""

    red: NumberOrGene = setting(1, "The red in its eyes.", (0, 1))
    green: NumberOrGene = setting(1, "The green in its eyes.", (0, 1))
    blue: NumberOrGene = setting(1, "The blue in its eyes.", (0, 1))
    dullest: float = setting(0.5, "The eyesight of black eyes in full light.", (0, 1))
    least_sight: NumberOrGene = setting(
        FAR, "How far it sees with no eyesight, if that is less than body.sight.", (0, FAR)
    )
    omniscient: bool = setting(False, "Whether it knows of targets that it can't see.")


class Looks(Section):
    """Appearance. Only the coat's colour has an effect: it can hide prey."""

    red: NumberOrGene = setting(0.5, "The red in its coat.", (0, 1))
    green: NumberOrGene = setting(0.5, "The green in its coat.", (0, 1))
    blue: NumberOrGene = setting(0.5, "The blue in its coat.", (0, 1))
    height: NumberOrGene = setting(1, "Its greatest height.", (0.01, 100))
    growth: Curve = setting([1, 1], "The share of that height, from birth to old age.", (0, 1))
    fade: Curve = setting([0, 0], "The share of its colour lost, from birth to old age.", (0, 1))


class Diet(Section):
    """What a creature can eat. The largest of the three shares names its guild."""

    plants: NumberOrGene = setting(1, "The grazer's share of the gut.", (0, 1))
    carrion: NumberOrGene = setting(0, "The scavenger's share of the gut.", (0, 1))
    prey: NumberOrGene = setting(0, "The hunter's share of the gut.", (0, 1))
    specialisation: float = setting(
        2, "The part of a meal that is digested is the food's share to this power.", (0, 10)
    )
    least_share: float = setting(0.4, "It ignores a food with a smaller share.", (0.001, 1))
    tastes: Rows[NumberOrGene] = setting({}, "Its taste for foods; 1 if not given.", (0, 1))
    taste_power: float = setting(1, "Digestion also goes as taste to this power.", (0, 10))
    least_taste: float = setting(0.1, "It ignores a food for which it has less taste.", (0, 1))
    bite: NumberOrGene = setting(10, "Energy eaten in one bout at size 1.", (0, LONG))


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


class Knowledge(Section):
    """A memory of places, which fades. The rest of these settings act only if it is limited."""

    limited: bool = setting(
        False, "Whether it knows only what it sees, remembers or is told, even of water."
    )
    slots: NumberOrGene = setting(8, "How many places it can remember.", (0, MOST_MEMORIES))
    glance_interval: float = setting(
        0, "Seconds between looks round for places; 0 for a look at every decision.", (0, 60)
    )
    half_life: NumberOrGene = setting(120, "Seconds in which sureness halves.", (0.1, LONG))
    faintest: float = setting(0.1, "A memory that is less sure is forgotten.", (0.001, 1))
    patch: float = setting(3, "Like things this near to each other are one place.", (0.1, FAR))
    caution: NumberOrGene = setting(
        0.5, "The share of its score that a place loses as sureness falls to 0.", (0, 1)
    )
    topics: NumberOrGene = setting(
        2, "How many places it tells of in one talk; 0 for no gossip.", (0, MOST_MEMORIES)
    )
    trust: NumberOrGene = setting(0.7, "Multiplies the sureness of what it is told.", (0, 0.99))
    leg: NumberOrGene = setting(10, "Exploring: how far it goes before it turns.", (1, FAR))
    promise_weight: NumberOrGene = setting(
        0.1, "Exploring: the score for expecting to find what it needs there.", (0, 100)
    )
    novelty_weight: NumberOrGene = setting(
        0.05, "Exploring: the score for knowing nothing of a place.", (0, 100)
    )
    surprise_weight: NumberOrGene = setting(
        0.02, "Exploring: the score for a place of which it is just half sure.", (0, 100)
    )


class Flocking(Section):
    """How a roaming creature steers. Its present heading has a weight of 1."""

    cohesion: NumberOrGene = setting(0, "The pull toward the middle of its kin.", (-100, 100))
    separation: NumberOrGene = setting(0, "The push from kin that are too close.", (-100, 100))
    spacing: NumberOrGene = setting(2, "The distance that is too close.", (0.01, FAR))
    wander: NumberOrGene = setting(0.4, "The greatest random turn, in radians.", (0, 4))


class Comfort(Section):
    """Well-being from 0 to 1, which a need with the comfort law turns into the wish to mate."""

    rise: NumberOrGene = setting(0.05, "Gain a second while all bodily needs are met.", (0, 100))
    fall: NumberOrGene = setting(0.05, "Loss a second otherwise.", (0, 100))
    met: NumberOrGene = setting(0.3, "The level at which a bodily need is met.", (0, 1))
    territory: NumberOrGene = setting(0, "A hunter counts rivals this near.", (0, FAR))
    rivals: Whole = setting(2, "With more grown rivals than this, comfort falls.", (0, 30))


class Breeding(Section):
    """Mate choice and the price of young. Mates are of one kind."""

    cost: NumberOrGene = setting(
        20, "Energy that each parent pays. It starts the child's body, and can kill.", (0, LONG)
    )
    gift: NumberOrGene = setting(0.25, "The share of what is left that each then gives.", (0, 1))
    interval: NumberOrGene = setting(30, "Seconds between broods.", (0, LONG))
    reserve: float = setting(0, "A mate's stores must be at least this full.", (0, 1))
    free: bool = setting(False, "Whether young get a whole body and stores, booked as imported.")
    incubation: float = setting(0, "Seconds until an egg hatches; 0 for live young.", (0, LONG))
    consent: bool = setting(True, "Whether the partner must wish to mate too.")
    beside: float = setting(2, "One put down this near to another may mate with it.", (0, FAR))
    compatibility: float = setting(0.75, "Less similar genomes have no young.", (0, 1))
    ideal_similarity: float = setting(0.8, "Similarity above this is penalised.", (0, 1))
    penalty: float = setting(5, "Multiplies the square of that excess.", (0, 10_000))
    similarity_weight: float = setting(1, "The weight of similarity in a mate's appeal.", (0, 100))
    nearness_weight: float = setting(0.5, "The weight of nearness in a mate's appeal.", (0, 100))


class Need(Section):
    """A satisfaction from 0 to 1, where 1 is content."""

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


class Action(Section):
    """Something to do, in bouts, once the creature has reached its target."""

    verb: Literal[
        "eat", "hunt", "mate", "talk", "use", "visit", "stay", "flee", "roam", "explore"
    ] = setting(
        ...,
        "eat food; hunt prey; mate; talk with one of its kind; use an object that offers this "
        "action; visit the nearest tile of a terrain; stay where it is; flee from hunters; roam "
        "with its flock; explore, with limited knowledge, when it knows no way to meet the need.",
    )
    need: Maybe[Name] = setting(None, "The need that prompts it. With none, it is a fallback.")
    threshold: NumberOrGene = setting(
        0.5, "It is prompted once the will, 1 less the need's level, is past this.", (0, 1)
    )
    bias: NumberOrGene = setting(0, "Added to its score.", (-100, 100))
    diet: Literal["plants", "carrion", "prey"] = setting(
        "plants", "Eat: what to eat. Prey means fresh kills."
    )
    terrain: Maybe[Name] = setting(
        None, "Visit: the terrain to stand in, or beside if it can't be walked on."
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
    fulfils: dict[Name, float] = setting(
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
    def pose(self) -> Pose:
        """What it looks like, once the creature is there."""
        if self.alertness < 1:
            return "sleep"
        dry_visit = self.verb == "visit" and self.terrain != "water"
        return "idle" if dry_visit else POSE_OF_VERB[self.verb]


class Biology(Document):
    """Everything that one kind of creature lives by."""

    genes: Rows[Gene] = setting({}, "The genome, by name.")
    genetics: Genetics = setting({}, "Variation.")
    body: Body = setting({}, "Physical laws.")
    mortality: Mortality = setting({}, "Death by chance.")
    eyes: Eyes = setting({}, "Sight.")
    looks: Looks = setting({}, "Appearance.")
    figure: Figure = setting({}, "Its drawing in the game.")
    diet: Diet = setting({}, "Feeding.")
    stomach: Stomach = setting({}, "Eating mushrooms.")
    mind: Mind = setting({}, "Choice.")
    knowledge: Knowledge = setting({}, "Memory, exploring and gossip.")
    calls: Calls = setting({}, "Alarm, food and mating calls.")
    emotions: Emotions = setting({}, "Emotions, from beliefs and desires.")
    flocking: Flocking = setting({}, "Steering.")
    smell: Smell = setting({}, "Leaving and following scent.")
    comfort: Comfort = setting({}, "Well-being.")
    breeding: Breeding = setting({}, "Mates and young.")
    needs: Rows[Need] = setting({}, "Needs, by name.")
    actions: Rows[Action] = setting({}, "Actions, by name.")
