"""Artificial selection for play, against the same breeder pairing at random.

The breeder is a player who uses the hand alone, and never puts down an Orphib that it rejects.
"""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import polars as pl

from wildkin.commands import Drop, PickUp
from wildkin.experiments.runs import Run
from wildkin.world import World

GENERATIONS, PAIRS, BROOD = 5, 3, 12
SPELL_MINUTES = 4
LOOK_SECONDS = 5
# What play is worth to one that is hardly bored, read from its curve.
PLAYFULNESS = pl.col("gene_fun_75") - pl.col("gene_fun_100")
MATCH_SECONDS = 8  # longer than a dance, so a match is over by the next look
PATIENCE_MINUTES = 8  # for one brood; any longer and its eldest would be too old to breed

Pair = tuple[int, int]
Orphib = dict[str, Any]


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


def breed(world: World, pairs: Sequence[Pair], wanted: int) -> list[int]:
    """Match the pairs until they have laid enough. Returns the young, which are all in the hand."""
    parents = [parent for pair in pairs for parent in pair]
    deadline, spots = world.time + 60 * PATIENCE_MINUTES, _spots(world, len(pairs))
    while True:
        living = {row["id"]: row for row in world.creatures().iter_rows(named=True)}
        brood = [id for id, row in living.items() if _is_of(row, pairs)]
        _hold(world, (row for id, row in living.items() if id not in parents))
        if len(brood) >= wanted or world.time >= deadline:
            _hold(world, (living[id] for id in parents if id in living))
            return brood[:wanted]
        for pair, spot in zip(pairs, spots, strict=True):
            _tend(world, [living[id] for id in pair if id in living], spot)
        world.run(MATCH_SECONDS / 60)


def release(world: World, ids: Sequence[int]) -> None:
    """Put these down among the toys, and keep the rest in the hand."""
    living = world.creatures().filter(pl.col("id").is_in(ids))["id"]
    for id, (x, y) in zip(living, _spots(world, len(living)), strict=True):
        world.apply(Drop(id=id, x=x, y=y))


def _is_of(child: Orphib, pairs: Iterable[Pair]) -> bool:
    return any({child["parent_a"], child["parent_b"]} == set(pair) for pair in pairs)


def _spots(world: World, count: int) -> list[tuple[float, float]]:
    """Dry places, which is where the toys and beds are."""
    places = world.objects().select("x", "y").rows()
    return [places[each % len(places)] for each in range(count)]


def _tend(world: World, pair: Sequence[Orphib], spot: tuple[float, float]) -> None:
    """One is on the ground only to eat or to be matched, so it seldom finds a mate of its own."""
    if any(each["action"] == "mate" and not each["held"] for each in pair):
        return
    law = world.scenario.biologies["orphib"].breeding
    fed = [each for each in pair if each["need_hunger"] >= law.reserve]
    _hold(world, fed)
    if len(fed) == 2 and all(each["stage"] == "adult" for each in pair):
        for each in pair:
            world.apply(Drop(id=each["id"], x=spot[0], y=spot[1]))
    for each in pair:
        if each["held"] and each not in fed:
            x, y = _feeding_place(world, each["id"]) or spot
            world.apply(Drop(id=each["id"], x=x, y=y))


def _feeding_place(world: World, id: int) -> tuple[float, float] | None:
    apples = world.food().filter(food="apple").select("x", "y").rows()
    return apples[id % len(apples)] if apples else None


def _hold(world: World, orphibs: Iterable[Orphib]) -> None:
    for each in orphibs:
        if not each["held"]:
            world.apply(PickUp(id=each["id"]))
