"""Two hundred generations of `origins`, with two trials on its forks; and a world of one plant."""

from collections.abc import Iterable

import polars as pl

from wildkin.commands import Configure, Remove
from wildkin.experiments.radiation.measures import (
    Survey,
    extreme_bodies,
    mean_generation,
    meat_eaters,
    surveys,
)
from wildkin.experiments.runs import Arm, Run
from wildkin.world import World

GENERATIONS, TWIN_GENERATIONS = 200, 20
LEAST_SPECIES, MAX_CROSSES = 5, 0.05
VARIED, UNIFORM = "origins", "one plant and no carrion"
# Grass covers the land, and grows slowly enough to feed about as many as all the plants did. None
# can eat carrion, but a fresh kill is as good as ever.
ONE_FOOD = {
    **{f"plants.{name}": False for name in ("herb", "scrub", "trees", "thistle", "reeds", "moss")},
    "plants.grass.regrowth": 0.07,
    "actions.scavenge": False,
}
NO_KILLING = {"eats": {"grazer": 0, "scavenger": 0, "hunter": 0}}
DEFENCES, _TWINS = ("armour", "speed"), ("hunted", "safe")

Measures = dict[str, float | bool | None]


def varied(seed: int, generations: float = GENERATIONS) -> Run:
    world, seen = World("origins", seed), list[Survey]()
    defences: Measures = dict.fromkeys(f"{it}_{arm}" for it in DEFENCES for arm in _TWINS)
    for survey in surveys(world, generations):
        if survey.killers and not any(it.killers for it in seen):
            defences = _with_and_without_killers(world)
        seen.append(survey)
    measures = _outcome(world, seen) | defences
    back = _after_removal(world, generations) if seen[-1].killers else None
    return Run(measures | {"killer_returned": back is not None, "return_took": back}, _series(seen))


def uniform(seed: int, generations: float = GENERATIONS) -> Run:
    world = World("origins", seed, overrides=ONE_FOOD)
    seen = list(surveys(world, generations))
    return Run(_outcome(world, seen), _series(seen))


ARMS: dict[str, Arm] = {VARIED: varied, UNIFORM: uniform}


def _outcome(world: World, seen: list[Survey]) -> Measures:
    last = seen[-1]
    is_apart = last.crosses is not None and last.crosses < MAX_CROSSES
    return extreme_bodies(world) | {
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
    for arm in _TWINS:
        twin = world.fork()
        if arm == "safe":
            twin.apply(Configure(overrides=NO_KILLING))
        *_, last = surveys(twin, mean_generation(world) + TWIN_GENERATIONS)
        found |= {f"{it}_{arm}": getattr(last, it) for it in DEFENCES}
    return found


def _after_removal(world: World, generations: float) -> float | None:
    """Remove the meat-eaters, and return the generations until there is a killer again."""
    for species in meat_eaters(world):
        world.apply(Remove(species=species))
    start = mean_generation(world)
    back = _first(it for it in surveys(world, start + generations) if it.killers)
    return None if back is None else back - start


def _first(seen: Iterable[Survey]) -> float | None:
    return next((survey.generation for survey in seen), None)


def _series(seen: list[Survey]) -> pl.DataFrame:
    return pl.DataFrame(seen, schema=dict.fromkeys(Survey._fields, pl.Float64), orient="row")
