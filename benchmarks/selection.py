"""Do hunters make grazers evolve? Each seed runs the paper's wild with them, and without.

python -m benchmarks.selection [--seeds 12] [--first-seed 2001] [--minutes 30]
"""

import argparse
import sys
from functools import partial

import numpy as np
from scipy import stats

import wildkin
from benchmarks.seeds import parse
from wildkin.lab.workers.processes import in_parallel

DEFENCES = ("flee_range", "speed")
NEUTRAL = "red"  # it does nothing there, so it shows what drift alone gives


def measure(seed: int, minutes: float) -> dict[str, tuple[float, float, float]]:
    """The grazers' mean of each gene: in the founders, with hunters, and without."""
    histories = []
    for overrides in ({}, {"kinds.hunter": False}):
        world = wildkin.World("coevolution-paper", seed=seed, overrides=overrides)
        world.run(minutes=minutes)
        histories.append(world.history())
    hunted, control = histories
    columns = {gene: f"grazer_gene_{gene}" for gene in (*DEFENCES, NEUTRAL)}
    return {gene: (hunted[c][0], hunted[c][-1], control[c][-1]) for gene, c in columns.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=30)
    options, seeds = parse(parser, count=12, first=2001)
    runs = in_parallel([partial(measure, seed, options.minutes) for seed in seeds], options.workers)
    risen = []
    for gene in (*DEFENCES, NEUTRAL):
        founders, hunted, control = np.array([run[gene] for run in runs]).T
        low, high = stats.ttest_rel(hunted, control).confidence_interval()
        print(
            f"{gene:11} founders {founders.mean():.2f}, with hunters {hunted.mean():.2f}, "
            f"without {control.mean():.2f}; difference {(hunted - control).mean():+.2f} "
            f"(95%: {low:+.2f} to {high:+.2f}), higher in {sum(hunted > control)} of {len(runs)}"
        )
        risen.append(gene in DEFENCES and low > 0)
    sys.exit(not any(risen))


if __name__ == "__main__":
    main()
