"""Settings of heredity: the genes, and how they vary."""

import math
from typing import Literal

from wildkin.scenario.fields import (
    FAR,
    LONG,
    Maybe,
    Name,
    NumberOrGene,
    Range,
    Section,
    Whole,
    check_name,
    limits_in,
    parts_of,
    require,
    setting,
)
from wildkin.scenario.hooks import Scope
from wildkin.scenario.problems import SettingError, number_hint, show


class Gene(Section):
    """An inherited number. It acts wherever a setting names it."""

    max_rows = 256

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

    def check_in(self, scope: Scope) -> None:
        key, genes = scope.key, scope.biology.genes
        low, high = self.range
        first, last = self.start or self.range
        require(
            low <= first and last <= high,
            f"{key}.start",
            f"of {show(self.start)} is not within its range of {show(self.range)}. Change either.",
        )
        require(
            self.budget is None or self.range == (0, 1),
            f"{key}.range",
            "must be [0, 1], as the gene is a share of a budget.",
        )
        if self.at_most:
            check_name(self.at_most, genes, f"{key}.at_most", "gene")
            other = genes[self.at_most]
            require(
                (self.range, self.budget) == (other.range, other.budget),
                f"{key}.at_most",
                "must name a gene of the same range and budget, as the two may be swapped.",
            )


def check_gene_names(key: str, section: Section, genes: dict[str, Gene]) -> None:
    """Check that each gene that a section names exists, and lies within the setting's limits."""
    for name, limits in limits_in(type(section)).items():
        if isinstance(value := getattr(section, name), float):
            continue
        dotted = f"{key}.{name}".lstrip(".")
        for gene in (part for part in parts_of(value) if isinstance(part, str)):
            if hint := number_hint(gene):
                raise SettingError(tuple(dotted.split(".")), f"is the text {show(gene)}.{hint}")
            check_name(gene, genes, dotted, "gene")
            low, high = genes[gene].range
            require(
                limits[0] <= low and high <= limits[1],
                f"genes.{gene}.range",
                f"must lie within {show(limits)}, as the gene sets {dotted}.",
            )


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

    def check_in(self, scope: Scope) -> None:
        if self.shuffled:
            groups = sorted({gene.group for gene in scope.biology.genes.values() if gene.group})
            check_name(self.shuffled, groups, "genetics.shuffled", "group of genes")


class Comfort(Section):
    """Well-being from 0 to 1, which a need with the comfort law turns into the wish to mate."""

    rise: NumberOrGene = setting(0.05, "Gain a second while all bodily needs are met.", (0, 100))
    fall: NumberOrGene = setting(0.05, "Loss a second otherwise.", (0, 100))
    met: NumberOrGene = setting(0.3, "The level at which a bodily need is met.", (0, 1))
    territory: NumberOrGene = setting(0, "It counts rivals this near.", (0, FAR))
    rivalry: Literal["hunters", "guild", "kind", "mates"] = setting(
        "hunters",
        "Who are rivals. They are always of one guild. hunters: all hunters, and no others; guild: "
        "the whole guild; kind: those of its kind; mates: those that it could breed with.",
    )
    rivals: Whole = setting(2, "With more grown rivals than this, comfort falls.", (0, 30))


class Breeding(Section):
    """Mate choice and the price of young. Mates are of one kind."""

    cost: NumberOrGene = setting(
        20, "Energy that each parent pays. It starts the child's body, and can kill.", (0, LONG)
    )
    cost_scaling: float = setting(0, "That cost goes as size to this power.", (0, 3))
    gift: NumberOrGene = setting(0.25, "The share of what is left that each then gives.", (0, 1))
    litter: NumberOrGene = setting(
        1,
        "The suitor's young in one brood, on average. Each is paid for, and a litter ends where a "
        "parent could not pay for one more.",
        (1, 16),
    )
    interval: NumberOrGene = setting(30, "Seconds between broods.", (0, LONG))
    reserve: float = setting(0, "A mate's stores must be at least this full.", (0, 1))
    free: bool = setting(False, "Whether young get a whole body and stores, booked as imported.")
    incubation: float = setting(0, "Seconds until an egg hatches; 0 for live young.", (0, LONG))
    consent: bool = setting(True, "Whether the partner must wish to mate too.")
    sires: bool = setting(
        False,
        "Whether any adult will do as the partner. The suitor then pays for both, and only it "
        "rests. This gives a suitor many to choose among.",
    )
    range: float = setting(
        0, "It finds mates this far off, as by voice or smell, even if it sees less far.", (0, FAR)
    )
    beside: float = setting(2, "One put down this near to another may mate with it.", (0, FAR))
    compatibility: float = setting(0.75, "Less similar genomes have no young.", (0, 1))
    ideal_similarity: float = setting(0.8, "Similarity above this is penalised.", (0, 1))
    penalty: float = setting(5, "Multiplies the square of that excess.", (0, 10_000))
    similarity_weight: float = setting(1, "The weight of similarity in a mate's appeal.", (0, 100))
    nearness_weight: float = setting(0.5, "The weight of nearness in a mate's appeal.", (0, 100))

    def largest_litter(self, genes: dict[str, Gene]) -> int:
        litter = self.litter
        return math.ceil(genes[litter].range[1] if isinstance(litter, str) else litter)
