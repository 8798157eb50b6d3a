"""What each doubling of threads gains, up to this machine's cores."""

import statistics
from functools import partial

from loky import cpu_count

from benchmarks.speed.timing import LARGE_TICKS, Match, timed, turns_of
from benchmarks.speed.worlds import typical

THREADS = 1, 2, 4, 8, 16
ROUNDS = 15


def cores(scale: float) -> None:
    print(f"{'creatures':>10}  threads  ticks a second  against one (quartiles)")
    creatures = round(scale * 100_000)
    worlds = {count: typical(creatures, count) for count in THREADS if count <= cpu_count()}
    steps = [partial(timed, it, LARGE_TICKS, by_clock=True) for it in worlds.values()]
    sides = turns_of(steps, ROUNDS)
    if len({world.digest() for world in worlds.values()}) > 1:
        raise SystemExit("The number of threads changed the world.")
    for count, side in zip(worlds, sides, strict=True):
        match = Match(side, sides[0])
        low, ratio, high = statistics.quantiles(match.ratios(), method="inclusive")
        speed = f"{match.medians('tick_rate')[0]:16.1f}{ratio:13.2f} ({low:.2f} to {high:.2f})"
        print(f"{match.medians('creatures')[0]:10,.0f}{count:9}{speed}", flush=True)
