"""Does `living-world` keep its three guilds for an hour, and what do its features cost?

python -m benchmarks.living_world guilds [--seeds 30] [--first-seed 2001]
python -m benchmarks.living_world speed
"""

import argparse
import statistics
import sys
from functools import partial

import wildkin
from benchmarks.seeds import parse
from benchmarks.speed.timing import creature_ticks_a_second
from wildkin.lab.workers.processes import in_parallel

GUILDS = ("grazers", "scavengers", "hunters")
MIN_SHARE_OF_SEEDS = 0.8
ROUNDS = 9


def fewest(seed: int) -> dict[str, int]:
    """In any row of history."""
    world = wildkin.World("living-world", seed)
    world.run(minutes=60)
    world.check()
    return {"seed": seed, **world.history().select(GUILDS).min().row(0, named=True)}


def guilds(seeds: range, workers: int | None) -> bool:
    rows = in_parallel(
        [partial(fewest, seed) for seed in seeds], workers, on_done=partial(print, flush=True)
    )
    for guild in GUILDS:
        counts = [row[guild] for row in rows]
        print(f"Fewest {guild}: median {statistics.median(counts):.0f}, worst seed {min(counts)}.")
    kept = sum(all(row[guild] for guild in GUILDS) for row in rows)
    print(f"All three guilds lasted in {kept} of {len(rows)} seeds.")
    return kept >= MIN_SHARE_OF_SEEDS * len(rows)


def speed() -> bool:
    """The wild is given the map on which it settles at about the same population."""
    living = wildkin.World("living-world", seed=1001)
    wild = wildkin.World("wild", seed=1001, overrides={"map.width": 116, "map.height": 116})
    for world in (living, wild):
        world.run(minutes=8)
    # Alternating rounds, so that a busy spell on the machine slows both alike.
    ratio = statistics.median(
        creature_ticks_a_second(living) / creature_ticks_a_second(wild) for _ in range(ROUNDS)
    )
    print(f"With {living.population:,} against {wild.population:,}: {ratio:.2f} of the speed.")
    return ratio >= 1 / 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=["guilds", "speed"])
    options, seeds = parse(parser, count=30, first=2001)
    sys.exit(not (guilds(seeds, options.workers) if options.measure == "guilds" else speed()))


if __name__ == "__main__":
    main()
