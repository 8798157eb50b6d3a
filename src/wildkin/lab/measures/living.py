"""Measures of those alive now, eggs included."""

from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl

from wildkin.lab.measures import genomes
from wildkin.lab.measures.source import Source, open_past
from wildkin.records.groups import Group, Row, checked, for_each
from wildkin.runtime.errors import WildkinError
from wildkin.sim.heredity.settings import Gene

Area = tuple[float, float, float, float]  # left, top, right, bottom
Populations = Group | Mapping[str, Area | pl.Expr]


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
    return for_each(world.creatures(), by, measure, {**counts, **indices})


def fst(
    source: Source,
    between: Populations = "species",
    *,
    by: Group | None = "kind",
    each_gene: bool = False,
) -> pl.DataFrame:
    """The share of genetic variance that lies between populations: Weir and Cockerham's theta.

    `between` is "species", "guild" or "kind", or else names each population with its area,
    (left, top, right, bottom), or with a Polars condition on the columns of `creatures()`.
    """
    world = open_past(source).world

    def measure(members: pl.DataFrame) -> Iterator[Row]:
        genes = genomes.shared_genes(world.scenario, members["kind"].unique())
        labels = members["population"].to_numpy()
        sizes = {"populations": members["population"].n_unique(), "creatures": len(members)}
        if not each_gene:
            yield {**sizes, "fst": genomes.fst(members, labels, genes)}
            return
        for name, gene in genes.items():
            alone = {name: Gene(range=gene.range)}
            yield {"gene": name, **sizes, "fst": genomes.fst(members, labels, alone)}

    gene = {"gene": pl.String} if each_gene else {}
    columns = {**gene, "populations": pl.Int64, "creatures": pl.Int64, "fst": pl.Float64}
    return for_each(_divided(world.creatures(), between), by, measure, columns)


def _divided(creatures: pl.DataFrame, between: Populations) -> pl.DataFrame:
    """The creatures that are in a population, with its number in the column `population`."""
    if not isinstance(between, Mapping):
        return creatures.with_columns(population=pl.col(checked(between, "between")).rank("dense"))
    if len(between) < 2:
        raise WildkinError("between needs two or more populations to compare.")
    inside = np.array([_members(creatures, name, rule) for name, rule in between.items()], bool)
    if (twice := inside.sum(axis=0) > 1).any():
        first, second, *_ = np.array(list(between), object)[inside[:, twice.argmax()]]
        raise WildkinError(
            f"between: {first!r} and {second!r} share creatures. Make them so that none is in both."
        )
    return creatures.with_columns(population=inside.argmax(axis=0))[np.flatnonzero(inside.sum(0))]


def _members(creatures: pl.DataFrame, name: str, rule: Area | pl.Expr) -> pl.Series:
    try:
        condition = rule if isinstance(rule, pl.Expr) else _within(*rule)
        return creatures["id"].is_in(creatures.filter(condition)["id"].implode())
    except (TypeError, ValueError, pl.exceptions.PolarsError) as error:
        cause = str(error).partition("\n")[0] if isinstance(rule, pl.Expr) else f"it is {rule!r}"
        raise WildkinError(
            f"between: {name!r} must be an area, (left, top, right, bottom), with left < right and "
            f"top < bottom, or a condition such as pl.col('x') < 64 ({cause})."
        ) from error


def _within(*area: float) -> pl.Expr:
    left, top, right, bottom = map(float, area)
    if not (left < right and top < bottom):
        raise ValueError
    return pl.col("x").is_between(left, right, "left") & pl.col("y").is_between(top, bottom, "left")
