"""Does the lesson's graph show its effect to every pupil?

python -m benchmarks.lesson [--seeds 20] [--first-seed 2001] [--clicks 2]
"""

import argparse
import sys
from functools import partial

import numpy as np

import wildkin
from benchmarks.seeds import parse
from wildkin.commands import Spawn
from wildkin.lab.workers.processes import in_parallel

LOOKING_MINUTES = 2  # before the fork
MINUTES = (0, 5, 10, 15, 20)  # after it, at which the class reads the graph
HUNTERS_A_CLICK = 10
PLAIN = 0.15  # a gap between the lines that can't be missed, on a gene that runs from 0 to 1


def follow(seed: int, clicks: int) -> list[list[float]]:
    """The grazers' mean paleness at each reading, with hunters and in the twin; NaN if extinct."""
    world = wildkin.World("lesson", seed)
    world.run(minutes=LOOKING_MINUTES)
    twin = world.fork()
    for x, y in world.creatures().select("x", "y").head(clicks).rows():  # beside any grazer
        world.apply(Spawn(kind="hunter", x=x, y=y, count=HUNTERS_A_CLICK))
    lines = []
    for each in (world, twin):
        each.run(minutes=MINUTES[-1])
        means = dict(each.history().select("time", "grazer_gene_paleness").fill_null(np.nan).rows())
        lines.append([means[60 * (LOOKING_MINUTES + minute)] for minute in MINUTES])
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clicks", type=int, default=2, help="of the Release tool")
    options, seeds = parse(parser, count=20, first=2001)
    runs = in_parallel([partial(follow, seed, options.clicks) for seed in seeds], options.workers)
    print(f"| minutes after release | with hunters | twin | seeds with a gap of {PLAIN} or more |")
    print("|---|---|---|---|")
    for minute, (hunted, twin) in zip(MINUTES, np.transpose(runs), strict=True):
        plain = np.count_nonzero(twin - hunted >= PLAIN)
        spans = (f"{np.median(m):.2f} ({m.min():.2f} to {m.max():.2f})" for m in (hunted, twin))
        print(f"| {minute} | {' | '.join(spans)} | {plain} of {len(seeds)} |")
    sys.exit(bool(plain < 0.9 * len(seeds)))


if __name__ == "__main__":
    main()
