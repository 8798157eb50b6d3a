"""Does a change to the code leave every shipped scenario on its course?

python -m benchmarks.course record FOLDER     before the change
python -m benchmarks.course compare FOLDER    after it
"""

import argparse
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import polars as pl

import wildkin
from wildkin import commands as c
from wildkin.scenario.loader import shipped_names

TABLES = (
    *("creatures", "food", "objects", "species", "history", "births", "deaths", "events"),
    *("memories", "emotions", "calls", "scent", "mushrooms", "actors"),
)
SEED, TICKS, EXPLAINED = 7, 600, 25


def meddle(world: wildkin.World) -> None:
    """As a player and a host would, so that their rules are on the record too."""
    first, second, third, fourth = islice(cycle(world.creatures().iter_rows(named=True)), 4)
    here, food = {"x": first["x"], "y": first["y"]}, next(iter(world.scenario.foods))
    for command in (
        c.PlaceActor(name="player", role="threat", **here),
        c.Hurt(id=first["id"], amount=0.4, by="player"),
        c.TakeControl(id=second["id"]),
        c.Steer(id=second["id"], **here),
        c.PickUp(id=third["id"]),
        c.Drop(id=third["id"], x=fourth["x"], y=fourth["y"]),
        c.PlaceFood(food=food, to=fourth["id"], x=fourth["x"], y=fourth["y"]),
        c.Configure(overrides={"mind.respite": 7}),
    ):
        with suppress(wildkin.WildkinError):  # a challenge may forbid it
            world.apply(command)


def tables(scenario: str) -> Iterator[tuple[str, pl.DataFrame]]:
    world = wildkin.World(scenario, SEED)
    for stage, ticks in (("alone", TICKS), ("meddled", 5), ("after", TICKS // 4)):
        world.step(ticks)
        for name in TABLES:
            yield f"{stage}-{name}", getattr(world, name)()
        texts = [str(world.explain(id)) for id in world.creatures()["id"][:EXPLAINED]]
        yield f"{stage}-explanations", pl.DataFrame({"text": texts})
        if stage == "alone":
            meddle(world)


def differences(recorded: pl.DataFrame, now: pl.DataFrame) -> list[str]:
    """The columns that are gone or changed. A new one is no difference."""
    return [it.name for it in recorded if it.name not in now or not it.equals(now[it.name])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("verb", choices=["record", "compare"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("scenarios", nargs="*", default=shipped_names())
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    changed = []
    for scenario in options.scenarios:
        for name, table in tables(scenario):
            file = options.folder / f"{scenario}-{name}.parquet"
            if options.verb == "record":
                table.write_parquet(file)
            elif columns := differences(pl.read_parquet(file), table):
                changed.append(f"{scenario}, {name}: {', '.join(columns[:5])}")
    sys.exit("\n".join(["These differ from the record:", *changed]) if changed else 0)


if __name__ == "__main__":
    main()
