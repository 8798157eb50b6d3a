"""How fast is the engine? With no part named, it measures all, in about 15 minutes.

python -m benchmarks.speed [mesa] [systems] [growth] [threads] [herd] [garden] [start]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial

import wildkin
from benchmarks.mesa_wild.model import Wild
from benchmarks.speed.growth import growth
from benchmarks.speed.timing import TICKS_A_ROUND, creature_ticks_a_second, side_by_side
from benchmarks.speed.worlds import USUAL, herded, typical


def mesa() -> None:
    world = typical(USUAL)
    model = Wild(world)

    def rival(steps: int = 50) -> float:
        before, start = len(model.creatures), time.perf_counter()
        for _ in range(steps):
            model.step()
        return (before + len(model.creatures)) / 2 * steps / (time.perf_counter() - start)

    rival(20)  # its creatures begin with no plans
    ours, theirs, ratio = side_by_side(partial(creature_ticks_a_second, world, 600), rival)
    print(f"{world.population:,} creatures, one thread: {ours:,.0f} creature-ticks a second.")
    print(f"Mesa: {theirs:,.0f}. The engine does {ratio:.0f} times as many.")


def systems() -> None:
    world = typical(USUAL)
    world.step()
    with world.profile() as profile:
        world.step(5 * TICKS_A_ROUND)
    print(profile)


def threads() -> None:
    for count in (n for n in (2, 4, 8, 16) if n <= (os.cpu_count() or 2)):
        one, many = typical(100_000), typical(100_000, count)
        rate, _, ratio = side_by_side(*(partial(creature_ticks_a_second, w) for w in (many, one)))
        print(
            f"{one.population:,} creatures, {count} threads: {rate:,.0f} a second, {ratio:.2f} "
            f"times one thread. Same digest: {one.digest() == many.digest()}.",
            flush=True,
        )


def herd() -> None:
    packed, spread = herded(USUAL), typical(USUAL)
    rates = (partial(creature_ticks_a_second, world, 20) for world in (spread, packed))
    print(f"All in one herd: {side_by_side(*rates)[2]:.2f} times the cost.")


def garden() -> None:
    world = wildkin.World("garden", seed=1001)
    world.run(minutes=5)
    began = time.perf_counter()
    world.run(minutes=20)
    print(f"The garden: {20 * 60 / (time.perf_counter() - began):.0f} times real time.")


def start() -> None:
    def seconds_to_first_tick(cache: str) -> float:
        command = [sys.executable, "-m", "wildkin", "run", "wild", "--ticks", "1", "--json"]
        began, settings = time.perf_counter(), os.environ | {"WILDKIN_CACHE": cache}
        settings.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
        subprocess.run(command, env=settings, check=True, capture_output=True)
        return time.perf_counter() - began

    with tempfile.TemporaryDirectory() as folder:
        cold = seconds_to_first_tick(folder)
        warm = statistics.median(seconds_to_first_tick(folder) for _ in range(5))
    print(f"First start, compiling: {cold:.1f} s. Warm start: {warm:.2f} s.")


PARTS = {part.__name__: part for part in (mesa, systems, growth, threads, herd, garden, start)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", choices=[[], *PARTS], metavar="PART")
    for name in parser.parse_args().parts or PARTS:
        PARTS[name]()
