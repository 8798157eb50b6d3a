"""Settings of heredity: the genes, and how they vary."""

import math
from collections.abc import Iterator, Mapping
from typing import Literal

from wildkin.scenario.fields import (
    FAR,
    LONG,
    Maybe,
    Name,
    NumberOrGene,
    Range,
    Rows,
    Section,
    Whole,
    check_name,
    limits_in,
    parts_of,
    require,
    setting,
)
from wildkin.scenario.hooks import Footprint, Reason, Scope, Unused, keys_in
from wildkin.scenario.loci import Locus, Weights, architecture
from wildkin.scenario.problems import SettingError, number_hint, show

# Shares of founders that a gene's range cuts short: worth a note, and too many for a heritability.
_SOME_CLAMPED, _MOST_CLAMPED = 0.01, 0.05
_VALUE_BYTES = 4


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
    loci: Weights = setting(
        {},
        "The loci that it is made of: a list, or a weight for each. With none it is a plain gene, "
        "which is one locus with a continuum of alleles.",
        (-LONG, LONG),
    )
    base: Maybe[float] = setting(None, "What its loci's effects are added to.", (-LONG, LONG))
    mean: Maybe[float] = setting(
        None,
        "In place of base: the founders' mean. By default, the middle of start.",
        (-LONG, LONG),
    )
    deviation: Maybe[float] = setting(
        None,
        "Its loci's effects are scaled to give founders this standard deviation, with the "
        "environment's part. With no base and no effects given, it is a sixth of start's width.",
        (0, LONG),
    )
    environment: float = setting(
        0,
        "The standard deviation of a part that is drawn at conception, and not inherited.",
        (0, LONG),
    )
    heritability: Maybe[float] = setting(
        None, "In place of environment: the narrow-sense heritability among founders.", (0.001, 1)
    )
    sex: Maybe[Literal["female", "male"]] = setting(
        None, "Only this sex expresses it and pays its upkeep. Both carry it and pass it on."
    )
    unexpressed: Maybe[float] = setting(
        None,
        "What every setting reads in the other sex. By default, the value in its range that is "
        "nearest to 0.",
        (-LONG, LONG),
    )

    @property
    def in_other_sex(self) -> float:
        low, high = self.range
        return min(high, max(low, 0)) if self.unexpressed is None else self.unexpressed

    @property
    def has_environment(self) -> bool:
        return self.environment > 0 or self.heritability is not None

    def takes_spread_of_start(self, loci: Mapping[str, Locus]) -> bool:
        """Return whether nothing else says how large its loci's effects are."""
        are_given = any(loci[it].effects or loci[it].heterozygotes for it in self.loci)
        return self.base is None and self.deviation is None and not are_given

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
        self._check_loci(scope)
        self._check_sex(scope)
        if self.loci or self.has_environment:
            self._check_spread(scope)

    def _check_loci(self, scope: Scope) -> None:
        key, rules = scope.key, scope.biology
        for locus in self.loci:
            check_name(locus, rules.loci, f"{key}.loci", "locus")
        for name in () if self.loci else ("base", "mean", "deviation"):
            problem = "is for a gene that is made of loci. Set its loci, or use start."
            require(getattr(self, name) is None, f"{key}.{name}", problem)
        require(
            not (self.loci and self.group and self.group == rules.genetics.shuffled),
            f"{key}.group",
            "is shuffled, which a gene that is made of loci can't be. Take it out of the group.",
        )
        for name, other in rules.genes.items() if self.loci or self.at_most else ():
            is_tied = name == self.at_most or (self.budget and self.budget == other.budget)
            require(
                not is_tied or bool(self.loci) == bool(other.loci),
                f"{key}.loci",
                f"must be set for both it and {name}, or for neither, as the two are tied.",
            )

    def _check_sex(self, scope: Scope) -> None:
        key, rules, (low, high) = scope.key, scope.biology, self.range
        require(
            self.sex or self.unexpressed is None,
            f"{key}.unexpressed",
            "is for a gene that only one sex expresses. Set its sex, or leave this out.",
        )
        if not self.sex:
            return
        require(
            rules.sexes.enabled,
            f"{key}.sex",
            f"is {self.sex}, but the kind {scope.kind} has no sexes. Set sexes.enabled, or set "
            "this only under the kinds that have them.",
        )
        problem = f"must be within the gene's range of {show(self.range)}."
        require(low <= self.in_other_sex <= high, f"{key}.unexpressed", problem)
        is_bound = any(f"genes.{it.at_most}" == key for it in rules.genes.values() if it.at_most)
        is_shuffled = self.group and self.group == rules.genetics.shuffled
        require(
            not (self.budget or self.at_most or is_bound or is_shuffled),
            f"{key}.sex",
            "can't go with a budget, an at_most or a shuffled group. Leave one out.",
        )

    def _check_spread(self, scope: Scope) -> None:
        key, (low, high) = scope.key, self.range
        require(None in (self.base, self.mean), f"{key}.mean", "can't go with base. Leave one out.")
        require(
            self.heritability is None or not self.environment,
            f"{key}.heritability",
            "can't go with environment. Leave one out.",
        )
        parts = architecture(scope.biology, key.removeprefix("genes."))
        slack = 1e-9 * (abs(low) + abs(high))
        require(
            low - slack <= parts.mean <= high + slack,
            f"{key}.range",
            f"of {show(self.range)} leaves out the founders' mean of {parts.mean:.4g}. "
            "Widen it, or change the gene's base or mean.",
        )
        clamped = parts.share_outside(low, high)
        require(
            self.heritability is None or clamped <= _MOST_CLAMPED,
            f"{key}.range",
            f"would cut short about {clamped:.0%} of the founders, and so change the gene's "
            "heritability. Widen it, or narrow their spread.",
        )

    def advice(self, scope: Scope) -> Iterator[str]:
        """The values of a few loci alone are far from normal, and their author can see them."""
        loci = sum(scope.biology.loci[it].count for it in self.loci)
        if loci >= 10 or self.has_environment:
            parts = architecture(scope.biology, scope.key.removeprefix("genes."))
            if (clamped := parts.share_outside(*self.range)) > _SOME_CLAMPED:
                yield (
                    f"{scope.key}.range cuts short about {clamped:.0%} of the founders of "
                    f"{scope.kind}, which lessens their variance. Widen it."
                )

    def unused(self, scope: Scope) -> Unused:
        if self.loci:
            idle = "group crossover mutation_size"
            takes_mean = self.base is None and self.mean is None
            if not (takes_mean or self.takes_spread_of_start(scope.biology.loci)):
                idle += " start"
            yield keys_in(scope.key, idle), Reason(f"{scope.key}.loci", "is set")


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

    ploidy: Whole = setting(1, "Copies of the genome: 1 for haploids, 2 for diploids.", (1, 2))
    mutation_rate: float = setting(
        0.15, "The chance that each copy of a plain gene mutates.", (0, 1)
    )
    mutation_size: float = setting(
        0.08, "A mutation's standard deviation, as a share of the gene's range.", (0, 10)
    )
    recombination: float = setting(
        1,
        "The chance that a group of plain genes recombines. If not, it is the suitor's, or in a "
        "diploid one copy of each parent's.",
        (0, 1),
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
            gene = scope.biology.genes.get(scope.biology.breeding.viability)
            require(
                not gene or gene.group != self.shuffled,
                "genetics.shuffled",
                "has the gene that sets breeding.viability, on which selection would still act. "
                "Set that to a number instead.",
            )

    def footprint(self, scope: Scope) -> Footprint:
        world = scope.scenario
        values = (2 * (world.ploidy == 2) + world.has_genotypic_values) * len(world.names("genes"))
        return Footprint(creature_bytes=_VALUE_BYTES * values, entries=values)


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
    viability: NumberOrGene = setting(
        1, "The chance, by its own genes, that a young is born. If not, its price is lost.", (0, 1)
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
    preferences: Rows[NumberOrGene] = setting(
        {},
        "How much a suitor likes each of these genes in a mate. A mate's appeal gains this times "
        "the gene's place in its range, from 0 to 1.",
        (-100, 100),
    )

    def check_in(self, scope: Scope) -> None:
        for name in self.preferences:
            check_name(name, scope.biology.genes, "breeding.preferences", "gene")
        if gene := scope.biology.genes.get(str(self.viability)):
            require(
                not gene.sex or gene.unexpressed is not None,
                f"genes.{self.viability}.unexpressed",
                "is missing, and is the other sex's viability. Set it to 1 to spare that sex.",
            )

    def largest_litter(self, genes: dict[str, Gene]) -> int:
        litter = self.litter
        return math.ceil(genes[litter].range[1] if isinstance(litter, str) else litter)
