"""Fitting creatures from elsewhere to a scenario's rules."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise, zip_longest
from typing import TYPE_CHECKING, NamedTuple

from wildkin.scenario.fauna import Genome, Genotype, PackedSpecies
from wildkin.scenario.fields import check_name, require
from wildkin.scenario.problems import show

if TYPE_CHECKING:
    from wildkin.scenario.schema import Biology, Scenario


class Stock(NamedTuple):
    """Founders of one species."""

    kind: str
    species: PackedSpecies | None  # None where the pack has none of the kind
    founders: int


def stocks(scenario: "Scenario") -> Iterator[Stock]:
    """The scenario says how many of a kind there are. The pack's species share them by size."""
    for kind, recipe in scenario.kinds.items():
        packed = [it for it in scenario.fauna.species if it.kind == kind] if scenario.fauna else []
        sizes = list(accumulate((it.population for it in packed), initial=0)) if packed else [0, 1]
        ends = (round(scenario.number_of(recipe) * size / sizes[-1]) for size in sizes)
        for species, (start, end) in zip_longest(packed, pairwise(ends)):
            if end > start:
                yield Stock(kind, species, end - start)


def check_pack(scenario: "Scenario") -> None:
    names = set()
    for it in scenario.fauna.species if scenario.fauna else []:
        require(it.name not in names, "fauna", f"has two species named {it.name}. Rename one.")
        names.add(it.name)
        require(
            len(it.genotypes) in (0, len(it.genomes)),
            "fauna",
            f"has {it.name}, whose genotypes don't match its genomes. Give one for each, or none.",
        )
        genotypes = [*it.genotypes] or [Genotype()] * len(it.genomes)
        check_fit(scenario, "fauna", f"has {it.name}", it.kind, it.genomes, genotypes)


def check_fit(
    scenario: "Scenario",
    key: str,
    who: str,
    kind: str,
    genomes: Sequence[Genome],
    genotypes: Sequence[Genotype | None],
) -> None:
    """A gene that they lack is no fault: it is drawn as for the kind's founders."""
    require(
        kind in scenario.kinds,
        key,
        f"{who}, of the kind {kind}, and this scenario has only {', '.join(scenario.kinds)}. "
        f"Add kinds.{kind}, or change that to one of them.",
    )
    rules = scenario.biologies[kind]
    for genome, genotype in zip(genomes, genotypes, strict=True):
        _check_genotype(rules, key, who, genome, genotype)
    copies = (each for it in genotypes if it for each in it.copies.items())
    genes, genomes = rules.genes, [*genomes, *({name: it} for name, each in copies for it in each)]
    unknown = {name: None for genome in genomes for name in genome if name not in genes}
    by_case = {name.casefold(): name for name in genes}
    for name in unknown:
        meant = by_case.get(name.casefold())
        require(not meant, key, f"{who}, with the gene {name} in the wrong case. Write {meant}.")
    require(
        not unknown,
        key,
        f"{who}, with genes that kinds.{kind} lacks: {', '.join(unknown)}. "
        "Add them, or use the scenario that it came from.",
    )
    outside = {
        name: f"{name} is {show(value)}, not within {show(genes[name].range)}"
        for genome in genomes
        for name, value in genome.items()
        if not genes[name].range[0] <= value <= genes[name].range[1]
    }
    require(
        not outside,
        key,
        f"{who}, whose {'; '.join(outside.values())}. Widen the range in this scenario.",
    )


def _check_genotype(
    rules: "Biology", key: str, who: str, genome: Genome, genotype: Genotype | None
) -> None:
    """A locus that the kind lacks is dropped, as the genes that it gave are known."""
    alleles = genotype.alleles if genotype else {}
    for row, locus in rules.loci.items():
        for name in locus.members(row):
            for allele in alleles.get(name, ()):
                check_name(allele, locus.alleles, key, f"listed allele of {name}")
    for name, gene in rules.genes.items():
        loci = (it for row in gene.loci for it in rules.loci[row].members(row))
        require(
            name not in genome or not gene.loci or any(it in alleles for it in loci),
            key,
            f"{who}, with no alleles for {name}, which is made of loci here. Take that gene out "
            "of it, or use the scenario that it came from.",
        )
