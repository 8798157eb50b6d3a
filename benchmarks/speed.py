"""How fast is the engine, and how long does it take to start?

python -m benchmarks.speed [--creatures 10000]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time

import wildkin

CREATURES_A_TILE = 0.083  # in a settled `wild`
SETTLING_MINUTES = 8
ROUNDS, TICKS_A_ROUND = 7, 300


def seconds_to_first_tick(cache: str) -> float:
    command = [sys.executable, "-m", "wildkin", "run", "wild", "--ticks", "1", "--json"]
    start = time.perf_counter()
    subprocess.run(
        command, env=os.environ | {"WILDKIN_CACHE": cache}, check=True, capture_output=True
    )
    return time.perf_counter() - start


def creature_ticks_a_second(world: wildkin.World) -> float:
    before, start = world.population, time.perf_counter()
    world.step(TICKS_A_ROUND)
    return (before + world.population) / 2 * TICKS_A_ROUND / (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--creatures", type=int, default=10_000)
    side = round((parser.parse_args().creatures / CREATURES_A_TILE) ** 0.5)
    with tempfile.TemporaryDirectory() as folder:
        cold = seconds_to_first_tick(folder)
        warm = statistics.median(seconds_to_first_tick(folder) for _ in range(5))
        print(f"First start, compiling: {cold:.1f} s. Warm start: {warm:.2f} s.")
        settled = wildkin.World("wild", seed=1, overrides={"map.width": side, "map.height": side})
        settled.run(minutes=SETTLING_MINUTES)
        settled.save(f"{folder}/settled.wildkin")
        one, two = (wildkin.load(f"{folder}/settled.wildkin", threads=n) for n in (1, 2))
    # Alternating rounds, so that a busy spell on the machine slows both alike.
    rounds = [(creature_ticks_a_second(one), creature_ticks_a_second(two)) for _ in range(ROUNDS)]
    rate = statistics.median(single for single, _ in rounds)
    ratio = statistics.median(double / single for single, double in rounds)
    print(f"{settled.population:,} to {one.population:,} creatures on {side} x {side} tiles.")
    print(f"One thread: {rate / 1e6:.2f} million creature-ticks a second.")
    print(f"Two threads against one: {ratio:.2f}. Same digest: {one.digest() == two.digest()}.")


if __name__ == "__main__":
    main()
