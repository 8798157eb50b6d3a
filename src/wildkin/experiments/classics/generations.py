"""The generations of classic-hardy-weinberg, and of the scenarios that extend it."""

from typing import Any

import polars as pl

from wildkin.world import World

MINUTES_A_GENERATION = 0.25


def population_of(adults: int) -> dict[str, Any]:
    """Overrides for so many adults in each generation."""
    return {
        "kinds.rabbit.count": adults,
        "kinds.rabbit.numbers.range": [2 * adults, 2 * adults],
        "interventions.generation.keep": adults,
    }


def births_of(world: World) -> pl.DataFrame:
    """The births, with `generation` as a whole number. It counts by the pedigree, not the clock."""
    births = world.births()
    if (births["generation"] % 1 != 0).any():
        raise ValueError("Some parents were of different generations.")
    return births.cast({"generation": pl.Int64})


def coats_of(world: World) -> pl.DataFrame:
    """For each `generation` from 0: how many were `born`, of each coat, and black's `q`."""
    everyone = world.genotypes(ever=True).join(births_of(world), "id", "left")
    genotypes = {"white": "white/white", "grey": "white/black", "black": "black/black"}
    return (
        everyone.group_by(pl.col("generation").fill_null(0))
        .agg(**{coat: (pl.col("locus_coat") == pair).sum() for coat, pair in genotypes.items()})
        .cast(pl.Int64)
        .with_columns(born=pl.sum_horizontal(*genotypes))
        .with_columns(q=(pl.col("black") + pl.col("grey") / 2) / pl.col("born"))
        .sort("generation")
    )
