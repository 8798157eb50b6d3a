"""Two hundred generations of `origins`, with two trials on its forks; and a world of one plant."""

from collections.abc import Iterable

import polars as pl

from wildkin.commands import Configure, Remove
from wildkin.experiments.radiation.measures import Look, looks, mean_generation, meat_eaters
from wildkin.experiments.runs import Arm, Run
from wildkin.world import World

GENERATIONS, TWIN_GENERATIONS = 200, 20
LEAST_SPECIES, MAX_CROSSES = 5, 0.05
VARIED, UNIFORM = "origins", "one plant and no carrion"
# Grass covers the land, and grows slowly enough to feed about as many as all the plants did. The
# dead are gone before any can eat them.
ONE_FOOD = {
    **{f"plants.{name}": False for name in ("herb", "scrub", "trees", "thistle", "reeds", "moss")},
    "plants.grass.regrowth": 0.07,
    "foods.carcass.lasts": 0.1,
}
NO_KILLING = {"eats": {"grazer": 0, "scavenger": 0, "hunter": 0}}

Measures = dict[str, float | bool | None]


def varied(seed: int, generations: float = GENERATIONS) -> Run:
    world, seen = World("origins", seed), list[Look]()
    defences: Measures = dict.fromkeys(
        f"{gene}_{arm}" for gene in ("armour", "legs", "defence") for arm in ("hunted", "safe")
    )
    for look in looks(world, generations):
        if look.killers and not any(it.killers for it in seen):
            defences = _with_and_without_killers(world)
        seen.append(look)
    return Run(_outcome(world, seen) | defences | _after_removal(world, generations), _series(seen))


def uniform(seed: int, generations: float = GENERATIONS) -> Run:
    world = World("origins", seed, overrides=ONE_FOOD)
    seen = list(looks(world, generations))
    return Run(_outcome(world, seen), _series(seen))


ARMS: dict[str, Arm] = {VARIED: varied, UNIFORM: uniform}


def _outcome(world: World, seen: list[Look]) -> Measures:
    last = seen[-1]
    is_apart = last.crosses is not None and last.crosses < MAX_CROSSES
    return {
        "radiated": last.species >= LEAST_SPECIES and is_apart,
        "has_killer": last.killers > 0,
        "stayed_one": world.population > 0 and len(world.species()) == 1,
        "has_both": last.killers > 0 and last.scavengers > 0,
        "has_top_killer": last.top_killers > 0,
        "species": last.species,
        "crosses": last.crosses,
        "population": last.population,
        "first_split": _first(it for it in seen if it.species > 1),
        "first_killer": _first(it for it in seen if it.killers),
        "candidates": world.births().select(pl.median("candidates")).item(),
    }


def _with_and_without_killers(world: World) -> Measures:
    """Fork a world whose first killer has just appeared. In one fork, none can hunt."""
    found: Measures = {}
    for arm in ("hunted", "safe"):
        twin = world.fork()
        if arm == "safe":
            twin.apply(Configure(overrides=NO_KILLING))
        *_, last = looks(twin, mean_generation(world) + TWIN_GENERATIONS)
        both = None if last.armour is None or last.legs is None else last.armour + last.legs
        found |= {f"armour_{arm}": last.armour, f"legs_{arm}": last.legs, f"defence_{arm}": both}
    return found


def _after_removal(world: World, generations: float) -> Measures:
    for species in meat_eaters(world):
        world.apply(Remove(species=species))
    start = mean_generation(world)
    back = _first(it for it in looks(world, start + generations) if it.killers)
    return {
        "killer_returned": back is not None,
        "return_took": None if back is None else back - start,
    }


def _first(seen: Iterable[Look]) -> float | None:
    return next((look.generation for look in seen), None)


def _series(seen: list[Look]) -> pl.DataFrame:
    return pl.DataFrame(seen, schema=dict.fromkeys(Look._fields, pl.Float64), orient="row")
