"""Following a world as it runs, for measures that its tables don't hold."""

from collections.abc import Iterator

import polars as pl

from wildkin.world import World


def looks(world: World, seconds: float, every: float) -> Iterator[World]:
    """Run it for some seconds, and yield it at the start and after each interval."""
    yield world
    for _ in range(round(seconds / every)):
        world.run(every / 60)
        yield world


def all_events(world: World) -> pl.DataFrame:
    if world.complete_from()["events"]:
        raise ValueError("Some events are no longer in memory. Raise limits.events.")
    return world.events()
