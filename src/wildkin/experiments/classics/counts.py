"""The head counts that the ecological classics are measured on."""

from typing import Any

import polars as pl

from wildkin.world import World


def head_counts(world: World) -> pl.DataFrame:
    """`time`, and a column for each kind, at each row of history."""
    counts = world.history(by="kind").pivot("kind", index="time", values="population")
    return counts.fill_null(0)


def counted(scenario: str, seed: int, minutes: float, overrides: dict[str, Any]) -> pl.DataFrame:
    world = World(scenario, seed, overrides=overrides)
    world.run(minutes)
    return head_counts(world)


def after(minute: float) -> pl.Expr:
    return pl.col("time") > 60 * minute
