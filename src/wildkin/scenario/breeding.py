"""Settings of breeding: the comfort that prompts it, the choice of mates, and the young."""

from wildkin.scenario.settings import FAR, LONG, NumberOrGene, Section, Whole, setting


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
