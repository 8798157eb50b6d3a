"""Stepping a world in chunks short enough to watch and to stop."""

from collections.abc import Iterator
from time import perf_counter

from wildkin.world import World

CHUNK_SECONDS = 0.1


def chunks(world: World, end: int) -> Iterator[None]:
    """Step to the tick `end`, yielding about every CHUNK_SECONDS, or every tick if slower."""
    ticks = 1
    while world.tick < end:
        began = perf_counter()
        world.step(min(ticks, end - world.tick))
        quick = perf_counter() - began < CHUNK_SECONDS
        ticks = ticks * 2 if quick else max(1, ticks // 2)
        yield
