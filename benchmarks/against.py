"""How fast is a tick, against that of another commit? The two take turns, so drift cancels.

Both run the other commit's scenario files, and then each runs `wild` as it ships it.

python -m benchmarks.against COMMIT [--rounds 15]
"""

import argparse
import re
import statistics
import sys
from pathlib import Path

from benchmarks.speed.commits import against, checkout

SAME_RULES, OWN_RULES = 1.05, 1.25  # the most that each ratio may be
SETTLING_TICKS = 300
# A scenario, the side of its map, and the ticks in one turn.
WORLDS = (("wild", 64, 1000), ("wild", 160, 400), ("living-world", 160, 200), ("wild", 1200, 50))


def scenario_files(source: Path) -> Path:
    """Return a commit's folder of scenarios, having made them extend one another by path."""
    folder = next(source.rglob("wild.toml")).parent
    for file in folder.glob("*.toml"):
        text = re.sub(r'(?m)^(extends = ".*)"', r'\1.toml"', file.read_text(encoding="utf-8"))
        (source / file.name).write_text(text, encoding="utf-8")
    return source


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--rounds", type=int, default=15)
    options, too_slow = parser.parse_args(), []
    print("| world | creatures | a creature's tick, now over then | quartiles | a whole tick |")
    print("|---" * 5 + "|")
    with checkout(options.commit) as then:
        files = scenario_files(then / "src")
        trials = [
            (f"its `{name}`", (str(files / f"{name}.toml"), *size), SAME_RULES)
            for name, *size in WORLDS
        ]
        trials.append(("each one's `wild`", WORLDS[1], OWN_RULES))
        for label, (name, side, ticks), most in trials:
            job = "scenario", name, side, SETTLING_TICKS, ticks
            match = against(then, *job, rounds=options.rounds)
            low, median, high = statistics.quantiles(1 / ratio for ratio in match.ratios())
            tick, creatures = match.ratio("seconds"), match.medians("creatures")[0]
            spread = f"{median:.2f} | {low:.2f} to {high:.2f}"
            print(f"| {label} | {creatures:,.0f} | {spread} | {tick:.2f} |", flush=True)
            # Under other rules there are more creatures or fewer, so the whole tick counts too.
            if median > most or (most == OWN_RULES and tick > most):
                too_slow.append(f"{label} takes over {most} times as long.")
    sys.exit("\n".join(too_slow) or 0)


if __name__ == "__main__":
    main()
