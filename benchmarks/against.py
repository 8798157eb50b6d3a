"""How fast is a tick, against that of another commit? The two take turns, so drift cancels.

python -m benchmarks.against COMMIT [--rounds 15]
"""

import argparse
import io
import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from contextlib import ExitStack
from pathlib import Path

ROOT = Path(__file__).parents[1]
MAX_RATIO = 1.05
# A scenario, the side of its map, and the ticks in one turn.
WORLDS = (("wild", 64, 1000), ("wild", 160, 400), ("living-world", 160, 200), ("wild", 1200, 50))
# It uses only public names, as it must run on any commit.
RUNNER = """
import json, sys, time, wildkin
scenario, side, ticks = json.loads(sys.argv[1])
world = wildkin.World(scenario, 1001, overrides={"map.width": side, "map.height": side})
world.step(300)
for _ in sys.stdin:
    before, began = world.population, time.perf_counter()
    world.step(ticks)
    seconds, creatures = time.perf_counter() - began, (before + world.population) / 2
    print(json.dumps([seconds / ticks / creatures, creatures]), flush=True)
"""


def source_of(commit: str, folder: Path) -> Path:
    packed = subprocess.check_output(["git", "archive", commit, "src"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        archive.extractall(folder, filter="data")
    return folder / "src"


def ratios(sources: tuple[Path, Path], world: tuple, rounds: int) -> tuple[list[float], float]:
    """Return each round's cost of a creature's tick, now over then, and the mean population."""
    with ExitStack() as stack:
        runners = [
            stack.enter_context(
                subprocess.Popen(
                    [sys.executable, "-c", RUNNER, json.dumps(world)],
                    env=os.environ | {"PYTHONPATH": str(source)},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    encoding="utf-8",
                )
            )
            for source in sources
        ]

        def turn(runner: subprocess.Popen) -> list[float]:
            print(file=runner.stdin, flush=True)
            return json.loads(runner.stdout.readline())

        # The first round is not counted, as the other may still be starting.
        turns = [[turn(runner) for runner in runners] for _ in range(1 + rounds)][1:]
    return [now[0] / then[0] for now, then in turns], statistics.mean(it[0][1] for it in turns)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--rounds", type=int, default=15)
    options, medians = parser.parse_args(), []
    print("| world | creatures | time, now over then | quartiles |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        sources = ROOT / "src", source_of(options.commit, Path(folder))
        for world in WORLDS:
            found, creatures = ratios(sources, world, options.rounds)
            low, median, high = statistics.quantiles(found)
            print(f"| `{world[0]}` | {creatures:,.0f} | {median:.2f} | {low:.2f} to {high:.2f} |")
            medians.append(median)
    sys.exit(0 if max(medians) <= MAX_RATIO else f"A tick takes over {MAX_RATIO} times as long.")


if __name__ == "__main__":
    main()
