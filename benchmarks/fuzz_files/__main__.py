"""Does any spoilt save or pack get past its loader and then fail?

NUMBA_BOUNDSCHECK=1 python -m benchmarks.fuzz_files [--seconds S] [--cases N] [--seed N]
"""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.fuzz_files import mutations, trials
from tests.formats.fixtures import EVERYTHING, FAUNA, GAME, SAVES

Case = tuple[Callable[[Path], Any], mutations.Spoilt]
_WORLDS = {EVERYTHING: trials.open_with_systems, "garden": trials.open_world}


def _fixture(name: str) -> bytes:
    return (SAVES / f"{name}.wildkin").read_bytes()


def at_random(seed: int) -> Iterator[Case]:
    random, saves = Random(seed), _WORLDS | {"wild": trials.open_world, GAME: trials.open_game}
    starts = [(opener, mutations.of_save, _fixture(name)) for name, opener in saves.items()]
    starts.append((trials.open_pack, mutations.of_pack, (FAUNA / "pack.json").read_bytes()))
    for opener, spoil, content in cycle(starts):
        yield opener, spoil(content, random)


def every_field() -> Iterator[Case]:
    for name, opener in _WORLDS.items():
        yield from ((opener, spoilt) for spoilt in mutations.every_field(_fixture(name)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=120, help="Of the processor.")
    parser.add_argument("--cases", type=int, help="Stop after this many.")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--every-field", action="store_true", help="In turn, and not at random.")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        found = trials.Trials(Path(folder))
        found.run(trials.open_with_systems, (_fixture(EVERYTHING), "nothing"))  # it compiles
        deadline = time.process_time() + options.seconds
        cases = every_field() if options.every_field else at_random(options.seed)
        for case in islice(cases, options.cases):
            if time.process_time() > deadline:
                print("Time is up.")
                break
            found.run(*case)
    print(", ".join(f"{count:,} {outcome}" for outcome, count in found.outcomes.most_common()))
    for sort, cause in found.faults.items():
        print(f"{sort}\n    {cause}")
    sys.exit(bool(found.faults))


if __name__ == "__main__":
    main()
