"""A world's founders, where a fauna pack says who they are."""

import numpy as np

from wildkin.engine.codes import Stream
from wildkin.engine.engine import Engine
from wildkin.runtime.tables import Array
from wildkin.scenario.fauna import PackedSpecies
from wildkin.scenario.stocking import stocks
from wildkin.sim.heredity import newcomers
from wildkin.sim.heredity.lineages import SET_APART, classify
from wildkin.sim.land.spots import habitat, random_spots

MIN_HOME_SHARE = 0.2  # a terrain is home to a species if this share of it lived there


def place_founders(engine: Engine) -> None:
    """Each stock founds one species, so its place in the list is the species' id."""
    if not engine.scenario.fauna:
        newcomers.place_founders(engine)
        return
    for batch, (kind, species, count) in enumerate(stocks(engine.scenario)):
        first, code = int(engine.counters.creatures), engine.names.kinds.index(kind)
        land = _home(engine, code, species)
        x, y = random_spots(engine, land, count, Stream.FOUNDING, batch, f"kinds.{kind}")
        genomes = species.genomes if species else [{}]
        # With fewer founders than genomes, they are still spread over the whole sample.
        drawn = np.arange(count) * len(genomes) // count
        for number in np.unique(drawn):
            genes = np.array([genomes[number].get(name, np.nan) for name in engine.names.genes])
            genotype = species.genotypes[number] if species and species.genotypes else None
            newcomers.add_founders(
                engine, code, x[drawn == number], y[drawn == number], genes, None, genotype
            )
        classify(*engine.tables, first, SET_APART)


def _home(engine: Engine, kind: int, species: PackedSpecies | None) -> Array:
    """The tiles of its home terrains, or all its habitat if this map has too few of them."""
    land, shares = habitat(engine, kind), species.habitat.terrain if species else {}
    homely = np.array([shares.get(name, 0) >= MIN_HOME_SHARE for name in engine.names.terrain])
    home = land & homely[engine.state.terrain]
    return np.asarray(home if home.sum() >= MIN_HOME_SHARE * land.sum() else land)
