"""The options that every benchmark over many seeds takes."""

import argparse

from wildkin.experiments import FIRST_UNTUNED_SEED


def parse(
    parser: argparse.ArgumentParser, count: int, first: int = FIRST_UNTUNED_SEED
) -> tuple[argparse.Namespace, range]:
    """Add `--seeds`, `--first-seed` and `--workers`, and return all the options and the seeds."""
    tuning = f"those below {FIRST_UNTUNED_SEED} were for tuning"
    parser.add_argument("--seeds", type=int, default=count)
    parser.add_argument("--first-seed", type=int, default=first, help=tuning)
    parser.add_argument("--workers", type=int, help="by default, one a core")
    options = parser.parse_args()
    if options.seeds < 1:
        parser.error("--seeds must be 1 or more")
    return options, range(options.first_seed, options.first_seed + options.seeds)
