"""Does a native library take Python's course, on a platform where Python's engine isn't compiled?

python -m benchmarks.replay record FOLDER             in Python, for 6,000 ticks with commands
python -m benchmarks.replay compare FOLDER LIBRARY    in a shared library, as under Wine
"""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import wildkin
from tests.native.baking import baked
from tests.native.hosts import Hosted, Shared
from wildkin import commands as c

LAPS, TICKS = 6, 1000
SCENARIOS = {
    "woodland": "woodland",
    "menagerie": Path(__file__).parents[1] / "tests/menagerie.toml",
}


def commands_for(world: wildkin.World) -> Iterator[Any]:
    one, other = world.creatures().rows(named=True)[-2:]
    place = {"x": one["x"], "y": one["y"]}
    yield c.PlaceActor(name="Zoë", **place)
    yield c.Feed(id=one["id"], energy=5)
    yield c.Hurt(id=one["id"], amount=0.3, by="Zoë")
    yield c.MakeNoise(radius=9, **place)
    yield c.PlaceFood(food="carcass", **place)
    yield c.Remove(id=other["id"])
    has_room = world.population < world.scenario.limits.population // 2
    yield c.Spawn(kind=one["kind"], count=30 if has_room else 1, **place)
    yield c.Block(x=world.tick // TICKS, y=3, width=1, height=2)
    yield c.SetAbundance(level=1 + world.tick / 10_000)


def record(folder: Path) -> None:
    for name, scenario in SCENARIOS.items():
        world, laps = wildkin.World(scenario, 1), []
        (folder / f"{name}.baked").write_bytes(baked(world))
        for _ in range(LAPS):
            for command in (given := [*commands_for(world)]):
                world.apply(command)
            world.step(TICKS)
            documents = [it.model_dump(mode="json", exclude_none=True) for it in given]
            laps.append((documents, world.digest()))
        (folder / f"{name}.json").write_text(json.dumps(laps), "utf-8")


def compare(folder: Path, path: Path) -> None:
    library = Shared(path.absolute())
    for name in SCENARIOS:
        world = Hosted(library, (folder / f"{name}.baked").read_bytes())
        for documents, digest in json.loads((folder / f"{name}.json").read_text("utf-8")):
            for it in documents:
                world.apply(c.COMMANDS[it["command"]].model_validate(it))
            world.step(TICKS)
            world = Hosted(library, world.save())
            if world.digest() != digest:
                sys.exit(f"{name} has left Python's course by tick {world.tick():,}.")
        print(f"{name} has Python's digest at tick {world.tick():,} on {sys.platform}: {digest}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    modes = parser.add_subparsers(dest="mode", required=True)
    modes.add_parser("record").add_argument("folder", type=Path)
    comparing = modes.add_parser("compare")
    for name in ("folder", "library"):
        comparing.add_argument(name, type=Path)
    asked = parser.parse_args()
    record(asked.folder) if asked.mode == "record" else compare(asked.folder, asked.library)


if __name__ == "__main__":
    main()
