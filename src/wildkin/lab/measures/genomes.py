"""How genomes vary. `creatures` is a table like that of World.creatures()."""

from collections.abc import Iterable, Mapping

import numpy as np
import polars as pl

from wildkin.runtime.tables import Array
from wildkin.scenario.schema import Scenario
from wildkin.sim.heredity.settings import Gene

Genes = Mapping[str, Gene]


def shared_genes(scenario: Scenario, kinds: Iterable[str]) -> Genes:
    """The genes that all these kinds have, each with their widest range and greatest weight."""
    genomes = [scenario.biologies[kind].genes for kind in set(kinds)]
    shared = {}
    for name in scenario.names("genes"):
        if genomes and all(name in genome for genome in genomes):
            lows, highs = zip(*(genome[name].range for genome in genomes), strict=True)
            weight = max(genome[name].weight for genome in genomes)
            shared[name] = Gene(range=(min(lows), max(highs)), weight=weight)
    return shared


def similarity(a: Array, b: Array, genes: Genes) -> Array:
    """What mates and species go by. The last axis of `a` and of `b` is that of `places`."""
    return np.asarray(1 - np.abs(a - b) @ weights(genes))


def diversity(creatures: pl.DataFrame, genes: Genes) -> float | None:
    """1 less the similarity, averaged over all pairs."""
    count = len(creatures)
    if count < 2 or not weights(genes).any():
        return None
    # In sorted order, a value is added once for each below it and taken once for each above.
    times = 2 * np.arange(count) - count + 1
    totals = times @ np.sort(places(creatures, genes), axis=0)
    return max(0.0, float(totals @ weights(genes) / (count * (count - 1) / 2)))


def fst(creatures: pl.DataFrame, labels: Array, genes: Genes, ploidy: float = 1) -> float | None:
    """The share of genetic variance that lies between populations, which are given as labels.

    A diploid's value is the mean of two copies, which halves the variance within: this is Q_ST.
    """
    if not (shares := weights(genes)).any() or not _can_compare(labels):
        return None
    between, within = _components(places(creatures, genes), labels) @ shares
    return _share(between, ploidy * within)


def fst_of_loci(alleles: Array, labels: Array) -> float | None:
    """Weir and Cockerham's theta, over all the alleles of [creature, copy, locus]."""
    if not _can_compare(labels):
        return None
    between = within = 0.0
    for locus in alleles.transpose(2, 0, 1):
        has = locus[:, :, None] == np.unique(locus)
        among_populations, among_creatures = _components(has.mean(axis=1), labels).sum(axis=1)
        between += among_populations
        within += among_creatures + has.var(axis=1).mean(axis=0).sum()
    return _share(between, within)


def _can_compare(labels: Array) -> bool:
    return 1 < len(np.unique(labels)) < len(labels)


def _share(between: float, within: float) -> float | None:
    return float(between / (between + within)) if between + within else None


def _components(values: Array, labels: Array) -> Array:
    """Each column's variance between populations and within them.

    They come from an analysis of variance, so random populations of any size have none between
    them, on average.
    """
    _, population, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    count, groups = len(population), len(sizes)
    values = values - values[0]  # so that what doesn't vary leaves no rounding errors to compare
    means = np.array([values[population == group].mean(axis=0) for group in range(groups)])
    within = ((values - means[population]) ** 2).sum(axis=0) / (count - groups)
    among = sizes @ (means - values.mean(axis=0)) ** 2 / (groups - 1)
    return np.array([(among - within) * (groups - 1) / (count - sizes @ sizes / count), within])


def places(creatures: pl.DataFrame, genes: Genes) -> Array:
    """Each gene's place in its range, from 0 to 1, as [creature, gene]."""
    low, high = np.array([gene.range for gene in genes.values()]).T
    values = creatures.select(f"gene_{name}" for name in genes).to_numpy()
    return np.asarray(np.clip((values - low) / np.where(high > low, high - low, 1), 0, 1))


def weights(genes: Genes) -> Array:
    """Each gene's share in similarity."""
    given = np.array([gene.weight * (gene.range[1] > gene.range[0]) for gene in genes.values()])
    return np.asarray(given / (given.sum() or 1))
