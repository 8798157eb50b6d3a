"""Does every message get a reply or one clear error, and leave the world sound?

python -m benchmarks.fuzz_protocol [--minutes 5] [--seed 0]

Each round starts `play` or `serve` on loopback, in this process, with a small world.
"""

import argparse
import itertools
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from pathlib import Path

from tests.server.fuzzing import SERVERS, fuzz
from wildkin.server.protocol.calls import REQUESTS

MESSAGES = 500  # in a round


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--seed", type=int, default=0, help="of the first round")
    options = parser.parse_args()
    warnings.simplefilter("error", RuntimeWarning)  # such as NumPy's, of an overflow
    end, outcomes, faults = time.monotonic() + 60 * options.minutes, Counter[str](), 0
    for seed in itertools.takewhile(
        lambda _: time.monotonic() < end, itertools.count(options.seed)
    ):
        for server in SERVERS:
            with tempfile.TemporaryDirectory() as folder:
                try:
                    outcomes += fuzz(server, seed, MESSAGES, Path(folder))
                except Exception:
                    faults += 1
                    traceback.print_exc()
    print(f"{outcomes.total():,} messages: {outcomes['refused']:,} refused, {faults} faults.")
    print(f"Never answered: {', '.join(sorted(REQUESTS.keys() - outcomes.keys())) or 'none'}.")
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()
