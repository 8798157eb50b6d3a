"""The memory that `wildkin check` estimates, against the peak of a process that runs the world.

python -m benchmarks.footprint

It also gives the peak while a large world's tables grow.
"""

import argparse
import multiprocessing
import sys

import psutil

import wildkin
from benchmarks.speed.memory import watching
from wildkin.scenario.footprint import peak_bytes
from wildkin.scenario.schema import Scenario
from wildkin.world import simulation_of

WORLDS = [("wild", 160), ("wild", 1400), ("wild", 2800), ("living-world", 1400)]
MAX_ERROR = 0.25


def measured(scenario: Scenario, ticks: int) -> int:
    wildkin.World(scenario).step(ticks)
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def growing(scenario: Scenario, ticks: int) -> tuple[int, int]:
    """Return the memory in use, and its peak while the tables grow and so many ticks follow."""
    world = wildkin.World(scenario)
    world.step(ticks)
    with watching() as peak:
        before = peak()
        simulation_of(world).engine.make_room(creatures=world.population)
        world.step(ticks)
        return before, peak()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ticks", type=int, default=20)
    ticks, errors = parser.parse_args().ticks, []
    print("| world | founders | estimate | measured |\n|---|---|---|---|")
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name in dict(WORLDS):  # compiling has a peak of its own
            pool.apply(measured, (wildkin.load_scenario(name), 20))
        for name, side in WORLDS:
            scenario = wildkin.load_scenario(name, {"map.width": side, "map.height": side})
            estimate, peak = peak_bytes(scenario), pool.apply(measured, (scenario, ticks))
            founders = sum(map(scenario.number_of, scenario.kinds.values()))
            print(
                f"| `{name}`, {side:,} tiles a side | {founders:,} "
                f"| {estimate >> 20:,} MiB | {peak >> 20:,} MiB |"
            )
            errors.append(abs(estimate / peak - 1))
        name, side = WORLDS[2]
        scenario = wildkin.load_scenario(name, {"map.width": side, "map.height": side})
        before, peak = pool.apply(growing, (scenario, ticks))
    print(f"\n`{name}`, {side:,} tiles a side, has {before >> 20:,} MiB.", end=" ")
    print(f"It peaks at {peak >> 20:,} MiB as its tables grow.")
    sys.exit(max(errors) > MAX_ERROR)


if __name__ == "__main__":
    main()
