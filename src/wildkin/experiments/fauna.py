"""A reciprocal transplant: fauna evolved on each of two maps, and unevolved, released on both."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import polars as pl

from wildkin.experiments.claims import AtLeast, Claim
from wildkin.experiments.experiment import Chart, Reproduction, Table, dots, spreads
from wildkin.experiments.runs import Arm, Run, Runs
from wildkin.lab.fauna.evolution import evolve_fauna
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array
from wildkin.sim.land.noise import noise
from wildkin.world import World

SIDE, FEATURE_SIZE = 64, 28  # tiles
MINUTES = 10  # after release: over two of the longest lives of a grazer
GENERATIONS = 20  # half of what `wildkin fauna` evolves, for speed
UNEVOLVED = "unevolved"
# The elevation at each share of a map's tiles, lowest first. Both have the same lakes.
_SHARES = (0, 0.15, 0.1501, 0.2, 0.3, 0.85, 0.95, 1)
MAPS = {
    "lowland": (0, 0.1, 0.12, 0.14, 0.17, 0.4, 0.7, 0.8),
    "upland": (0, 0.1, 0.3, 0.4, 0.7, 0.8, 0.9, 1),
}
SOURCES = (*MAPS, UNEVOLVED)
_COUNTS = {"alive": "Descendants alive", "born": "Descendants born"}


def heightmap(name: str, seed: int) -> Array:
    relief = noise(seed, 0, (SIDE, SIDE), FEATURE_SIZE, 3, 0.5)
    ranks = relief.argsort(axis=None).argsort().reshape(relief.shape) / relief.size
    return np.asarray(np.interp(ranks, _SHARES, MAPS[name]))


def world_on(name: str, seed: int, pack: dict[str, Any] | None = None) -> World:
    """A pack is released all over the map, as founders are, and not just where it would thrive."""
    if pack:
        anywhere = [it | {"habitat": it["habitat"] | {"terrain": {}}} for it in pack["species"]]
        pack = pack | {"species": anywhere}
    size = {"map.width": SIDE, "map.height": SIDE}
    return World(
        "habitats", seed, overrides=size | {"map.heightmap": heightmap(name, seed), "fauna": pack}
    )


def transplant(
    source: str, seed: int, generations: int = GENERATIONS, minutes: float = MINUTES
) -> Run:
    """Nothing is restocked, so whoever has a parent descends from those that were released."""
    pack, measures = None, {}
    if source != UNEVOLVED:
        evolving = world_on(source, seed)
        try:
            pack = evolve_fauna(evolving, generations=generations)
        except WildkinError:  # it died out, which counts against the claims
            return Run(dict.fromkeys(f"{count}_{name}" for count in _COUNTS for name in MAPS))
    for name in MAPS:
        world = world_on(name, seed, pack)
        world.run(minutes)
        measures[f"alive_{name}"] = world.creatures()["parent_a"].count()
        measures[f"born_{name}"] = len(world.births())
    return Run(measures)


ARMS: dict[str, Arm] = {source: partial(transplant, source) for source in SOURCES}


def _claims(runs: Runs) -> Iterator[Claim]:
    def alive(source: str, name: str) -> pl.Series:
        return runs.of(source, f"alive_{name}").cast(pl.Int64)

    claim = partial(
        Claim,
        paper="pre-evolved fauna is adapted to its map",
        measure=f"more descendants alive {MINUTES} minutes after release",
        rule=AtLeast(0.8),
    )
    contests = {
        f"On the {name}, its own fauna leaves more descendants than {rival} fauna": (
            alive(name, name) > alive(rival, name)
        ).fill_null(False)
        for name, rival in product(MAPS, SOURCES)
        if rival != name
    }
    for words, won in contests.items():
        yield claim(claim=words, ours=won)
    together = np.all(list(contests.values()), axis=0)
    yield claim(claim="All four hold in one seed", ours=pl.Series("both", together))


def _tables(runs: Runs) -> Iterator[Table]:
    for count, title in _COUNTS.items():
        headings = {f"{count}_{name}": f"On the {name}" for name in MAPS}
        yield Table(
            title,
            f"Of all kinds, {MINUTES} minutes after equal numbers were released.",
            spreads(runs, SOURCES, headings, corner="Fauna"),
        )


def _charts(runs: Runs) -> Iterator[Chart]:
    titles = {f"alive_{name}": f"Descendants alive on the {name}" for name in MAPS}
    yield dots(runs, "The transplant", SOURCES, titles, "A row is for where the fauna evolved.")


REPRODUCTION = Reproduction(
    title="Pre-evolved fauna is adapted to its map",
    source="Wildkin's own claim for fauna packs",
    arms=ARMS,
    claims=_claims,
    charts=_charts,
    tables=_tables,
    fitted=[
        "The foods, tastes and mate choice of habitats were chosen on seeds below 1001, so that "
        "its kinds last and its grazers specialise. The claims show that these rules give local "
        "adaptation, not that all rules do.",
        "The two maps, the measure and the rule were fixed on seeds below 1001.",
    ],
)
