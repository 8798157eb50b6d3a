"""The seasons, as kernels read them. The date is worked out from the clock, so none is stored."""

import numpy as np

from wildkin.engine import params
from wildkin.engine.build import Builder
from wildkin.engine.params import Trait, derived
from wildkin.runtime.tables import Array, Float64, Int64, Matrix, Table, table


class SeasonParams:
    first: Int64  # the days of the year that come before it
    days: Int64
    cold: Float64


def _seasons(builder: Builder) -> Array:
    rows: Array = table(SeasonParams, len(builder.scenario.seasons))
    for code, season in enumerate(builder.scenario.seasons.values()):
        builder.fill(rows[code], season, first=rows["days"].sum())
    return rows


def _growth(builder: Builder) -> Array:
    seasons, things = builder.scenario.seasons.values(), builder.names.things
    rates = [season.foods.get(name, season.growth) for season in seasons for name in things]
    return np.array(rates, float).reshape(len(seasons), len(things))


def _fertility(builder: Builder) -> Array:
    scenario = builder.scenario
    rows: Array = table(Trait, len(scenario.seasons), len(scenario.kinds))
    for code, (name, season) in enumerate(scenario.seasons.items()):
        for kind, rules in enumerate(scenario.biologies.values()):
            rows[code, kind] = builder.trait(rules.seasonal.breeding.get(name, season.breeding))
    return rows


class Model(params.Model):
    seasons: Table[SeasonParams] = derived(_seasons)
    seasonal_growth: Array = derived(_growth)  # [season, thing]
    fertility: Matrix[Trait] = derived(_fertility)  # [season, kind]
