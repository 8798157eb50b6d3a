"""Settings of creatures: their genes, bodies, minds and ways of breeding."""

from typing import Literal

from wildkin.scenario.settings import (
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

LONG = 1_000_000  # the limit of times in seconds, and of amounts of energy
FAR = 64  # the limit of ranges in tiles


class Gene(Section):
    """An inherited number. It acts wherever a setting names it."""

    range: Range = setting(..., "Its least and greatest value.", (-LONG, LONG))
    about: str = setting("", "What it does, in words.")
    start: Maybe[Range] = setting(
        None, "Founders draw evenly from this; by default, from the whole range.", (-LONG, LONG)
    )
    weight: float = setting(1, "Its weight in the similarity of two genomes.", (0, 1000))
    upkeep: float = setting(0, "Its price: energy a second at the top of its range.", (0, 1000))
    upkeep_power: float = setting(
        2, "The price goes as the gene's place in its range, to this power.", (0.1, 10)
    )
    budget: Maybe[Name] = setting(
        None, "Genes that name the same budget are scaled to sum to 1. Their range is [0, 1]."
    )


class Genetics(Section):
    """How a child's genome comes from its parents'."""

    mutation_rate: float = setting(0.15, "The chance that each gene mutates.", (0, 1))
    mutation_size: float = setting(
        0.08, "A mutation's standard deviation, as a share of the gene's range.", (0, 10)
    )


class Body(Section):
    """Physical laws. Energy is in arbitrary units and time is in seconds."""

    size: NumberOrGene = setting(1, "Scales mass, stores, bite and running cost.", (0.01, 100))
    mass: NumberOrGene = setting(100, "Energy built into a grown body of size 1.", (0.001, LONG))
    stores: NumberOrGene = setting(100, "Energy that a body of size 1 can store.", (0.001, LONG))
    upkeep: NumberOrGene = setting(0.3, "Energy burned a second at size 1.", (0, 1000))
    upkeep_scaling: float = setting(0.75, "Upkeep goes as size to this power.", (0, 3))
    speed: NumberOrGene = setting(2, "Tiles a second at a pace of 1.", (0, 50))
    running_cost: NumberOrGene = setting(
        0.04, "Energy a second at 1 tile a second; it goes as speed squared.", (0, 1000)
    )
    sight: NumberOrGene = setting(8, "How far it sees. No action reaches further.", (0.1, FAR))
    life_span: NumberOrGene = setting(300, "The age at which it dies of old age.", (1, LONG))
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


class Diet(Section):
    """What a creature can eat. The largest of the three shares names its guild."""

    plants: NumberOrGene = setting(1, "The grazer's share of the gut.", (0, 1))
    carrion: NumberOrGene = setting(0, "The scavenger's share of the gut.", (0, 1))
    prey: NumberOrGene = setting(0, "The hunter's share of the gut.", (0, 1))
    specialisation: float = setting(
        2, "The part of a meal that is digested is the food's share to this power.", (0, 10)
    )
    least_share: float = setting(0.4, "It ignores a food with a smaller share.", (0.001, 1))
    bite: NumberOrGene = setting(10, "Energy eaten in one bout at size 1.", (0, LONG))


class Mind(Section):
    """How a creature chooses what to do."""

    interval: float = setting(0.5, "Seconds between decisions.", (0.001, 60))
    best_of: Whole = setting(1, "It draws evenly from this many of its best options.", (1, 3))
    commitment: NumberOrGene = setting(
        0.3, "The bonus for the need that it is seeing to, until that is satisfied.", (0, 100)
    )
    satisfied: NumberOrGene = setting(0.9, "The level at which a need is satisfied.", (0, 1))
    appeal_weight: float = setting(0.02, "The weight of a target's appeal in a score.", (0, 100))
    detour: Whole = setting(20, "How far aside it looks for a way round an obstacle.", (1, FAR))
    respite: float = setting(3, "Seconds before it retries an action that it gave up.", (0, LONG))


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
    compatibility: float = setting(0.75, "Less similar genomes have no young.", (0, 1))
    ideal_similarity: float = setting(0.8, "Similarity above this is penalised.", (0, 1))
    penalty: float = setting(5, "Multiplies the square of that excess.", (0, 10_000))
    similarity_weight: float = setting(1, "The weight of similarity in a mate's appeal.", (0, 100))
    nearness_weight: float = setting(0.5, "The weight of nearness in a mate's appeal.", (0, 100))


class Need(Section):
    """A satisfaction from 0 to 1, where 1 is content."""

    law: Literal["linear", "stores", "comfort"] = setting(
        ...,
        "linear falls at a steady rate and is raised by actions; stores is how full the energy "
        "stores are; comfort is 1 less comfort while the creature can breed, and otherwise 1.",
    )
    decay: NumberOrGene = setting(0.01, "Linear: the fall in a second.", (0, 100))
    bodily: bool = setting(False, "Whether comfort depends on it.")
    fatal: Maybe[Name] = setting(None, "If given, reaching 0 kills, with this as the cause.")


class Action(Section):
    """Something to do, in bouts, once the creature has reached its target."""

    verb: Literal["eat", "hunt", "mate", "visit", "stay", "flee", "roam"] = setting(
        ...,
        "eat food; hunt prey; mate; visit the nearest tile of a terrain; stay where it is; "
        "flee from hunters; roam with its flock.",
    )
    need: Maybe[Name] = setting(None, "The need that prompts it. With none, it is always on offer.")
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
    reach: float = setting(0.8, "How near to a target is near enough.", (0.05, FAR))
    pace: NumberOrGene = setting(0.5, "Multiplies the body's speed.", (0, 4))
    duration: NumberOrGene = setting(1, "Seconds in one bout.", (0, LONG))
    fulfils: dict[Name, float] = setting({}, "What each bout adds to linear needs.", (-1, 1))
    patience: NumberOrGene = setting(30, "Seconds of travel before it gives up.", (0.1, LONG))
    effort: float = setting(1, "Multiplies upkeep during it.", (0, 100))
    alertness: float = setting(1, "Multiplies the range of its senses during it.", (0, 1))


class Biology(Document):
    """Everything that one kind of creature lives by."""

    genes: Rows[Gene] = setting({}, "The genome, by name.")
    genetics: Genetics = setting({}, "Variation.")
    body: Body = setting({}, "Physical laws.")
    diet: Diet = setting({}, "Feeding.")
    mind: Mind = setting({}, "Choice.")
    flocking: Flocking = setting({}, "Steering.")
    comfort: Comfort = setting({}, "Well-being.")
    breeding: Breeding = setting({}, "Mates and young.")
    needs: Rows[Need] = setting({}, "Needs, by name.")
    actions: Rows[Action] = setting({}, "Actions, by name.")
