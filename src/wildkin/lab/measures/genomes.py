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


def fst(creatures: pl.DataFrame, labels: Array, genes: Genes) -> float | None:
    """The share of genetic variance that lies between populations, which are given as labels.

    It comes from an analysis of variance, so random populations of any size give 0 on average.
    """
    _, population, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    count, groups, shares = len(population), len(sizes), weights(genes)
    if not (1 < groups < count and shares.any()):
        return None
    values = places(creatures, genes)
    values -= values[0]  # so that a gene which doesn't vary leaves no rounding errors to compare
    means = np.array([values[population == group].mean(axis=0) for group in range(groups)])
    within = ((values - means[population]) ** 2).sum(axis=0) @ shares / (count - groups)
    among = sizes @ (means - values.mean(axis=0)) ** 2 @ shares / (groups - 1)
    between = (among - within) * (groups - 1) / (count - sizes @ sizes / count)
    return float(between / (between + within)) if between + within else None


def places(creatures: pl.DataFrame, genes: Genes) -> Array:
    """Each gene's place in its range, from 0 to 1, as [creature, gene]."""
    low, high = np.array([gene.range for gene in genes.values()]).T
    values = creatures.select(f"gene_{name}" for name in genes).to_numpy()
    return np.asarray(np.clip((values - low) / np.where(high > low, high - low, 1), 0, 1))


def weights(genes: Genes) -> Array:
    """Each gene's share in similarity."""
    given = np.array([gene.weight * (gene.range[1] > gene.range[0]) for gene in genes.values()])
    return np.asarray(given / (given.sum() or 1))
