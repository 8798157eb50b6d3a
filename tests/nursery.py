"""Breeding by hand, a generation at a time, with many genes that do nothing."""

import numpy as np
import polars as pl

from tests.staging import wait, yard
from wildkin.commands import Edit, Move, Remove

NEUTRAL = {f"neutral_{number}": {"range": [0, 1], "weight": 0} for number in range(240)}
GENERATION = 3  # seconds


def nursery(overrides=None):
    rules = {
        "genes": NEUTRAL,
        "actions": {"mate": {"duration": 0, "range": 0.5}, "wander": {"duration": 0}},
        "breeding.incubation": 0,
        "body.maturity": 0.002,
    }
    return yard(rules | (overrides or {}))


def next_generation(world, demes, dice):
    """Pair each deme's ids at random for two young, and remove the rest. Returns the young."""
    elders = world.creatures()["id"].to_list()
    pairs = [pair for deme in demes for pair in dice.permutation(deme).reshape(-1, 2).tolist()]
    for id in set(elders).difference(*demes):
        world.apply(Move(id=id, x=23.5, y=23.5))
    for (y, x), pair in zip(np.ndindex(11, 11), pairs, strict=False):
        for id in pair:
            world.apply(Move(id=id, x=2 * x, y=2 * y))
    for _ in range(2):
        for suitor, _ in pairs:
            world.apply(Edit(id=suitor, needs={"mating": 0}))
        wait(world, 0.5)
    for id in elders:
        world.apply(Remove(id=id))
    wait(world, GENERATION - 1)
    young = world.creatures()
    return [young.filter(pl.col("parent_a").is_in(deme))["id"].to_list() for deme in demes]
