"""Settings of fungi, and of the stomachs that meet them."""

from wildkin.scenario.fields import (
    LONG,
    Maybe,
    Name,
    NumberOrGene,
    Range,
    Section,
    Whole,
    setting,
)
from wildkin.sim.land.settings import Map

FUNGUS_GENES = ("spread", "nourishment", "toxin")


class Fungi(Section):
    """Mushrooms, which grow and spread by spores. Each has three genes from 0 to 1. With no food
    named, fungi are off."""

    food: Maybe[Name] = setting(
        None,
        "The plant food that is alive. Its energy is the largest cap's, it lasts that long on "
        "average, and its pieces at the start are the founders.",
    )
    soil: list[str] = setting([], "The terrains that it grows on; with none, all that are land.")
    plot: Whole = setting(
        3, "Tiles along the side of a plot. A spore takes only in an empty one.", (1, 64)
    )
    interval: float = setting(1, "Seconds between spurts of growth.", (0.001, 60))
    growth: float = setting(0.6, "Energy that a cap gains in a second, until ripe.", (0.001, LONG))
    button: float = setting(
        0.3, "A cap with less than this share of the largest's energy is overlooked.", (0, 1)
    )
    smallest: float = setting(0.4, "The share at which a cap of no nourishment is ripe.", (0.01, 1))
    spores: float = setting(
        0.4, "Spores a second from the largest cap, before costs; at most one a spurt.", (0, 1000)
    )
    spore_range: Range = setting(
        (2, 12), "How far spores fly, at a spread of 0 and of 1.", (0, 1000)
    )
    toxin_cost: float = setting(
        0.5, "The share of its growth and its spores that it loses at a toxin of 1.", (0, 1)
    )
    nourishment_cost: float = setting(
        0.5, "The share of its spores that it loses at a nourishment of 1.", (0, 1)
    )
    spread: Range = setting((0.3, 0.7), "Founders draw this gene evenly from here.", (0, 1))
    nourishment: Range = setting((0.3, 0.7), "Founders draw this gene evenly from here.", (0, 1))
    toxin: Range = setting((0, 0.2), "Founders draw this gene evenly from here.", (0, 1))
    mutation_size: float = setting(0.04, "The deviation of each gene from its parent's.", (0, 10))
    frozen: list[str] = setting(
        [], "For controls: genes that every spore draws as a founder does, so they can't evolve."
    )

    def shape(self, land: Map) -> tuple[int, int]:
        """Return the rows and columns of plots."""
        return -(-land.height // self.plot), -(-land.width // self.plot)


class Stomach(Section):
    """What mushrooms do to a creature, and it for them. The dose in a bite is the mushroom's toxin
    less the eater's tolerance."""

    tolerance: NumberOrGene = setting(0, "The toxin that it can eat with no risk.", (0, 1))
    sickening_dose: NumberOrGene = setting(
        0.3, "The dose that is sure to sicken it. Half of that does so half the time.", (0.001, 100)
    )
    sickness: NumberOrGene = setting(
        5, "Energy that it brings up when sickened, with the bite, at size 1.", (0, LONG)
    )
    aversion: NumberOrGene = setting(
        40, "Seconds for which it then shuns mushrooms that are as toxic or more.", (0, LONG)
    )
    carriage: NumberOrGene = setting(
        0.5, "The chance of carrying a spore from a bite kept down, at a nourishment of 1.", (0, 1)
    )
    passage: NumberOrGene = setting(20, "Seconds until it drops that spore.", (0, LONG))
