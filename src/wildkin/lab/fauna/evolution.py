"""Running a world for a number of generations."""

from collections.abc import Iterator
from numbers import Integral
from typing import NamedTuple, Self

import polars as pl

from wildkin.engine.state import in_use
from wildkin.lab.words import counts, duration
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.fauna import MAX_GENERATIONS
from wildkin.world import World

LOOK_SECONDS = 5  # simulated, so where it stops doesn't depend on the machine
PATIENCE_SECONDS = 3600
MIN_HEADWAY = 0.1  # generations in that time


class Origin(NamedTuple):
    """Where evolution began."""

    tick: int
    generation: float  # the mean

    @classmethod
    def of(cls, world: World) -> Self:
        return cls(world.tick, _generation(world))


def evolve(world: World, generations: int, origin: Origin | None = None) -> Iterator[float]:
    """Step until the mean generation has risen by this many, yielding how far it has.

    It counts from now, or from the `origin` of an evolution that was cut short.
    """
    if not isinstance(generations, Integral) or not 0 <= generations <= MAX_GENERATIONS:
        raise WildkinError(
            f"generations must be a whole number from 0 to {MAX_GENERATIONS:,}, "
            f"not {generations!r}."
        )
    start, first = origin or Origin.of(world)
    world.step((start - world.tick) % world.scenario.ticks(LOOK_SECONDS))
    now = best = _generation(world)
    best_time = world.time
    while now - first < generations:
        yield now - first
        world.step(world.scenario.ticks(LOOK_SECONDS))
        now = _generation(world)
        if now >= best + MIN_HEADWAY:
            best, best_time = now, world.time
        elif world.time - best_time > PATIENCE_SECONDS:
            raise WildkinError(
                f"{world.scenario.name}: no new generation has come in "
                f"{duration(PATIENCE_SECONDS)}, so nothing is evolving. Check that its creatures "
                "can mate, and that limits.population leaves room for young."
            )


def _generation(world: World) -> float:
    if not world.population:
        raise WildkinError(f"{world.scenario.name}: {_why_empty(world)}")
    return float(in_use(world._engine.state).creatures["generation"].mean(dtype=float))


def _why_empty(world: World) -> str:
    toll = world.death_toll().group_by("cause").agg(pl.sum("deaths")).filter(pl.col("deaths") > 0)
    if toll.is_empty():
        return "has no creatures to evolve. Give one of its kinds some founders."
    causes = counts(dict(toll.sort("deaths", "cause", descending=True).rows()))
    mend = "Try another seed, a larger map, or more food and water."
    if world.births().is_empty():
        mend = "None ever bred. Check that they can find food, water and mates."
    return f"all had died after {duration(world.time)}, so there is no pack ({causes}). {mend}"
