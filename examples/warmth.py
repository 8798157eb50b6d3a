"""A new need and profile at work: warmth.toml, with campfires and without."""

from pathlib import Path

import polars as pl

import wildkin

SCENARIO = Path(__file__).with_suffix(".toml")

world = wildkin.World(SCENARIO, seed=1)
world.run(minutes=1)
seekers = world.creatures().filter(action="warm_up")
print(world.explain(seekers["id"][0]), end="\n\n")
world.run(minutes=2)

fireless = wildkin.World(SCENARIO, seed=1, overrides={"objects.campfire.per_1000_tiles": 0})
fireless.run(minutes=3)

for name, each in {"With fires": world, "Without": fireless}.items():
    frozen = each.deaths().filter(pl.col("cause") == "cold")
    print(f"{name}: {each.population} alive, {len(frozen)} died of cold")
