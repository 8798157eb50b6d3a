"""How fast does a diploid world with 100 loci run, against a haploid one?

python -m benchmarks.genetics

The worlds take turns in one process, and are timed by the processor. Their populations differ, so
speed is in creature-ticks a second.
"""

import statistics
import time

import wildkin

DIPLOID = {
    "genetics.ploidy": 2,
    "loci.stature": {"count": 100, "chromosome": 1, "mutation_rate": 0.0001},
    "genes.size": {"loci": ["stature"], "deviation": 0.09, "heritability": 0.5},
}
SIDES = (64, 200, 632)  # tiles; each map holds ten times the founders of the last
SETTLING, TURN, TURNS = 600, 100, 15  # ticks, ticks, and how many


def speed(world: wildkin.World) -> float:
    before, start = world.population, time.process_time()
    world.step(TURN)
    return TURN * (before + world.population) / 2 / (time.process_time() - start)


def main() -> None:
    for side in SIDES:
        land = {"map.width": side, "map.height": side}
        worlds = [wildkin.World("wild", 1, overrides=land | it) for it in ({}, DIPLOID)]
        for world in worlds:
            world.step(SETTLING)
        ratios = [1 / speed(worlds[0]) * speed(worlds[1]) for _ in range(TURNS)]
        low, middle, high = statistics.quantiles(ratios)
        print(
            f"{worlds[0].population:7,} haploids and {worlds[1].population:7,} diploids: "
            f"{middle:.2f} times as fast (quartiles {low:.2f} to {high:.2f})"
        )


if __name__ == "__main__":
    main()
