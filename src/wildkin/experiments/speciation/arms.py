"""Two hours of `islands` and then a land bridge; and the same two hours in one uniform habitat."""

import polars as pl

from wildkin.experiments.runs import Arm, Run
from wildkin.experiments.speciation import islands, measures
from wildkin.experiments.speciation.islands import COAT, EAST, TASTES, WEST
from wildkin.experiments.watching import looks
from wildkin.world import World

MINUTES, LOOK_MINUTES = 120, 2
BRIDGED_GENERATIONS = 10
UNLIKE, UNIFORM = "two habitats", "one habitat"

Measures = dict[str, float | bool | None]


def unlike(seed: int, minutes: int = MINUTES, generations: int = BRIDGED_GENERATIONS) -> Run:
    world = World("islands", seed)
    founders = islands.of_kind(world, "grazer")
    apart = _live_apart(world, minutes)
    grazers = islands.of_kind(world, "grazer")
    colours, foods = zip(*(islands.habitat(world.scenario, i) for i in (WEST, EAST)), strict=True)
    parts = {
        "holds_a_share": measures.each_holds_a_share(grazers),
        "has_its_diet": measures.each_suits_its_home(grazers, founders, TASTES, foods),
        "has_its_colour": measures.each_suits_its_home(grazers, founders, COAT, colours),
    }
    joined = _live_joined(world, generations)
    whole = all(parts.values()) and joined["still_distinct"]
    return Run({**apart.measures, **parts, **joined, "all_at_once": whole}, apart.series)


def uniform(seed: int, minutes: int = MINUTES) -> Run:
    return _live_apart(World("islands", seed, overrides=islands.uniform_habitat()), minutes)


ARMS: dict[str, Arm] = {UNLIKE: unlike, UNIFORM: uniform}


def _live_apart(world: World, minutes: int) -> Run:
    series = pl.DataFrame(list(map(_look, looks(world, 60 * minutes, 60 * LOOK_MINUTES))))
    species = world.species().filter(kind="grazer")
    splits = species.drop_nulls("parent")["appeared"].to_list()
    last, rules = series.row(-1, named=True), world.scenario.biologies["grazer"]
    west, east = (islands.of_kind(world, "grazer").filter(island=i) for i in (WEST, EAST))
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
    grazers, hunters = islands.of_kind(world, "grazer"), islands.of_kind(world, "hunter")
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
    before = after = islands.of_kind(world, "grazer")
    islands.build_bridge(world)
    earlier_births = len(world.births())
    while len(after) and _generation(after) < _generation(before) + generations:
        world.run(1)
        after = islands.of_kind(world, "grazer")
    genes, threshold = world.scenario.biologies["grazer"].genes, world.scenario.species.threshold
    births = world.births()[earlier_births:].filter(kind="grazer")
    return {
        "still_distinct": measures.still_distinct(before, after, genes, threshold),
        "abroad": measures.share_abroad(after),
        "hybrids": measures.share_of_hybrids(births, before),
    }


def _generation(grazers: pl.DataFrame) -> float:
    return float(measures.centre(grazers, ["generation"])[0])
