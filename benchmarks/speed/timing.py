"""Rates, taken in alternating rounds so that a busy spell on the machine slows both sides alike."""

import statistics
import time
from collections.abc import Callable

import wildkin

ROUNDS = 5
TICKS_A_ROUND = 200  # which has one of each thing that is done now and then


def creature_ticks_a_second(world: wildkin.World, ticks: int = TICKS_A_ROUND) -> float:
    before, start = world.population, time.perf_counter()
    world.step(ticks)
    return (before + world.population) / 2 * ticks / (time.perf_counter() - start)


def side_by_side(
    first: Callable[[], float], second: Callable[[], float], rounds: int = ROUNDS
) -> tuple[float, float, float]:
    """The median of each rate, and of the first's ratio to the second."""
    pairs = [(first(), second()) for _ in range(rounds)]
    firsts, seconds = zip(*pairs, strict=True)
    ratio = statistics.median(one / other for one, other in pairs)
    return statistics.median(firsts), statistics.median(seconds), ratio
