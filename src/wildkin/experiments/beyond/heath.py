"""The arms of the scent experiments, each a few changes to the heath."""

from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from wildkin.experiments.runs import Run
from wildkin.experiments.watching import all_events, looks
from wildkin.world import World

HEATH = Path(__file__).with_suffix(".toml")
SEARCH_MINUTES, AVOIDANCE_MINUTES, MIMICRY_MINUTES, TRIAL_MINUTES = 10, 20, 30, 6
SUITORS = 20
LATEST = 50  # a gene is read from this many of the latest born, so a kind that dies out has a value
ROSE = 0.8  # how strongly a courting grazer smells

Overrides = dict[str, Any]

# These hunters are there to select, not to evolve: they neither breed nor die.
FIXED_HUNTERS: Overrides = {
    "kinds.hunter.relative_age": [0.5, 0.5],
    "kinds.hunter.body": {"life_span": 1_000_000, "starves": False},
    "kinds.hunter.actions.mate": False,
}
# The range is even about 0, so mutation favours neither following nor avoiding.
HEEDING_MUSK: Overrides = {
    "kinds.grazer.genes.response": {"range": [-4, 4], "start": [-0.4, 0.4]},
    "kinds.grazer.smell.responses.musk": "response",
}
# Many hunters, each seldom successful, as a dozen would evolve by drift alone.
_MIMICS: Overrides = {
    "spawners.bush.interval": 35,
    "kinds.grazer": {"count": 220, "body": {"toughness": 2.3}, "breeding": {"interval": 10}},
    "kinds.hunter.count": 35,
    "kinds.hunter.actions.hunt.range": 1,
    "kinds.hunter.smell.emits.rose": "lure",
    "kinds.hunter.genes.lure": {
        "range": [0, 1],
        "start": [0, 0.4],
        "upkeep": 0.04,
        "upkeep_power": 1,
        "mutation_size": 0.12,
    },
}
# All adults, who live for free and breed once, so that there is only the search.
_SUITORS: Overrides = {
    "kinds.hunter": False,
    "kinds.grazer": {"count": SUITORS, "relative_age": [0.5, 0.5], "levels": [1, 1]},
    "body": {"life_span": 1_000_000, "upkeep": 0, "running_cost": 0},
    "breeding.interval": 1_000_000,
}


def _courting(smelling: bool) -> Overrides:
    follows = 4 if smelling else 0
    return {
        "kinds.grazer.smell": {
            "courting_emits": {"rose": ROSE},
            "courting_responses": {"rose": follows},
        }
    }


def search(seed: int, smelling: bool) -> Run:
    world = World(HEATH, seed, overrides=_SUITORS | _courting(smelling))
    world.run(SEARCH_MINUTES)
    waits = np.full(SUITORS // 2, world.time)  # a couple that never met has waited all this time
    met = world.births()["time"].to_numpy()
    waits[: len(met)] = met
    return Run({"search": float(waits.mean())})


def avoidance(seed: int, musky: bool, minutes: int = AVOIDANCE_MINUTES) -> Run:
    musk = {"kinds.hunter.smell.emits.musk": int(musky)}
    world = World(HEATH, seed, overrides=FIXED_HUNTERS | HEEDING_MUSK | musk)
    return _evolve(world, "grazer", "response", minutes)


def mimicry(seed: int, smelling: bool, minutes: int = MIMICRY_MINUTES) -> Run:
    return _evolve(
        World(HEATH, seed, overrides=_MIMICS | _courting(smelling)), "hunter", "lure", minutes
    )


def lure_trial(seed: int, smelling: bool) -> Run:
    changes = {"kinds.hunter.genes.lure.start": [0, 1], "kinds.hunter.count": 30}
    world = World(HEATH, seed, overrides=_MIMICS | FIXED_HUNTERS | _courting(smelling) | changes)
    hunters = world.creatures().filter(kind="hunter").sort("gene_lure")["id"].to_numpy()
    world.run(TRIAL_MINUTES)
    kills = np.bincount(killers(world), minlength=hunters.max() + 1)
    weak, strong = (kills[half].sum() for half in np.split(hunters, 2))
    return Run({"catch_ratio": float(strong / weak) if weak else None})


def killers(world: World) -> pl.Series:
    """For each kill, the last hunter to have attacked the victim."""
    last = all_events(world).filter(event="attacked").unique("other", keep="last")
    victims = world.deaths().filter(cause="hunted")["id"]
    return last.filter(pl.col("other").is_in(victims.implode()))["id"]


def _evolve(world: World, kind: str, gene: str, minutes: int) -> Run:
    columns = ("generation", f"gene_{gene}")
    founders = world.creatures().filter(kind=kind).select(columns)
    rows = []
    for _ in looks(world, 60 * minutes, 60):
        born = world.births().filter(kind=kind).select(columns)
        generations, mean = pl.concat([founders, born]).tail(LATEST).mean().row(0)
        kinds = world.creatures()["kind"]
        counts = {f"{name}s": int((kinds == name).sum()) for name in world.scenario.kinds}
        rows.append({"time": world.time, gene: mean, "generations": generations, **counts})
    ending = {name: value for name, value in rows[-1].items() if name != "time"}
    return Run(ending | {"both_survive": all(counts.values())}, pl.DataFrame(rows))
