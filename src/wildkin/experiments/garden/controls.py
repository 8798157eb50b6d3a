"""The garden left alone, and each way to hold back the paper's Orphibs, tried by itself."""

from enum import StrEnum
from typing import Any

import numpy as np
import polars as pl

from wildkin.experiments.runs import Run
from wildkin.world import World

UNATTENDED_MINUTES = 120
FEWEST, MOST = 10, 60
RUNAWAY = 300  # a run stops here, as the next doubling would only cost time
DIRE = 0.1  # a need's level
MINUTES = 30
TICK = 0.5  # longer than the scenario's, or seven arms would take most of the time
STEADY = 1.5  # the greatest factor between the means of a steady run's last two thirds

_HUNT = {"verb": "hunt", "need": "hunger", "range": 6, "pace": 1.3, "duration": 0}
_FEAST = {"verb": "eat", "diet": "prey", "need": "hunger", "range": 3, "bias": 0.1}
_HUNTER = {
    "about": "Eats Orphibs.",
    "count": 2,
    "diet": {"plants": 0, "prey": 1},
    "mind": {"scorer": "threshold", "best_of": 1},
    "needs": {"rest": {"risk": 0}},  # it never sleeps
    "body": {"starves": True, "life_span": 1200, "speed": 1.5, "upkeep": 40},
    "breeding": {"free": False, "reserve": 0.8, "cost": 30, "gift": 0.4, "interval": 180},
    "actions": dict.fromkeys(("eat", "sleep", "play", "talk"), False)
    | {"hunt": _HUNT, "feast": _FEAST},
}

CONTROLS: dict[str, dict[str, Any]] = {
    "no control": {},
    "hunger in the death formula": {"needs.hunger.risk": 0.4, "mortality.weight": 0.59},
    "the weight of energy": {"needs.rest.risk": 0.2, "mortality.weight": 0.8},
    "mate choice": {
        "breeding.consent": True,
        "breeding.compatibility": 0.65,
        "breeding.similarity_weight": 1,
    },
    "scarce food": {"spawners.apple_tree.interval": 100},
    # The Orphibs don't flee: fear alone would break up their dances, and hide what kills do.
    "predators": {"kinds.hunter": _HUNTER},
    "a food cost of mating": {"breeding.reserve": 0.5, "breeding.cost": 10},
}
DEADLY = ("hunger in the death formula", "the weight of energy", "predators")


def unattended(
    seed: int, minutes: int = UNATTENDED_MINUTES, overrides: dict[str, Any] | None = None
) -> Run:
    world = World("garden", seed, overrides=overrides)
    looks: list[pl.DataFrame] = []
    while len(looks) < minutes and 0 < world.population < RUNAWAY:
        world.run(1)
        looks.append(world.creatures().filter(pl.col("stage") != "egg"))
    history, needs = world.history(), pl.concat(looks).select("^need_.*$")
    fewest, most = _extremes(world)
    refused = history["refused_births"][-1]
    measures: dict[str, Any] = {
        "in_range": fewest >= FEWEST and most <= MOST and not refused,
        "fewest": fewest,
        "most": most,
        "refused_births": refused,
        "first_egg": world.births()["time"].first(),
        "life": (world.deaths()["age"] / 60).median(),
        "dire": needs.select(pl.any_horizontal(pl.all() < DIRE).mean()).item(),
        "species": history["species"].max(),
    }
    return Run(measures, history.select("time", "population"))


def _extremes(world: World) -> tuple[int, int]:
    """From each birth and death, as history could miss a dip between two of its rows."""
    changes = pl.concat(
        log.select("time", change=change)
        for log, change in ((world.births(), 1), (world.deaths(), -1))
    )
    net = changes.group_by("time").sum().sort("time")["change"].cum_sum()
    counts = [world.history()["population"][0] + change for change in (0, *net)]
    return min(counts), max(counts)


class Outcome(StrEnum):
    STABILISES = "stabilise"
    EXPLODES = "explode"
    DIES_OUT = "die out"
    GROWS = "still growing"
    DWINDLES = "dwindling"


def controlled(seed: int, control: str) -> Run:
    world = World("orphibs-paper", seed, overrides={"time.tick": TICK} | CONTROLS[control])
    counts = [_orphibs(world)]
    while len(counts) <= MINUTES and 0 < counts[-1] < RUNAWAY:
        world.run(1)
        counts.append(_orphibs(world))
    # A run that stopped keeps its last count, or the medians would be of the others alone.
    padded = np.pad(np.minimum(counts, RUNAWAY), (0, MINUTES + 1 - len(counts)), "edge")
    series = pl.DataFrame({"time": 60.0 * np.arange(MINUTES + 1), "orphibs": padded})
    ending = outcome(counts)
    return Run({each.name.lower(): each is ending for each in Outcome}, series)


def outcome(counts: list[int]) -> Outcome:
    """From the population at even steps. One that is only slow to explode isn't stable."""
    if counts[-1] >= RUNAWAY:
        return Outcome.EXPLODES
    if counts[-1] == 0:
        return Outcome.DIES_OUT
    _, middle, last = (third.mean() for third in np.array_split(counts, 3))
    if last > STEADY * middle:
        return Outcome.GROWS
    return Outcome.DWINDLES if middle > STEADY * last else Outcome.STABILISES


def _orphibs(world: World) -> int:
    return int(world.species().filter(kind="orphib")["population"].sum())
