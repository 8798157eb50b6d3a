"""What does telling species apart cost, against a tick, as the population grows?

python -m benchmarks.species_cost
"""

import statistics
import time

import wildkin
from wildkin.sim.heredity import species
from wildkin.world import simulation_of

SIDES = (200, 632, 2000)  # tiles; each map holds ten times the founders of the last
PASSES = 3


def measure(side: int) -> tuple[int, float, float, float]:
    """The population, and seconds for: a usual tick, a whole pass, and its longest tick's part."""
    world = wildkin.World("wild", seed=1, overrides={"map.width": side, "map.height": side})
    ticks = world.scenario.ticks(world.scenario.species.interval)
    steps, passes = [], []
    for _ in range(PASSES):
        looks = []
        for _ in range(ticks):
            start = time.perf_counter()
            simulation_of(world).engine.run(species.review)  # as the coming tick will
            looked = time.perf_counter()
            world.step()
            looks.append(looked - start)
            steps.append(time.perf_counter() - looked)
        passes.append(looks)
    whole, longest = (statistics.median(map(total, passes)) for total in (sum, max))
    return world.population, statistics.median(steps), whole, longest


def main() -> None:
    for side in SIDES:
        population, tick, whole, longest = measure(side)
        print(
            f"{population:9,} creatures: a pass takes {whole * 1e3:6.2f} ms; "
            f"its longest part {longest * 1e3:6.2f} ms, or {longest / tick:.2f} of a tick"
        )


if __name__ == "__main__":
    main()
