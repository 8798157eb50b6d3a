"""The cost of a creature, in time and memory, as worlds grow."""

import threading
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import psutil

from benchmarks.speed.timing import creature_ticks_a_second, side_by_side
from benchmarks.speed.worlds import USUAL, typical


def growth() -> None:
    print(f"{'creatures':>10}  ns a creature-tick  against {USUAL:,}  peak MiB  bytes a creature")
    for creatures in (100, 1000, 10_000, 100_000, 1_000_000):
        with ProcessPoolExecutor(1, get_context("spawn")) as alone:  # for its own count of memory
            print(alone.submit(_rung, creatures).result(), flush=True)


def _rung(creatures: int) -> str:
    memory, usual = psutil.Process().memory_info, typical(USUAL)
    usual.step()
    before, world = memory().rss, typical(creatures)
    peak, done = 0, threading.Event()

    def watch() -> None:
        nonlocal peak
        while not done.wait(0.005):
            peak = max(peak, memory().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    creature_ticks_a_second(world)
    done.set()
    watcher.join()
    rates = (partial(creature_ticks_a_second, each) for each in (usual, world))
    _, rate, cost = side_by_side(*rates, rounds=1 if creatures > 100_000 else 5)
    each = f"{(peak - before) / world.population:18,.0f}" if creatures >= 100_000 else ""
    return f"{world.population:10,}{1e9 / rate:20.0f}{cost:16.2f}{peak >> 20:10,}{each}"
