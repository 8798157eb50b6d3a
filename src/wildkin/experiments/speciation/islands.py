"""The two islands: which is which, what each offers, and the changes that the arms make."""

from typing import Any, NamedTuple

import numpy as np
import polars as pl
from matplotlib.colors import to_rgb

from wildkin.commands import PaintTerrain
from wildkin.runtime.tables import Array
from wildkin.scenario.loader import load_scenario
from wildkin.scenario.schema import Scenario
from wildkin.world import World

WEST, EAST = 0, 1
GROUNDS = (("forest", "bramble"), ("sand", "dune"))  # of each island, the main one first
PLANTS = (("apple_tree", "berry_bush"), ("melon_vine", "dune_grass"))
FOODS = ("apple", "berry", "melon", "grain")
COAT = ["gene_red", "gene_green", "gene_blue"]
TASTES = [f"gene_taste_{food}" for food in FOODS]


class Habitat(NamedTuple):
    colour: Array  # of its main ground, in the order of COAT
    foods: Array  # each one's share of what grows there, in the order of TASTES


def habitat(scenario: Scenario, island: int) -> Habitat:
    grown = np.zeros(len(FOODS))
    for plant in (scenario.spawners[name] for name in PLANTS[island]):
        energy = scenario.number_of(plant) * scenario.foods[plant.food].energy
        grown[FOODS.index(plant.food)] += energy / plant.interval
    colour = to_rgb(scenario.terrain[GROUNDS[island][0]].colour)
    return Habitat(np.array(colour), grown / grown.sum())


def of_kind(world: World, kind: str) -> pl.DataFrame:
    """Its living creatures, with the `island` that each is on."""
    island = (pl.col("x") >= world.scenario.map.width / 2).cast(pl.Int64)
    return world.creatures().filter(kind=kind).with_columns(island=island)


def uniform_habitat() -> dict[str, Any]:
    """Overrides that give the east the west's colours and foods, and move nothing."""
    rules = load_scenario("islands")
    grounds, plants = zip(*GROUNDS, strict=True), zip(*PLANTS, strict=True)
    colours = {f"terrain.{east}.colour": rules.terrain[west].colour for west, east in grounds}
    return colours | {f"spawners.{east}.food": rules.spawners[west].food for west, east in plants}


def build_bridge(world: World) -> None:
    """Fill the strait along the middle half of the map, each side with its own ground."""
    width, height = world.scenario.map.width, world.scenario.map.height
    reach = width // 8
    for island, x in ((WEST, width // 2 - reach), (EAST, width // 2)):
        ground = GROUNDS[island][0]
        world.apply(
            PaintTerrain(terrain=ground, x=x, y=height // 4, width=reach, height=height // 2)
        )
