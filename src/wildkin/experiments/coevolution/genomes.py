"""Measures of a population's genes. `creatures` is a table like that of World.creatures()."""

import numpy as np
import polars as pl

from wildkin.lab.measures.genomes import Genes, places, similarity
from wildkin.runtime.tables import Array


def price(creatures: pl.DataFrame, genes: Genes) -> Array:
    """The energy a second that the scenario charges for each creature's genes."""
    powers = np.array([gene.upkeep_power for gene in genes.values()])
    prices: Array = places(creatures, genes) ** powers @ [gene.upkeep for gene in genes.values()]
    return prices


def mate_similarity(births: pl.DataFrame, founders: pl.DataFrame, genes: Genes) -> float | None:
    """The mean similarity of two parents. `births` must be whole."""
    if births.is_empty():
        return None
    columns = ["id", *(f"gene_{name}" for name in genes)]
    everyone = pl.concat([founders[columns], births[columns]], how="vertical_relaxed").sort("id")
    values = places(everyone, genes)
    a, b = (values[everyone["id"].search_sorted(births[p])] for p in ("parent_a", "parent_b"))
    return float(similarity(a, b, genes).mean())
