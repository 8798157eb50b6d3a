"""Measures of those alive now, eggs included."""

from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl

from wildkin.lab.measures import genomes
from wildkin.lab.measures.descent import by_kind
from wildkin.lab.measures.loci import Names, living_alleles, loci_named, places_of
from wildkin.lab.measures.sample import Where, meets
from wildkin.lab.measures.source import GENES, Source, open_past
from wildkin.records.groups import Group, Row, checked, for_each
from wildkin.runtime.errors import WildkinError
from wildkin.sim.heredity.settings import Gene
from wildkin.world import World

Populations = Group | Mapping[str, Where]


def diversity(source: Source, *, by: Group | None = None) -> pl.DataFrame:
    """Species richness, Shannon's and Simpson's indices, and genetic diversity.

    Shannon's is -sum(p ln p) and Simpson's is 1 - sum(p^2), over the species' shares. Genetic
    diversity is the mean distance between two genomes.
    """
    world = open_past(source).world

    def measure(members: pl.DataFrame) -> Iterator[Row]:
        shares = members["species"].unique_counts().to_numpy() / len(members)
        genes = genomes.shared_genes(world.scenario, members["kind"].unique())
        yield {
            "population": len(members),
            "richness": len(shares),
            "shannon": shares @ np.log(1 / shares) if len(shares) else None,
            "simpson": 1 - shares @ shares if len(shares) else None,
            "genetic_diversity": genomes.diversity(members, genes),
        }

    counts = dict.fromkeys(("population", "richness"), pl.Int64)
    indices = dict.fromkeys(("shannon", "simpson", "genetic_diversity"), pl.Float64)
    return for_each(_genotypic(world, world.creatures()), by, measure, {**counts, **indices})


def fst(
    source: Source,
    between: Populations = "species",
    *,
    by: Group | None = "kind",
    each_gene: bool = False,
    loci: Names = None,
    each_locus: bool = False,
) -> pl.DataFrame:
    """The share of genetic variance that lies between populations: Weir and Cockerham's theta.

    `between` is "species", "guild" or "kind", or else names each population with its area,
    (left, top, right, bottom), or with a Polars condition on the columns of `creatures()`.
    It goes by a group's loci. With none, with `loci=[]` or with `each_gene`, it goes by genes.
    """
    world = open_past(source).world
    if each_gene and (each_locus or loci):
        raise WildkinError("each_gene goes by genes, so it can't be given with loci or each_locus.")
    wanted = loci_named(world.scenario, loci)

    def measure(members: pl.DataFrame) -> Iterator[Row]:
        kinds, labels = members["kind"].unique(), members["population"].to_numpy()
        places = [] if each_gene else places_of(world.scenario, kinds, wanted)
        genes = genomes.shared_genes(world.scenario, kinds)
        ploidies = by_kind(world.scenario, members["kind"], lambda it: it.genetics.ploidy)
        ploidy = ploidies.mean() if len(members) else 1
        alleles = living_alleles(world, members, places)
        sizes = {"populations": members["population"].n_unique(), "creatures": len(members)}
        if each_locus:
            for code, place in enumerate(places):
                theta = genomes.fst_of_loci(alleles[:, :, code, None], labels)
                yield {"locus": place.name, **sizes, "fst": theta}
        elif each_gene:
            for name, gene in genes.items():
                alone = {name: Gene(range=gene.range)}
                yield {"gene": name, **sizes, "fst": genomes.fst(members, labels, alone, ploidy)}
        elif places or loci:
            yield {**sizes, "fst": genomes.fst_of_loci(alleles, labels)}
        else:
            yield {**sizes, "fst": genomes.fst(members, labels, genes, ploidy)}

    first = {"gene": pl.String} if each_gene else {"locus": pl.String} if each_locus else {}
    columns = {**first, "populations": pl.Int64, "creatures": pl.Int64, "fst": pl.Float64}
    return for_each(_genotypic(world, _divided(world.creatures(), between)), by, measure, columns)


def _genotypic(world: World, creatures: pl.DataFrame) -> pl.DataFrame:
    """Replace the genes with what the genotypes alone give, which is what similarity goes by."""
    if not world.scenario.has_genotypic_values:
        return creatures
    return creatures.update(world.genotypes().select("id", GENES), on="id")


def _divided(creatures: pl.DataFrame, between: Populations) -> pl.DataFrame:
    """The creatures that are in a population, with its number in the column `population`."""
    if not isinstance(between, Mapping):
        return creatures.with_columns(population=pl.col(checked(between, "between")).rank("dense"))
    if len(between) < 2:
        raise WildkinError("between needs two or more populations to compare.")
    inside = np.array([meets(creatures, between[it], f"between: {it!r}") for it in between], bool)
    if (twice := inside.sum(axis=0) > 1).any():
        first, second, *_ = np.array(list(between), object)[inside[:, twice.argmax()]]
        raise WildkinError(
            f"between: {first!r} and {second!r} share creatures. Make them so that none is in both."
        )
    return creatures.with_columns(population=inside.argmax(axis=0))[np.flatnonzero(inside.sum(0))]
