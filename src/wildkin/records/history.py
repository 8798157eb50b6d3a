"""A sample of history: counts, means and spreads by guild, and a count of each species."""

from collections.abc import Iterable
from typing import Annotated

import numpy as np

from wildkin.engine.codes import GUILDS, Diet
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Feature
from wildkin.engine.limits import AMOUNT
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.runtime.backend import kernel
from wildkin.runtime.tables import Array, Int32, Int64, column, default_rows, dtype_of, table
from wildkin.sim.body.body import is_egg
from wildkin.sim.heredity.species import living
from wildkin.tick import FEATURES

MEASURES = ("generation", "age", "energy")  # then come the genes


class _CoreSample:
    tick: Int64 = column(AMOUNT)
    births: Int64 = column(AMOUNT)
    deaths: Int64 = column(AMOUNT)
    refused_births: Int64 = column(AMOUNT)
    eggs: Int64 = column(AMOUNT)
    species: Int64 = column(AMOUNT)
    counts: Annotated[Array, (np.int64, (GUILDS,))] = column(AMOUNT)
    intake: Annotated[Array, (np.float64, (GUILDS, len(Diet)))] = column(AMOUNT)


# A row of history. The columns of a feature that is off hold their defaults.
Sample = type("Sample", (*(it.history.row for it in FEATURES if it.history), _CoreSample), {})


def feature_columns(features: Iterable[Feature]) -> list[str]:
    rows = (feature.history.row for feature in features if feature.history)
    return [name for row in rows for name in dtype_of(row).names or ()]


class HeadCount:
    tick: Int64
    population: Int64
    species: Int32


def take_census(engine: Engine) -> Array:
    """A HeadCount for each living species."""
    populations = engine.lineages["population"]
    ids = living(engine)
    rows: Array = table(HeadCount, len(ids))
    rows["tick"], rows["species"] = engine.counters.tick, ids
    rows["population"] = populations[ids]
    return rows


def take_sample(engine: Engine) -> tuple[Array, Array]:
    """One sample, and its [1, mean or deviation, guild, measure or gene] moments."""
    counters = engine.counters
    sums = np.zeros((3, GUILDS, len(MEASURES) + len(engine.names.genes)))
    eggs = np.zeros(GUILDS, np.int64)
    _sum_powers(engine.model, engine.state, sums, eggs)
    count, total, squares = sums
    with np.errstate(invalid="ignore"):  # a guild with no members has no mean
        mean = total / count
        deviation = np.sqrt(np.maximum(0, squares / count - mean**2))
    sample = default_rows(Sample, 1)
    totals = (counters.births, counters.deaths.sum(), counters.refused_births)
    core = (eggs.sum(), len(living(engine)), count[:, 0] + eggs, counters.intake)
    sample[list(dtype_of(_CoreSample).names or ())][0] = (counters.tick, *totals, *core)
    for feature in engine.enabled:
        if feature.history:
            sample[feature_columns([feature])][0] = feature.history.measure(engine)
    return sample, np.array([[mean, deviation]], np.float32)


@kernel
def _sum_powers(model: Model, state: State, sums: Array, eggs: Array) -> None:
    counters = state.counters[0]
    for row in range(counters.creatures):
        me = state.creatures[row]
        if is_egg(state, me):  # counted, but left out of the means
            eggs[me.guild] += 1
            continue
        generation = np.float64(state.ancestry[row].generation)
        measures = (generation, (counters.tick - me.born) * model.dt, me.energy)
        for place in range(sums.shape[2]):
            gene = place - len(measures)
            if gene < 0 or model.genes[me.kind, gene].present:
                value = measures[place] if gene < 0 else state.genes[row, gene]
                sums[0, me.guild, place] += 1
                sums[1, me.guild, place] += value
                sums[2, me.guild, place] += value * value
