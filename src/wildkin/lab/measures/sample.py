"""Choosing among the living: by area, by condition, and at random."""

import numpy as np
import polars as pl

from wildkin.lab.measures.source import require_kind, require_whole
from wildkin.runtime.errors import WildkinError
from wildkin.world import World

Area = tuple[float, float, float, float]  # left, top, right, bottom
Where = Area | pl.Expr

NAME = pl.format("{}_{}", "kind", "id").alias("name")  # of a creature, in what is exported


def meets(creatures: pl.DataFrame, rule: Where, argument: str) -> pl.Series:
    try:
        condition = rule if isinstance(rule, pl.Expr) else _within(*rule)
        return creatures["id"].is_in(creatures.filter(condition)["id"].implode())
    except (TypeError, ValueError, pl.exceptions.PolarsError) as error:
        cause = str(error).partition("\n")[0] if isinstance(rule, pl.Expr) else f"it is {rule!r}"
        raise WildkinError(
            f"{argument} must be an area, (left, top, right, bottom), with left < right and "
            f"top < bottom, or a condition such as pl.col('x') < 64 ({cause})."
        ) from error


def _within(*area: float) -> pl.Expr:
    left, top, right, bottom = map(float, area)
    if not (left < right and top < bottom):
        raise ValueError
    return pl.col("x").is_between(left, right, "left") & pl.col("y").is_between(top, bottom, "left")


def sample_of(
    world: World, kind: str | None, size: int | None, seed: int, where: Where | None
) -> tuple[str, pl.DataFrame]:
    """Return a kind that has loci, and some of its living in order of id."""
    require_whole("seed", seed, 0)
    kind = _with_loci(world, kind)
    creatures = world.creatures().filter(kind=kind).sort("id")
    if where is not None:
        creatures = creatures.filter(meets(creatures, where, "where"))
    if not len(creatures):
        raise WildkinError(f"No {kind} {'is alive' if where is None else 'meets where'} to sample.")
    if size is None:
        return kind, creatures
    require_whole("size", size, 1, len(creatures))
    return kind, creatures[np.sort(np.random.default_rng(seed).permutation(len(creatures))[:size])]


def _with_loci(world: World, kind: str | None) -> str:
    asked = require_kind(world, kind)
    kinds = [it for it in asked if world.scenario.biologies[it].loci]
    if not kinds:
        raise WildkinError(
            f"{'This world' if kind is None else f'The kind {kind}'} has no loci. Give it neutral "
            "ones, as with loci.marker.count = 100, and run it again."
        )
    if len(kinds) > 1:
        raise WildkinError(f"Kinds never interbreed, so give one as kind: {', '.join(kinds)}.")
    return kinds[0]
