"""Loci: their settings, their map, and how a gene is made of them."""

import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, product
from statistics import NormalDist
from typing import Annotated, Any, NamedTuple, TypeAlias

from pydantic import BeforeValidator

from wildkin.scenario.fields import (
    LONG,
    Maybe,
    Name,
    Rows,
    Section,
    Whole,
    check_limit,
    check_name,
    require,
    setting,
)
from wildkin.scenario.hooks import Footprint, Reason, Scope, Unused, keys_in
from wildkin.scenario.limits import MAX_ALLELES, MAX_INFLUENCES, MAX_LOCI, MAX_NAMED_ALLELES
from wildkin.scenario.problems import show

# The schema imports this file, so its types can't be named here.
Biology: TypeAlias = Any
Scenario: TypeAlias = Any

_ROUNDING = 1e-6  # of frequencies that sum to 1
_DEVIATIONS_IN_START = 6  # so that nearly all founders lie within it


def _weighted(loci: Any) -> Any:
    is_list = isinstance(loci, list) and all(isinstance(it, str) for it in loci)
    if not (is_list or isinstance(loci, dict)):
        raise ValueError(f'must be a list of loci, as in ["coat"], not {show(loci)}.')
    return dict.fromkeys(loci, 1.0) if is_list else loci


Weights = Annotated[Rows[float], BeforeValidator(_weighted)]


