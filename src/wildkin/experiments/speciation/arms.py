"""Two hours of `islands` and then a land bridge; and the same two hours in one uniform habitat."""

from typing import Any, NamedTuple

import numpy as np
import polars as pl
from matplotlib.colors import to_rgb

from wildkin.commands import PaintTerrain
from wildkin.experiments.runs import Arm, Run, sample_every
from wildkin.experiments.speciation import measures
from wildkin.runtime.tables import Array
from wildkin.scenario.loader import load_scenario
from wildkin.scenario.schema import Scenario
from wildkin.world import World

MINUTES, LOOK_MINUTES = 120, 2
BRIDGED_GENERATIONS = 10
UNLIKE, UNIFORM = "two habitats", "one habitat"

Measures = dict[str, float | bool | None]
WEST, EAST = 0, 1
GROUNDS = (("forest", "bramble"), ("sand", "dune"))  # of each island, the main one first
PLANTS = (("apple_tree", "berry_bush"), ("melon_vine", "dune_grass"))
FOODS = ("apple", "berry", "melon", "grain")
COAT = ["gene_red", "gene_green", "gene_blue"]
TASTES = [f"gene_taste_{food}" for food in FOODS]


def unlike(seed: int, minutes: int = MINUTES, generations: int = BRIDGED_GENERATIONS) -> Run:
    world = World("islands", seed)
    founders = of_kind(world, "grazer")
    apart = _live_apart(world, minutes)
    grazers = of_kind(world, "grazer")
    colours, foods = zip(*(habitat(world.scenario, i) for i in (WEST, EAST)), strict=True)
    parts = {
        "holds_a_share": measures.each_holds_a_share(grazers),
        "has_its_diet": measures.each_suits_its_home(grazers, founders, TASTES, foods),
        "has_its_colour": measures.each_suits_its_home(grazers, founders, COAT, colours),
    }
    joined = _live_joined(world, generations)
    whole = all(parts.values()) and joined["still_distinct"]
    return Run({**apart.measures, **parts, **joined, "all_at_once": whole}, apart.series)


def uniform(seed: int, minutes: int = MINUTES) -> Run:
    return _live_apart(World("islands", seed, overrides=uniform_habitat()), minutes)


ARMS: dict[str, Arm] = {UNLIKE: unlike, UNIFORM: uniform}


def _live_apart(world: World, minutes: int) -> Run:
    series = pl.DataFrame(list(map(_look, sample_every(world, 60 * minutes, 60 * LOOK_MINUTES))))
    species = world.species().filter(kind="grazer")
    splits = species.drop_nulls("parent")["appeared"].to_list()
    last, rules = series.row(-1, named=True), world.scenario.biologies["grazer"]
    west, east = (of_kind(world, "grazer").filter(island=i) for i in (WEST, EAST))
    return Run(
        {
            "ever_split": bool(splits),
            "split_minute": min(splits) / 60 if splits else None,
            "two_species": last["species"] > 1,
            "distance": last["distance"],
            "fertile": measures.share_fertile(
                west, east, rules.genes, rules.breeding.compatibility
            ),
            "generation": last["generation"],
            "fewest_grazers": series["grazers"].to_numpy().min().item(),
            "hunters_lasted": last["hunters"] > 0,
        },
        series,
    )


def _look(world: World) -> Measures:
    grazers, hunters = of_kind(world, "grazer"), of_kind(world, "hunter")
    west, east = grazers.filter(island=WEST), grazers.filter(island=EAST)
    look: Measures = {
        "time": world.time,
        "species": grazers["species"].n_unique(),
        "generation": _generation(grazers),
        "distance": measures.distance(west, east, world.scenario.biologies["grazer"].genes),
        # Each is of the island that has fewer.
        "grazers": min(len(west), len(east)),
        "hunters": min(len(hunters.filter(island=island)) for island in (WEST, EAST)),
    }
    for side, dwellers in {"west": west, "east": east}.items():
        look[f"{side}_lightness"] = measures.centre(dwellers, COAT).mean()
        look[f"{side}_taste"] = measures.centre(dwellers, TASTES[:2]).sum()
    return look


def _live_joined(world: World, generations: int) -> Measures:
    before = after = of_kind(world, "grazer")
    build_bridge(world)
    earlier_births = len(world.births())
    while len(after) and _generation(after) < _generation(before) + generations:
        world.run(1)
        after = of_kind(world, "grazer")
    genes, threshold = world.scenario.biologies["grazer"].genes, world.scenario.species.threshold
    births = world.births()[earlier_births:].filter(kind="grazer")
    return {
        "still_distinct": measures.still_distinct(before, after, genes, threshold),
        "abroad": measures.share_abroad(after),
        "hybrids": measures.share_of_hybrids(births, before),
    }


def _generation(grazers: pl.DataFrame) -> float:
    return float(measures.centre(grazers, ["generation"])[0])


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
