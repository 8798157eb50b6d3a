"""Settings of heredity: the genes, and how they vary."""

from typing import Literal

from wildkin.scenario.settings import (
    LONG,
    Maybe,
    Name,
    Range,
    Section,
    setting,
)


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
        "For controls: a group on which selection can't act. The young get it from two random "
        "creatures of the kind, and at each death it is a random creature's copy that is lost.",
    )
