"""The garden, left alone."""

from typing import Any

import polars as pl

from wildkin.experiments.runs import Run
from wildkin.world import World

MINUTES = 120
FEWEST, MOST = 10, 60
RUNAWAY = 300  # a run stops here, as the next doubling would only cost time
DIRE = 0.1  # a need's level


def unattended(seed: int, minutes: int = MINUTES, overrides: dict[str, Any] | None = None) -> Run:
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
