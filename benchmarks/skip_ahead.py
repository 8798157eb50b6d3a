"""How long does a player of a new `origins` wait for a second species, and for a killer?

python -m benchmarks.skip_ahead [--seeds 10] [--first-seed 1001]

A client presses Skip ahead whenever it stops, and meanwhile asks for what the page asks for.
Times are real, from asking for the world. Seeds run one at a time, so leave the machine idle.
"""

import argparse
import math
import sys
import tempfile
import time
from pathlib import Path

from tests.hosting import Client, client_of, played
from wildkin.experiments import FIRST_UNTUNED_SEED

TARGETS = {"second species": 90, "killer": 300}  # real seconds
SHARE_OF_SEEDS = 0.8
POLL_SECONDS = 0.2
POLLS_A_TREE = 3
VIEW = [25, 32, 69, 62]  # what a page opens on, with its margin
LEAST_MEMBERS = 20  # or it doesn't count, as in the reproduction `radiation`


def waits(client: Client, seed: int) -> dict[str, tuple[float, float]]:
    """Return the real seconds and the world's minutes until each, if it came within 5 minutes."""
    began, found = time.perf_counter(), {}
    client.ask("start", scenario="origins", seed=seed)
    while len(found) < len(TARGETS) and time.perf_counter() - began < max(TARGETS.values()):
        for _ in range(POLLS_A_TREE):
            status = client.ask("status")
            if not status["skip"] or status["skip"]["is_over"]:
                client.ask("skip")
            client.ask("frame", area=VIEW)
            time.sleep(POLL_SECONDS)
        living = [it for it in client.ask("tree")["species"] if it["population"] >= LEAST_MEMBERS]
        seen = {"second species": len(living) > 1, "killer": any(it["is_killer"] for it in living)}
        for what in (what for what, is_seen in seen.items() if is_seen):
            found.setdefault(what, (time.perf_counter() - began, status["time"] / 60))
    client.ask("speed", speed=0)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--first-seed", type=int, default=FIRST_UNTUNED_SEED)
    options = parser.parse_args()
    print(f"| seed | {' | '.join(f'{what} (target {it} s)' for what, it in TARGETS.items())} |")
    print("|---|---|---|")
    met = 0
    with (
        tempfile.TemporaryDirectory() as folder,
        played(Path(folder)) as (_, address),
        client_of(address) as client,
    ):
        for seed in range(options.first_seed, options.first_seed + options.seeds):
            found = waits(client, seed)
            met += all(found.get(what, (math.inf,))[0] <= it for what, it in TARGETS.items())
            cells = {
                what: f"{real:.0f} s, at minute {at:.0f}" for what, (real, at) in found.items()
            }
            row = " | ".join(cells.get(what, "none") for what in TARGETS)
            print(f"| {seed} | {row} |", flush=True)
    print(f"\n{met} of {options.seeds} seeds met both targets.")
    sys.exit(met < SHARE_OF_SEEDS * options.seeds)


if __name__ == "__main__":
    main()
