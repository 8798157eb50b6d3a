"""How fast is a tick, against that of another commit? The two take turns, so drift cancels.

Both run the other commit's scenario files, and then each runs `wild` as it ships it.

python -m benchmarks.against COMMIT [--rounds 15]
"""

import argparse
import io
import json
import os
import re
import statistics
import subprocess
import sys
import tarfile
import tempfile
from contextlib import ExitStack
from pathlib import Path

ROOT = Path(__file__).parents[1]
SAME_RULES, OWN_RULES = 1.05, 1.25  # the most that each ratio may be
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


def scenario_files(source: Path) -> Path:
    """Return a commit's folder of scenarios, having made them extend one another by path."""
    folder = next(source.rglob("wild.toml")).parent
    for file in folder.glob("*.toml"):
        text = re.sub(r'(?m)^(extends = ".*)"', r'\1.toml"', file.read_text(encoding="utf-8"))
        (source / file.name).write_text(text, encoding="utf-8")
    return source


def ratios(sources: tuple[Path, Path], world: tuple, rounds: int) -> tuple[list[float], ...]:
    """Return, by round, the ratios for a creature's tick and a whole one, and the population."""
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
    each = [now[0] / then[0] for now, then in turns]
    whole = [now[0] * now[1] / (then[0] * then[1]) for now, then in turns]
    return each, whole, [now[1] for now, _ in turns]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--rounds", type=int, default=15)
    options, too_slow = parser.parse_args(), []
    print("| world | creatures | a creature's tick, now over then | quartiles | a whole tick |")
    print("|---" * 5 + "|")
    with tempfile.TemporaryDirectory() as folder:
        sources = ROOT / "src", source_of(options.commit, Path(folder))
        files = scenario_files(sources[1])
        trials = [
            (f"its `{name}`", (str(files / f"{name}.toml"), *size), SAME_RULES)
            for name, *size in WORLDS
        ]
        for label, world, most in (*trials, ("each one's `wild`", WORLDS[1], OWN_RULES)):
            each, whole, sizes = ratios(sources, world, options.rounds)
            (low, median, high), tick = statistics.quantiles(each), statistics.median(whole)
            spread = f"{median:.2f} | {low:.2f} to {high:.2f}"
            print(f"| {label} | {statistics.mean(sizes):,.0f} | {spread} | {tick:.2f} |")
            # Under other rules there are more creatures or fewer, so the whole tick counts too.
            if median > most or (most == OWN_RULES and tick > most):
                too_slow.append(f"{label} takes over {most} times as long.")
    sys.exit("\n".join(too_slow) or 0)


if __name__ == "__main__":
    main()
