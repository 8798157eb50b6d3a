"""How alleles are paired and linked among the living, eggs included."""

from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy.special import chdtrc, gammaln, softmax

from wildkin.lab.measures.loci import Names, living_alleles, loci_named, places_of
from wildkin.lab.measures.source import Source, open_past
from wildkin.records.groups import Group, Row, for_each
from wildkin.runtime.tables import Array

_TIE = 1 + 1e-9  # equally likely tables must count as such


def heterozygosity(
    source: Source, *, by: Group | None = "kind", loci: Names = None, each_locus: bool = False
) -> pl.DataFrame:
    """Observed and expected heterozygosity, F_IS, a test of Hardy-Weinberg, and diversity (pi).

    `expected` is the chance that two different copies differ, and `pi` is its sum over loci.
    """
    world = open_past(source).world
    wanted = loci_named(world.scenario, loci)

    def measure(members: pl.DataFrame) -> Iterator[Row]:
        places = places_of(world.scenario, members["kind"].unique(), wanted)
        alleles, counted = living_alleles(world, members, places), {"creatures": len(members)}
        if not each_locus:
            yield {**counted, "loci": len(places), **_summary(alleles)}
            return
        for code, place in enumerate(places):
            yield {"locus": place.name, **counted, **_summary(alleles[:, :, code, None])}

    first = {"locus": pl.String} if each_locus else {"loci": pl.Int64}
    figures = dict.fromkeys(("observed", "expected", "fis", "hardy_weinberg_p", "pi"), pl.Float64)
    return for_each(world.creatures(), by, measure, {**first, "creatures": pl.Int64, **figures})


def unlike(counts: Array) -> Array:
    """The chance that two different copies differ, given each allele's count on the last axis."""
    copies = counts.sum(axis=-1)
    pairs = np.where(copies > 1, copies * (copies - 1.0), np.nan)
    return np.asarray(1 - (counts * (counts - 1.0)).sum(axis=-1) / pairs)


def _summary(alleles: Array) -> Row:
    creatures, ploidy, loci = alleles.shape
    if creatures * ploidy < 2 or not loci:
        return {}
    pi = sum(unlike(np.bincount(locus.ravel())) for locus in alleles.T)
    figures = {"expected": pi / loci, "pi": pi}
    if ploidy == 1:
        return figures
    figures["observed"] = (alleles[:, 0] != alleles[:, 1]).mean()
    if tests := [_hardy_weinberg(*locus) for locus in alleles.T if np.ptp(locus)]:
        figures["fis"] = 1 - figures["observed"] / figures["expected"]
        # Bonferroni's bound, which holds however the loci are linked.
        figures["hardy_weinberg_p"] = min(1.0, min(tests) * len(tests))
    return figures


def _hardy_weinberg(one: Array, other: Array) -> float:
    """The exact test if two alleles are present, and Pearson's chi-squared if more are."""
    _, codes, counts = np.unique([one, other], return_inverse=True, return_counts=True)
    creatures, alleles = len(one), len(counts)
    if alleles == 2:
        mixed = np.arange(counts.min() % 2, counts.min() + 1, 2)
        pure = (counts[:, None] - mixed) / 2
        chances = softmax(mixed * np.log(2) - gammaln(mixed + 1) - gammaln(pure + 1).sum(axis=0))
        return float(chances[chances <= _TIE * chances[mixed == (one != other).sum()]].sum())
    seen = np.zeros((alleles, alleles))
    np.add.at(seen, tuple(codes.reshape(2, -1)), 1)
    expected = np.outer(counts, counts) / (4 * creatures)
    misfit = (((seen + seen.T) / 2 - expected) ** 2 / expected).sum()
    return float(chdtrc(alleles * (alleles - 1) / 2, misfit))


def linkage(source: Source, *, by: Group | None = "kind", loci: Names = None) -> pl.DataFrame:
    """Linkage disequilibrium, as D and r^2, between the first alleles of each pair of loci."""
    world = open_past(source).world
    wanted = loci_named(world.scenario, loci)

    def measure(members: pl.DataFrame) -> Iterator[Row]:
        places = places_of(world.scenario, members["kind"].unique(), wanted)
        if len(places) < 2:
            return
        is_first = living_alleles(world, members, places).reshape(-1, len(places)) == 0
        d = np.cov(is_first.T, bias=True).tolist()
        for a, b in np.transpose(np.triu_indices(len(places), 1)).tolist():
            one, other, scale = places[a], places[b], d[a][a] * d[b][b]
            apart = (other.centimorgans or 0) - (one.centimorgans or 0)
            yield {
                "locus_a": one.name,
                "locus_b": other.name,
                "centimorgans": apart if one.contig == other.contig else None,
                "d": d[a][b],
                "r2": d[a][b] ** 2 / scale if scale else None,
            }

    names = dict.fromkeys(("locus_a", "locus_b"), pl.String)
    figures = dict.fromkeys(("centimorgans", "d", "r2"), pl.Float64)
    return for_each(world.creatures(), by, measure, {**names, **figures})
