"""The cost of a creature, in time and memory, as worlds grow."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import psutil

from benchmarks.speed.memory import watching
from benchmarks.speed.timing import take_turns, timed
from benchmarks.speed.worlds import USUAL, typical


def growth(scale: float) -> None:
    print(f"{'creatures':>10}  ns a creature-tick  against {USUAL:,}  peak MiB  bytes a creature")
    for creatures in (100, 1000, 10_000, 100_000, 1_000_000):
        if creatures <= scale * 1_000_000:
            with ProcessPoolExecutor(1, get_context("spawn")) as alone:  # for its own memory
                print(alone.submit(_rung, creatures).result(), flush=True)


def _rung(creatures: int) -> str:
    usual = typical(USUAL)
    usual.step()
    before, world = psutil.Process().memory_info().rss, typical(creatures)
    ticks, rounds = (50, 3) if creatures > 100_000 else (200, 5)
    with watching() as peak:
        world.step(ticks)
    match = take_turns(*(partial(timed, each, ticks) for each in (usual, world)), rounds)
    each = f"{(peak() - before) / world.population:18,.0f}" if creatures >= 100_000 else ""
    cost = f"{1e9 / match.medians('rate')[1]:20.0f}{match.ratio():16.2f}"
    return f"{world.population:10,}{cost}{peak() >> 20:10,}{each}"
