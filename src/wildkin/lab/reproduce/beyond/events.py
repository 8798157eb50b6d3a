"""A world's events, for a measure that needs all of them."""

import polars as pl

from wildkin.world import World


def all_events(world: World) -> pl.DataFrame:
    if world.complete_from()["events"]:
        raise ValueError("Some events are no longer in memory. Raise limits.events.")
    return world.events()
