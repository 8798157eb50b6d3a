"""A player who breeds Orphibs with the hand alone. Whatever it rejects, it never puts down."""

from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl

from wildkin.commands import Drop, PickUp
from wildkin.world import World

LOOK_SECONDS = 8  # longer than a dance, so a match is over by the next look
PATIENCE_MINUTES = 8  # for one brood; any longer and its eldest would be too old to breed

Pair = tuple[int, int]
Orphib = dict[str, Any]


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
        world.run(LOOK_SECONDS / 60)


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
