"""Measures of a population's genes. `creatures` is a table like that of World.creatures()."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from wildkin.core.rows import Array
from wildkin.scenario.biology import Gene

Genes = Mapping[str, Gene]


def price(creatures: pl.DataFrame, genes: Genes) -> Array:
    """The energy a second that the scenario charges for each creature's genes."""
    powers = np.array([gene.upkeep_power for gene in genes.values()])
    prices: Array = _places(creatures, genes) ** powers @ [gene.upkeep for gene in genes.values()]
    return prices


def diversity(creatures: pl.DataFrame, genes: Genes) -> float | None:
    """1 less the similarity that mates go by, averaged over all pairs."""
    count = len(creatures)
    if count < 2:
        return None
    # In sorted order, a value is added once for each below it and taken once for each above.
    times = 2 * np.arange(count) - count + 1
    totals = times @ np.sort(_places(creatures, genes), axis=0)
    return float(totals @ _weights(genes) / (count * (count - 1) / 2))


def mate_similarity(births: pl.DataFrame, founders: pl.DataFrame, genes: Genes) -> float | None:
    """The mean similarity of two parents. `births` must be whole."""
    if births.is_empty():
        return None
    columns = ["id", *(f"gene_{name}" for name in genes)]
    everyone = pl.concat([founders[columns], births[columns]], how="vertical_relaxed").sort("id")
    places = _places(everyone, genes)
    a, b = (places[everyone["id"].search_sorted(births[p])] for p in ("parent_a", "parent_b"))
    return float(1 - np.abs(a - b).mean(axis=0) @ _weights(genes))


def separation(creatures: pl.DataFrame, flocks: Array, genes: Genes) -> float | None:
    """F_ST: the share of genetic variance that lies between flocks, which are given as labels.

    It comes from an analysis of variance, so random flocks of any size give 0 on average.
    """
    _, flock, sizes = np.unique(flocks, return_inverse=True, return_counts=True)
    count, groups = len(flock), len(sizes)
    if not 1 < groups < count:
        return None
    places, weights = _places(creatures, genes), _weights(genes)
    means = np.array([places[flock == group].mean(axis=0) for group in range(groups)])
    within = ((places - means[flock]) ** 2).sum(axis=0) @ weights / (count - groups)
    among = sizes @ (means - places.mean(axis=0)) ** 2 @ weights / (groups - 1)
    between = (among - within) * (groups - 1) / (count - sizes @ sizes / count)
    return float(between / (between + within)) if between + within else None


def _places(creatures: pl.DataFrame, genes: Genes) -> Array:
    """Each gene's place in its range, from 0 to 1, as [creature, gene]."""
    low, high = np.array([gene.range for gene in genes.values()]).T
    values = creatures.select(f"gene_{name}" for name in genes).to_numpy()
    places: Array = np.clip((values - low) / np.where(high > low, high - low, 1), 0, 1)
    return places


def _weights(genes: Genes) -> Array:
    weights = np.array([gene.weight * (gene.range[1] > gene.range[0]) for gene in genes.values()])
    shares: Array = weights / weights.sum()
    return shares
