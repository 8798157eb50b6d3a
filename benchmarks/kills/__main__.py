"""Does the last good file always open, when a process is killed in the middle of writing?

python -m benchmarks.kills [--saves 90] [--autosaves 80] [--sweeps 30] [--runs 30] [--seed 1001]
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.kills.killing import kill_inside_writes
from benchmarks.kills.subjects import Autosaves, Runs, Saves, Sweeps

SUBJECTS = {
    "saves": (Saves, 90),
    "autosaves": (Autosaves, 80),
    "sweeps": (Sweeps, 30),
    "runs": (Runs, 30),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name, (_, usual) in SUBJECTS.items():
        parser.add_argument(f"--{name}", type=int, default=usual, help="kills inside writes")
    parser.add_argument("--seed", type=int, default=1001)
    options, drafts_left = parser.parse_args(), 0
    for name, (subject, _) in SUBJECTS.items():
        if wanted := getattr(options, name):
            with TemporaryDirectory() as folder:
                toll = kill_inside_writes(subject(Path(folder)), wanted, options.seed)
            drafts_left += toll.drafts_left
            print(
                f"{name}: {toll.kills} kills, {toll.inside_writes} of them inside a write. Every "
                f"file opened after each, and {toll.outcome}. Old drafts left: {toll.drafts_left}.",
                flush=True,
            )
    print("FAIL" if drafts_left else "pass")
    sys.exit(bool(drafts_left))


if __name__ == "__main__":
    main()
