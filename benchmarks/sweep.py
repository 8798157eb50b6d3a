"""Do two workers make a sweep 1.7 times as fast, and does its coordinator's memory stay flat?

python -m benchmarks.sweep [speed | memory]
"""

import argparse
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event, Thread

import numpy as np
import psutil

import wildkin

VARY = {"genetics.mutation_rate": [0.05, 0.2]}
MIN_GAIN = 1.7
MAX_GROWTH = 1.1  # from the second tenth of the runs to the last
SHORT_RUNS = 1000


def runs_a_minute(workers: int, replicates: int, minutes: float) -> float:
    """The whole sweep is timed, with its start and its report."""
    with TemporaryDirectory() as out:
        began = time.perf_counter()
        runs = wildkin.sweep(
            "wild", VARY, replicates=replicates, minutes=minutes, workers=workers, out=out
        ).runs
        assert runs["error"].is_null().all()
        return 60 * len(runs) / (time.perf_counter() - began)


def speed(replicates: int, minutes: float) -> bool:
    runs_a_minute(1, 1, 0.1)  # so that neither pays for imports
    one, two = (runs_a_minute(workers, replicates, minutes) for workers in (1, 2))
    print(f"Runs a minute: {one:.1f} on one worker, {two:.1f} on two: {two / one:.2f} times")
    return two / one >= MIN_GAIN


def memory() -> bool:
    samples, done = [], Event()
    with TemporaryDirectory() as out:

        def watch() -> None:
            while not done.wait(0.2):
                finished = sum(1 for _ in Path(out).glob("history/*.parquet"))
                samples.append((finished, psutil.Process().memory_info().rss / 2**20))

        Thread(target=watch, daemon=True).start()
        small = {"map.width": 24, "map.height": 24}
        runs = wildkin.sweep(
            "wild", VARY, overrides=small, replicates=SHORT_RUNS // 2, minutes=0.1, out=out
        ).runs
        done.set()
    assert runs["error"].is_null().all()
    finished, mebibytes = np.array(samples).T
    tenths = 10 * finished // SHORT_RUNS
    early, late, report = (mebibytes[tenths == tenth].max() for tenth in (1, 9, 10))
    print(
        f"The coordinator's peak: {early:.0f} MiB in the second tenth of the runs, {late:.0f} in "
        f"the last ({late / early:.2f} times), and {report:.0f} while drawing the report"
    )
    return bool(late / early <= MAX_GROWTH)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", choices=("speed", "memory"))
    parser.add_argument("--replicates", type=int, default=10)
    parser.add_argument("--minutes", type=float, default=10)
    options = parser.parse_args()
    met = []
    if options.only != "speed":  # first, so that no earlier sweep has left it room to grow into
        met.append(memory())
    if options.only != "memory":
        met.append(speed(options.replicates, options.minutes))
    raise SystemExit(0 if all(met) else "A target was missed.")


if __name__ == "__main__":
    main()
