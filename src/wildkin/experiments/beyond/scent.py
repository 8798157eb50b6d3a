"""Scent's claims: trails find mates, prey evolve to shun hunters, and hunters to mimic prey."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from wildkin.experiments.claims import Claim, above_control, below_control
from wildkin.experiments.experiment import (
    SPREADS,
    Chart,
    Reproduction,
    Table,
    bands,
    dots,
    spreads,
)
from wildkin.experiments.runs import Run, Runs, all_events, sample_every
from wildkin.world import World

HEATH = Path(__file__).with_name("heath.toml")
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
TRAILS, NO_TRAILS = "mates follow trails", "mates can't smell"
MUSKY, SCENTLESS = "musky hunters", "scentless hunters"
LURED, UNLURED = "prey follow their scent", "prey can't smell"
TRIAL, NULL_TRIAL = "set lures, prey follow", "set lures, prey can't smell"
_ENDING = {
    "grazers": "Grazers",
    "hunters": "Hunters",
    "both_survive": "Both survive",
    "generations": "Generations",
}
_PAPER = "Scent, and the mimicry of it, are left for future work."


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
    for _ in sample_every(world, 60 * minutes, 60):
        born = world.births().filter(kind=kind).select(columns)
        generations, mean = pl.concat([founders, born]).tail(LATEST).mean().row(0)
        kinds = world.creatures()["kind"]
        counts = {f"{name}s": int((kinds == name).sum()) for name in world.scenario.kinds}
        rows.append({"time": world.time, gene: mean, "generations": generations, **counts})
    ending = {name: value for name, value in rows[-1].items() if name != "time"}
    return Run(ending | {"both_survive": all(counts.values())}, pl.DataFrame(rows))


def _claims(runs: Runs) -> Iterator[Claim]:
    yield Claim(
        claim="Trails shorten the search for a mate",
        paper=_PAPER,
        measure=f"Mean seconds until each of {SUITORS} scattered grazers mates, up to "
        f"{SEARCH_MINUTES * 60}",
        ours=runs.of(TRAILS, "search"),
        control=runs.of(NO_TRAILS, "search"),
        rule=below_control,
    )
    yield Claim(
        claim="Prey evolve to avoid hunters' scent",
        paper=_PAPER,
        measure=f"Grazers' mean response to musk after {AVOIDANCE_MINUTES} minutes, from "
        "founders at about 0. Below 0 is avoidance",
        ours=runs.of(MUSKY, "response"),
        control=runs.of(SCENTLESS, "response"),
        rule=below_control,
    )
    yield Claim(
        claim="Hunters evolve to smell like prey that follow their own scent",
        paper=_PAPER,
        measure=f"How strongly the last {LATEST} hunters born in {MIMICRY_MINUTES} "
        f"minutes smell of rose. Founders average 0.2, and a courting grazer is {ROSE}",
        ours=runs.of(LURED, "lure"),
        control=runs.of(UNLURED, "lure"),
        rule=above_control,
    )
    yield Claim(
        claim="Mimics catch more",
        paper=_PAPER,
        measure="Among hunters with set lures from 0 to 1, the kills of the stronger-smelling "
        "half for each kill of the other",
        ours=runs.of(TRIAL, "catch_ratio"),
        control=runs.of(NULL_TRIAL, "catch_ratio"),
        rule=above_control,
    )


def _charts(runs: Runs) -> Iterator[Chart]:
    yield dots(
        runs, "Finding a mate by scent", [TRAILS, NO_TRAILS], {"search": "Seconds to find a mate"}
    )
    titles = {"response": "Grazers' response to musk", "grazers": "Grazers"}
    yield bands(runs, "Avoiding hunters", [MUSKY, SCENTLESS], titles)
    titles = {"lure": "Hunters' lure", "hunters": "Hunters", "grazers": "Grazers"}
    yield bands(runs, "Mimicry", [LURED, UNLURED], titles)
    titles = {"catch_ratio": "Strong mimics' kills, as a multiple of weak ones'"}
    yield dots(runs, "What mimicry gains", [TRIAL, NULL_TRIAL], titles)


def _tables(runs: Runs) -> Iterator[Table]:
    yield Table(
        "The heath at the end",
        f"{SPREADS} Generations are those of the kind that evolves.",
        spreads(runs, (MUSKY, SCENTLESS, LURED, UNLURED), _ENDING),
    )


PART = Reproduction(
    title="Scent and mimicry",
    arms={
        TRAILS: partial(search, smelling=True),
        NO_TRAILS: partial(search, smelling=False),
        MUSKY: partial(avoidance, musky=True),
        SCENTLESS: partial(avoidance, musky=False),
        LURED: partial(mimicry, smelling=True),
        UNLURED: partial(mimicry, smelling=False),
        TRIAL: partial(lure_trial, smelling=True),
        NULL_TRIAL: partial(lure_trial, smelling=False),
    },
    claims=_claims,
    charts=_charts,
    tables=_tables,
    fitted=[
        "Scent: the heath's food, and the hunters' number, upkeep, price of young and chance of a "
        "kill, were chosen on seeds below 1001, so that both kinds last and a hunter's young "
        "depend on its catch. Where hunters were well fed anyway, mimicry did not evolve.",
    ],
)
