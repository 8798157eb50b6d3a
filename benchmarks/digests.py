"""Does a seed give the same world on another platform, processor or back end?

python -m benchmarks.digests record FILE     on one
python -m benchmarks.digests compare FILE    on the other
"""

import argparse
import json
import sys
from pathlib import Path

import wildkin
from benchmarks.course import SEED, meddle
from wildkin import commands as c
from wildkin.scenario.loader import shipped_names
from wildkin.warmup import EVERY_FEATURE

TICKS, MEDDLED_TICKS = 6000, 600
MEDDLED = "every feature, with commands"


def shipped(scenario: str) -> dict[str, str]:
    world = wildkin.World(scenario, SEED)
    digests = {"as made": world.digest()}
    world.step(TICKS)
    return digests | {f"after {TICKS:,} ticks": world.digest()}


def meddled() -> dict[str, str]:
    """What no shipped scenario does by itself."""
    world = wildkin.World("living-world", SEED, overrides=EVERY_FEATURE)
    world.step(MEDDLED_TICKS)
    meddle(world)
    first = world.creatures().row(0, named=True)
    x, y = first["x"], first["y"]
    world.apply(c.RaiseLand(x=x, y=y, radius=7.3, amount=0.2))
    world.apply(c.Block(x=max(0, x - 20), y=max(0, y - 20), width=20, height=20))
    digests = {"as commanded": world.digest()}
    world.step(MEDDLED_TICKS)
    return digests | {f"{MEDDLED_TICKS} ticks later": world.digest()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("verb", choices=["record", "compare"])
    parser.add_argument("file", type=Path)
    parser.add_argument("scenarios", nargs="*", default=[*shipped_names(), MEDDLED])
    options = parser.parse_args()
    digests = {
        f"{scenario}, {stage}": digest
        for scenario in options.scenarios
        for stage, digest in (meddled() if scenario == MEDDLED else shipped(scenario)).items()
    }
    if options.verb == "record":
        options.file.write_text(json.dumps(digests, indent=2), encoding="utf-8")
        return
    recorded = json.loads(options.file.read_text(encoding="utf-8"))
    if changed := [name for name, digest in digests.items() if recorded.get(name) != digest]:
        sys.exit("\n".join(["These differ from the record:", *changed]))
    print(f"All {len(digests)} digests are as recorded.")


if __name__ == "__main__":
    main()
