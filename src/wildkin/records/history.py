"""A sample of history: counts, means and spreads by guild, and a count of each species."""

from typing import Annotated

import numpy as np

from wildkin.engine.codes import GUILDS, Diet
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.features.fungi.growth import mushrooms
from wildkin.features.fungi.settings import FUNGUS_GENES
from wildkin.runtime.backend import kernel
from wildkin.runtime.tables import Array, Int32, Int64, Table, table
from wildkin.sim.body.body import is_egg
from wildkin.sim.heredity.species import living

MEASURES = ("generation", "age", "energy")  # then come the genes


class Sample:
    tick: Int64
    births: Int64
    deaths: Int64
    refused_births: Int64
    eggs: Int64
    species: Int64
    counts: Annotated[Array, (np.int64, (GUILDS,))]
    intake: Annotated[Array, (np.float64, (GUILDS, len(Diet)))]
    mushrooms: Int64
    fungi: Annotated[Array, (np.float32, (len(FUNGUS_GENES),))]  # the means; 0 if there are none


class HeadCount:
    tick: Int64
    population: Int64
    species: Int32


def take_census(engine: Engine) -> Array:
    """A HeadCount for each living species."""
    populations = engine.state.lineages["population"]
    ids = living(engine)
    rows: Array = table(HeadCount, len(ids))
    rows["tick"], rows["species"] = engine.counters.tick, ids
    rows["population"] = populations[ids]
    return rows


def take_sample(engine: Engine) -> tuple[Table[Sample], Array]:
    """One sample, and its [1, mean or deviation, guild, measure or gene] moments."""
    counters = engine.counters
    sums = np.zeros((3, GUILDS, len(MEASURES) + len(engine.names.genes)))
    eggs = np.zeros(GUILDS, np.int64)
    _sum_powers(engine.model, engine.state, sums, eggs)
    count, total, squares = sums
    with np.errstate(invalid="ignore"):  # a guild with no members has no mean
        mean = total / count
        deviation = np.sqrt(np.maximum(0, squares / count - mean**2))
    sample = table(Sample, 1)
    totals = (counters.births, counters.deaths.sum(), counters.refused_births)
    species = len(living(engine))
    counts = count[:, 0] + eggs
    sample[0] = (
        counters.tick,
        *totals,
        eggs.sum(),
        species,
        counts,
        counters.intake,
        *_fungi(engine),
    )
    return sample, np.array([[mean, deviation]], np.float32)


def _fungi(engine: Engine) -> tuple[int, Array | float]:
    if not engine.scenario.fungi.food or not len(genes := mushrooms(engine)["genes"]):
        return 0, 0.0
    return len(genes), genes.mean(axis=0, dtype=np.float64)


@kernel
def _sum_powers(model: Model, state: State, sums: Array, eggs: Array) -> None:
    counters = state.counters[0]
    for row in range(counters.creatures):
        me = state.creatures[row]
        if is_egg(state, me):  # counted, but left out of the means
            eggs[me.guild] += 1
            continue
        measures = (np.float64(me.generation), (counters.tick - me.born) * model.dt, me.energy)
        for column in range(sums.shape[2]):
            gene = column - len(measures)
            if gene < 0 or model.genes[me.kind, gene].present:
                value = measures[column] if gene < 0 else state.genes[row, gene]
                sums[0, me.guild, column] += 1
                sums[1, me.guild, column] += value
                sums[2, me.guild, column] += value * value
