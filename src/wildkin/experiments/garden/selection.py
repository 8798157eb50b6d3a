"""Artificial selection for play, against the same breeder pairing at random."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from wildkin.experiments.garden.breeder import Pair, breed, release
from wildkin.experiments.runs import Run
from wildkin.world import World

GENERATIONS, PAIRS, BROOD = 5, 3, 12
SPELL_MINUTES = 4
LOOK_SECONDS = 5
# What play is worth to one that is hardly bored, read from its curve.
PLAYFULNESS = pl.col("gene_fun_75") - pl.col("gene_fun_100")


def selection(seed: int, playful: bool) -> Run:
    world = World("garden", seed)
    line, generations = breed_line(world, playful)
    bred = generations == GENERATIONS
    keenness = _among(world, line).select(PLAYFULNESS.mean()).item()
    return Run(
        {
            "generations": generations,
            "playfulness": keenness if bred else None,
            "play_share": play_share(world, line) if bred else None,
        }
    )


def breed_line(
    world: World, playful: bool, generations: int = GENERATIONS
) -> tuple[list[int], int]:
    """Returns the last brood, put down, and the generations bred: fewer if the line failed."""
    rng = np.random.default_rng(world.seed)
    line = world.creatures()["id"].to_list()
    for generation in range(generations):
        stock = _among(world, line)
        if playful:
            ranked = stock.sort(PLAYFULNESS, descending=True)["id"].to_numpy()
        else:
            ranked = rng.permutation(stock["id"].to_numpy())
        line = breed(world, _paired(ranked.tolist()), BROOD)
        if len(line) < 2:
            return line, generation
    release(world, line)
    return line, generations


def play_share(world: World, line: Sequence[int]) -> float | None:
    """The share of their time in which they have a toy, over a spell with no commands."""
    playing = seen = 0
    toys = [name for name, row in world.scenario.objects.items() if row.offers == "play"]
    for _ in range(SPELL_MINUTES * 60 // LOOK_SECONDS):
        world.run(LOOK_SECONDS / 60)
        users = world.objects().filter(pl.col("object").is_in(toys))["user"]
        playing += int(users.is_in(line).sum())
        seen += len(line) - int(world.deaths()["id"].is_in(line).sum())
    return playing / seen if seen else None


def _among(world: World, ids: Sequence[int]) -> pl.DataFrame:
    return world.creatures().filter(pl.col("id").is_in(ids))


def _paired(ranked: Sequence[int]) -> list[Pair]:
    return list(zip(ranked[::2], ranked[1::2], strict=False))[:PAIRS]