class Locus(Section):
    """A place in the genome that holds one of a few alleles. If no gene names it, it is a neutral
    marker."""

    max_rows = 100

    alleles: list[Name] = setting(["a", "b"], f"The names of 2 to {MAX_ALLELES} alleles.")
    frequencies: Rows[float] = setting(
        {}, "Among founders, by allele. Those left out share the rest evenly.", (0, 1)
    )
    effects: Rows[float] = setting(
        {},
        "What a homozygote or a haploid adds to a gene, by allele. Those left out add 0. If none "
        "is given, they rise evenly from 0 for the first to 1 for the last.",
        (-LONG, LONG),
    )
    dominance: float = setting(
        0.5,
        "Of each allele over those listed before it: 0 is recessive, 0.5 additive, 1 dominant.",
        (0, 1),
    )
    heterozygotes: dict[str, float] = setting(
        {}, 'Effects that take the place of dominance, by a pair such as "a/b".', (-LONG, LONG)
    )
    chromosome: Maybe[Whole] = setting(None, "With none, it is linked to no other.", (1, 1000))
    position: float = setting(0, "On its chromosome, in centimorgans.", (0, LONG))
    count: Whole = setting(
        1, "More than 1 makes a series of like loci: NAME_1, NAME_2 and so on.", (1, MAX_LOCI)
    )
    spacing: float = setting(1, "Centimorgans between the loci of a series.", (0, LONG))
    mutation_rate: float = setting(
        0, "The chance that a copy becomes another allele as it is passed on.", (0, 1)
    )

    def check_in(self, scope: Scope) -> None:
        key, alleles = scope.key, self.alleles
        require(
            2 <= len(alleles) == len(set(alleles)) <= MAX_ALLELES,
            f"{key}.alleles",
            f"must be from 2 to {MAX_ALLELES} different names.",
        )
        for table in ("frequencies", "effects"):
            for name in getattr(self, table):
                check_name(name, alleles, f"{key}.{table}", "listed allele")
        pairs = [f"{a}/{b}" for a, b in combinations(alleles, 2)] if self.heterozygotes else []
        for pair in self.heterozygotes:
            check_name(pair, pairs, f"{key}.heterozygotes", "pair of its alleles, in their order")
        total = math.fsum(self.frequencies.values())
        is_whole = len(self.frequencies) == len(alleles)
        require(
            abs(total - 1) < _ROUNDING or (total < 1 and not is_whole),
            f"{key}.frequencies",
            f"sum to {total:g}. Make them sum to 1, or leave out an allele to give it the rest.",
        )

    def unused(self, scope: Scope) -> Unused:
        key, rules = scope.key, scope.biology
        if not any(key.removeprefix("loci.") in gene.loci for gene in rules.genes.values()):
            yield keys_in(key, "effects dominance heterozygotes"), Reason("", "no gene names it")
        if rules.genetics.ploidy == 1:
            yield keys_in(key, "dominance heterozygotes"), Reason("genetics.ploidy", "is 1")
        if len(self.heterozygotes) == math.comb(len(self.alleles), 2):
            yield [f"{key}.dominance"], Reason(f"{key}.heterozygotes", "has every pair")
        if self.chromosome is None:
            yield keys_in(key, "position spacing"), Reason(f"{key}.chromosome", "is not set")
        if self.count == 1:
            yield [f"{key}.spacing"], Reason(f"{key}.count", "is 1")

    def footprint(self, scope: Scope) -> Footprint:
        copies = self.count * scope.scenario.ploidy
        # An entry is a word, and a copy takes a byte.
        return Footprint(creature_bytes=copies, entries=copies // 8)

    def members(self, name: str) -> list[str]:
        """Return the names of the loci that a row of this name stands for."""
        return [name] if self.count == 1 else [f"{name}_{n + 1}" for n in range(self.count)]

    def shares(self) -> list[float]:
        """Return each allele's frequency among founders."""
        rest = max(0.0, 1 - math.fsum(self.frequencies.values()))
        others = max(1, len(self.alleles) - len(self.frequencies))
        return [self.frequencies.get(allele, rest / others) for allele in self.alleles]

    def effect(self, one: int, other: int) -> float:
        """Return the effect of a genotype, given the places of its alleles in their list."""
        alleles, places = self.alleles, sorted((one, other))
        earlier, later = (
            self.effects.get(alleles[it], 0) if self.effects else it / (len(alleles) - 1)
            for it in places
        )
        usual = earlier + self.dominance * (later - earlier)
        return self.heterozygotes.get("/".join(alleles[it] for it in places), usual)

    def moments(self, ploidy: int) -> tuple[float, float, float]:
        """Return the mean, additive variance and whole variance of one locus among founders."""
        shares = list(enumerate(self.shares()))
        if ploidy == 1:
            genotypes = alleles = [(p, self.effect(a, a)) for a, p in shares]
        else:
            genotypes = [(p * q, self.effect(a, b)) for (a, p), (b, q) in product(shares, shares)]
            alleles = [(p, math.fsum(q * self.effect(a, b) for b, q in shares)) for a, p in shares]
        mean = math.fsum(p * value for p, value in genotypes)
        additive, whole = (
            math.fsum(p * (value - mean) * (value - mean) for p, value in it)
            for it in (alleles, genotypes)
        )
        return mean, ploidy * additive, whole


class Site(NamedTuple):
    """One locus, alone or of a series."""

    name: str
    row: str  # of the table `loci`
    alleles: list[str]
    first: int  # the code of its first allele, among those of all loci


def sites_of(scenario: Scenario) -> tuple[Site, ...]:
    """Return all kinds' loci in the order of their codes: the lone ones first, and each by name."""
    rows = {name: it for rules in scenario.biologies.values() for name, it in rules.loci.items()}
    sites, first = [], 0
    for row in sorted(rows, key=lambda it: (rows[it].count > 1, it)):
        for name in rows[row].members(row):
            sites.append(Site(name, row, rows[row].alleles, first))
            first += len(rows[row].alleles)
    return tuple(sites)


def named_alleles(sites: Iterable[Site]) -> list[str]:
    """Return LOCUS_ALLELE for each allele of the lone loci, in the order of their codes."""
    return [f"{it.name}_{allele}" for it in sites if it.name == it.row for allele in it.alleles]


def genetic_map(rules: Biology) -> list[tuple[str, int | None, float]]:
    """Return the name, chromosome and position of a kind's loci in order, the unlinked last."""
    loci = [
        (name, locus.chromosome, locus.position + place * locus.spacing if locus.chromosome else 0)
        for row, locus in sorted(rules.loci.items())
        for place, name in enumerate(locus.members(row))
    ]
    return sorted(loci, key=lambda it: (it[1] or math.inf, it[2]))


class Architecture(NamedTuple):
    """A gene is `base`, plus `scale` times its loci's weighted effects, plus its environment."""

    base: float
    scale: float
    # Among founders, before any is kept within the range.
    mean: float
    additive: float  # variance
    genetic: float  # variance, with that of dominance
    environment: float  # deviation

    def share_outside(self, low: float, high: float) -> float:
        """Return the share of founders past either end, if they are normally distributed."""
        spread = NormalDist(
            self.mean, math.sqrt(self.genetic + self.environment * self.environment)
        )
        return spread.cdf(low) + 1 - spread.cdf(high) if spread.stdev else 0


def architecture(rules: Biology, name: str) -> Architecture:
    """Work out a gene's parts, and raise a SettingError if its settings can't all be met."""
    gene, key, ploidy = rules.genes[name], f"genes.{name}", rules.genetics.ploidy
    first, last = gene.start or gene.range
    middle, deviation, noise = (first + last) / 2, gene.deviation, gene.environment
    if gene.loci:
        total, additive, genetic = _summed(gene.loci, rules.loci, ploidy)
        if deviation is None and gene.takes_spread_of_start(rules.loci):
            deviation = (last - first) / _DEVIATIONS_IN_START
    else:
        total = middle
        additive = genetic = (last - first) * (last - first) / 12 / ploidy
    if gene.heritability is None:
        whole = genetic
    else:
        require(
            additive > 0,
            f"{key}.heritability",
            "can't be met, as the founders have no additive variance. Widen start, or give its "
            "loci alleles that differ.",
        )
        whole = additive / gene.heritability
        require(
            whole >= genetic * (1 - _ROUNDING),
            f"{key}.heritability",
            f"can be {additive / genetic:.3g} at most, as the rest is dominance. Lower it.",
        )
    scale = 1.0
    if deviation is not None:
        require(
            deviation >= noise,
            f"{key}.environment",
            f"is above the gene's whole deviation of {deviation:g}. Lower it, or set deviation.",
        )
        require(
            whole > 0 or deviation == noise,
            f"{key}.loci",
            "don't vary among the founders, so they can't be scaled to a deviation. "
            "Give the gene a base, and no deviation.",
        )
        scale = math.sqrt((deviation * deviation - noise * noise) / whole) if whole else 0
    noise = noise or scale * math.sqrt(max(0.0, whole - genetic))
    mean = middle if gene.mean is None else gene.mean
    base = mean - scale * total if gene.base is None else gene.base
    squared = scale * scale
    return Architecture(
        base, scale, base + scale * total, squared * additive, squared * genetic, noise
    )


def _summed(
    weights: Mapping[str, float], loci: Mapping[str, Locus], ploidy: int
) -> Iterator[float]:
    """Founders' loci are drawn independently, so their variances add."""
    terms = [(loci[it].count, weight, loci[it].moments(ploidy)) for it, weight in weights.items()]
    yield math.fsum(count * weight * moments[0] for count, weight, moments in terms)
    for part in (1, 2):
        yield math.fsum(count * weight * weight * moments[part] for count, weight, moments in terms)


def check_loci(scenario: Scenario) -> None:
    """Check what spans loci and kinds."""
    shapes: dict[str, tuple[list[str], int]] = {}
    influences = 0
    for kind, rules in scenario.biologies.items():
        for name, locus in rules.loci.items():
            require(
                shapes.setdefault(name, (locus.alleles, locus.count))
                == (locus.alleles, locus.count),
                f"kinds.{kind}.loci.{name}",
                "must have the same alleles and count in every kind. Give it another name.",
            )
        influences += sum(rules.loci[it].count for gene in rules.genes.values() for it in gene.loci)
    check_limit(sum(it for _, it in shapes.values()), MAX_LOCI, "loci", "loci", "Have fewer.")
    what = "effects of a locus on a gene, over all kinds"
    check_limit(influences, MAX_INFLUENCES, "genes", what, "Name fewer loci.")
    named = named_alleles(scenario.sites)
    what, mend = "alleles of lone loci", "Join some in a series, with count."
    check_limit(len(named), MAX_NAMED_ALLELES, "loci", what, mend)
    for names in (named, [it.name for it in scenario.sites]):
        twice = min((it for it in set(names) if names.count(it) > 1), default=None)
        require(not twice, "loci", f"gives two things the name {twice}. Rename a locus.")


def check_alleles(copies: Mapping[str, float], rules: Biology) -> None:
    """Check the copies that a command gives, by LOCUS_ALLELE."""
    lone = ((name, locus) for name, locus in rules.loci.items() if locus.count == 1)
    loci = {f"{name}_{allele}": name for name, locus in lone for allele in locus.alleles}
    for name, number in copies.items():
        check_name(name, loci, "alleles", "lone locus and allele of that kind")
        require(number in (1, 2), f"alleles.{name}", f"must be 1 or 2, not {show(number)}.")
        given = sum(copies[it] for it in copies if loci.get(it) == loci[name])
        most = rules.genetics.ploidy
        problem = f"gives {given:g} copies of {loci[name]}, and that kind has {most}. Give fewer."
        require(given <= most, "alleles", problem)


def fixed_heredity(old: Scenario, new: Scenario) -> Iterator[str]:
    """Yield the keys of changes that would give the living's genotypes another meaning."""
    for kind in (it for it in old.kinds if it in new.kinds):
        before, after = _heredity(old.biologies[kind]), _heredity(new.biologies[kind])
        yield from (key for key in before | after if before.get(key) != after.get(key))
    # A new kind may have only what the tables have room for.
    if old.ploidy != new.ploidy:
        yield "genetics.ploidy"
    if old.sites != new.sites:
        yield "loci"
    if old.has_genotypic_values != new.has_genotypic_values:
        yield "genes.environment"


def _heredity(rules: Biology) -> dict[str, Any]:
    fixed: dict[str, Any] = {"genetics.ploidy": rules.genetics.ploidy}
    fixed["sexes.enabled"] = rules.sexes.enabled
    for name, locus in rules.loci.items():
        fixed |= {f"loci.{name}.{key}": it for key, it in locus if key != "mutation_rate"}
    for name, gene in rules.genes.items():
        if gene.environment:
            fixed[f"genes.{name}.environment"] = gene.environment
        keys = ["heritability", "sex"]
        if gene.loci or gene.heritability:  # its effects or its environment follow from these
            keys += "loci", "base", "mean", "deviation", "range", "start"
        fixed |= {f"genes.{name}.{key}": getattr(gene, key) for key in keys}
    return fixed
