"""Does an epidemic end where the SIR model says, and does resistance evolve only if it pays?

python -m benchmarks.infection [--seeds 8] [--minutes 20] [--epidemics 50]
"""

import argparse
import math
import statistics
import sys
import tempfile
from collections import Counter
from functools import cache

from scipy.optimize import brentq
from scipy.stats import sem, t

import wildkin
from benchmarks import seeds

CROWD, FIRST_CASES, DURATION = 400, 0.02, 4
REPRODUCTION_NUMBERS = (0.5, 1.5, 2, 3, 5)
MAX_ERRORS = 3  # standard errors between the mean final size and the model's


def well_mixed(seed: int, r0: float, resistance: float = 0, tick: float = 0.1) -> wildkin.World:
    """A crowd in which all are in reach of all, and none is born, dies or loses its immunity."""
    infection = {
        "enabled": True,
        "first_cases": FIRST_CASES,
        "range": 64,
        "transmission": r0 / DURATION / CROWD,
        "duration": DURATION,
        "immunity": 1_000_000,
        "cost": 0,
        "resistance": resistance,
        "resistance_cost": 0,
    }
    overrides = {
        "map": {"width": 32, "height": 32},
        "time.tick": tick,
        "kinds": {"hunter": False, "scavenger": False},
        "kinds.grazer": {"per_1000_tiles": 0, "count": CROWD, "relative_age": [0, 0]},
        "body": {"starves": False, "life_span": 10_000},
        "needs.thirst.decay": 0,
        "actions.mate": False,
        "infection": infection,
    }
    return wildkin.World("wild", seed, overrides=overrides)


def final_size(world: wildkin.World) -> tuple[float, float]:
    """Return the shares that were sick at the start, and that had been by the end."""

    def share(status: str) -> float:
        return (world.creatures()["infection"] == status).sum() / CROWD

    first = share("sick")
    while share("sick"):
        world.run(minutes=DURATION / 60)
    if world.population != CROWD:
        raise ValueError("The crowd was to stay as it was.")
    return first, share("immune")


def sir_final_size(first: float, r0: float) -> float:
    """Solve Kermack and McKendrick's equation, 1 - z = (1 - first) exp(-r0 z)."""
    return brentq(lambda z: 1 - z - (1 - first) * math.exp(-r0 * z), 1e-9, 1) if first else 0.0


@cache
def exact_final_size(first: float, r0: float) -> tuple[float, float]:
    """The mean and variance of the stochastic SIR model, in which an outbreak may fizzle out.

    Each event is an infection or a recovery, so the chances of each state follow from the last.
    """
    cases = round(first * CROWD)
    chances, mean, square = Counter({cases: 1.0}), 0.0, 0.0  # chances go by the number sick
    for susceptible in range(CROWD - cases, -1, -1):
        infects = r0 * susceptible / (r0 * susceptible + CROWD)
        later: Counter[int] = Counter()
        for sick in range(CROWD - susceptible, 0, -1):
            later[sick + 1] += chances[sick] * infects
            chances[sick - 1] += chances[sick] * (1 - infects)
        mean += chances[0] * (1 - susceptible / CROWD)
        square += chances[0] * (1 - susceptible / CROWD) ** 2
        chances = later
    return mean, square - mean**2


def with_interval(values: list[float]) -> str:
    error = t.ppf(0.975, len(values) - 1) * sem(values)
    return f"{statistics.mean(values):.3f} ± {error:.3f}"


def compare_with_sir(numbers: range) -> bool:
    print("| R0 | final size | stochastic SIR | standard errors apart | deterministic SIR |")
    print("|---" * 5 + "|")
    gaps = []
    for r0 in REPRODUCTION_NUMBERS:
        runs = [final_size(well_mixed(seed, r0)) for seed in numbers]
        sizes = [size for _, size in runs]
        means, variances = zip(*(exact_final_size(first, r0) for first, _ in runs), strict=True)
        exact = statistics.mean(means)
        endless = statistics.mean(sir_final_size(first, r0) for first, _ in runs)
        # The model's own error, as a sample that has none of the rare fizzles understates it.
        gaps.append(abs(statistics.mean(sizes) - exact) / (math.sqrt(sum(variances)) / len(runs)))
        print(f"| {r0} | {with_interval(sizes)} | {exact:.3f} | {gaps[-1]:.1f} | {endless:.3f} |")
    return max(gaps) <= MAX_ERRORS


def compare_with_control(numbers: range, minutes: float, workers: int | None) -> None:
    """The control pays the same for resistance, but the sickness can't spread."""
    rate = wildkin.load_scenario("outbreak").infection.transmission
    with tempfile.TemporaryDirectory() as folder:
        runs = wildkin.sweep(
            "outbreak",
            {"infection.transmission": [rate, 0]},
            out=folder,
            replicates=len(numbers),
            seed=numbers.start,
            minutes=minutes,
            workers=workers,
        ).runs
    print("\n| transmission | grazers' resistance at the end | grazers |\n|---|---|---|")
    for (transmission,), arm in runs.group_by("infection.transmission", maintain_order=True):
        resistance = with_interval(arm["grazer_gene_resistance"].to_list())
        print(f"| {transmission} | {resistance} | {arm['grazers'].mean():.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20, help="of outbreak")
    parser.add_argument("--epidemics", type=int, default=50, help="for each R0")
    options, numbers = seeds.parse(parser, 8)
    agrees = compare_with_sir(range(numbers.start, numbers.start + options.epidemics))
    compare_with_control(numbers, options.minutes, options.workers)
    sys.exit(0 if agrees else f"A final size is over {MAX_ERRORS} standard errors from SIR's.")


if __name__ == "__main__":
    main()
