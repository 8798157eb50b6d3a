"""How fast is the engine, against release 1.0 and Mesa? It fails if an aim is missed.

python -m benchmarks.speed [PART...] [--scale 1]

With no part named, it runs those that have aims, which takes several minutes:
wild, mesa, garden, million, threads, origins and compiling.
The others are systems, growth, cores, herd and start.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time
from functools import partial

from benchmarks.speed.cores import cores
from benchmarks.speed.growth import growth
from benchmarks.speed.targets import TARGETS
from benchmarks.speed.timing import TICKS_A_TURN, take_turns, timed
from benchmarks.speed.worlds import USUAL, herded, typical


def systems(scale: float) -> None:
    world = typical(round(scale * USUAL))
    world.step()
    with world.profile() as profile:
        world.step(5 * TICKS_A_TURN)
    print(profile)


def herd(scale: float) -> None:
    sides = (partial(timed, make(round(scale * USUAL)), 20) for make in (typical, herded))
    print(f"All in one herd: {take_turns(*sides, 5).ratio():.2f} times the cost.")


def start(scale: float) -> None:
    def seconds_to_first_tick() -> float:
        command = [sys.executable, "-m", "wildkin", "run", "wild", "--ticks", "1", "--json"]
        began, settings = time.perf_counter(), dict(os.environ)
        settings.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
        subprocess.run(command, env=settings, check=True, capture_output=True)
        return time.perf_counter() - began

    seconds_to_first_tick()
    print(f"Warm start: {statistics.median(seconds_to_first_tick() for _ in range(5)):.2f} s.")


PARTS = {part.__name__: part for part in (*TARGETS, systems, growth, cores, herd, start)}


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument(
        "--scale", type=float, default=1, help="of the sizes, for a trial; the aims are for 1"
    )
    asked, missed = parser.parse_args(arguments), []
    if unknown := [name for name in asked.parts if name not in PARTS]:
        parser.error(f"{unknown[0]} is not a part. They are {', '.join(PARTS)}.")
    if not 0.01 <= asked.scale <= 1:
        parser.error("--scale must be from 0.01 to 1.")
    parts = [PARTS[name] for name in asked.parts] or TARGETS
    if any(part in TARGETS for part in parts):
        print("| measure | result | aim | verdict | ours and theirs |\n" + "|---" * 5 + "|")
    for part in parts:
        for figure in part(asked.scale) or ():
            print(figure, flush=True)
            if not figure.is_met:
                missed.append(f"Not met: {figure.measure}.")
    sys.exit("\n".join(missed) or 0)


if __name__ == "__main__":
    main()
