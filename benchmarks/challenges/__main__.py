"""Can each challenge be won by play, and not by idling?

python -m benchmarks.challenges [NAME] [--seeds 12] [--first-seed 1001]
"""

import argparse
import sys
from functools import partial
from statistics import median

from benchmarks.challenges.play import idle, play
from benchmarks.challenges.scripts import SCRIPTS
from benchmarks.seeds import parse
from wildkin.lab.workers.processes import in_parallel

MIN_SCRIPT_WINS = 0.75  # as a share of the seeds; idling may win on none


def measure(name: str, seeds: range, workers: int | None) -> bool:
    jobs = [partial(play, name, script, seed) for script in (SCRIPTS[name], idle) for seed in seeds]
    verdicts = in_parallel(jobs, workers)
    scripted, idled = (
        [(verdict.decided or 0) / 60 for verdict in half if verdict.outcome == "won"]
        for half in (verdicts[: len(seeds)], verdicts[len(seeds) :])
    )
    took = f"{median(scripted):.1f} ({max(scripted):.1f})" if scripted else ""
    wins = " | ".join(f"{len(won)} of {len(seeds)}" for won in (scripted, idled))
    print(f"| `{name}` | {wins} | {took} |", flush=True)
    return len(scripted) >= MIN_SCRIPT_WINS * len(seeds) and not idled


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", nargs="?", choices=SCRIPTS, help="by default, all")
    options, seeds = parse(parser, count=12)
    print("| challenge | script wins | idling wins | minutes to win: median (most) |")
    print("|---|---|---|---|")
    names = [options.name] if options.name else SCRIPTS
    passed = [measure(name, seeds, options.workers) for name in names]
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
