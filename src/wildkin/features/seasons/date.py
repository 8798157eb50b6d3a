"""The date, as users read it and set it."""

import math
from typing import NamedTuple

from wildkin.engine.codes import NONE
from wildkin.engine.engine import Engine
from wildkin.engine.feature import Tables
from wildkin.engine.state import State
from wildkin.features.seasons.tables import Model
from wildkin.features.seasons.year import season_of, set_season, year_length
from wildkin.runtime.backend import inlined
from wildkin.scenario.schema import Scenario
from wildkin.sim.land.light import HOURS, day_and_hour

_PARTS = 1e6  # of an hour, to which it is rounded


class Date(NamedTuple):
    """A world with no seasons stays in year 1, and counts its days from the start."""

    year: int  # from 1
    season: str | None
    day: int  # of the season, from 1
    hour: float  # from 0 to 24; noon is 12


@inlined
def date_of(model: Model, state: State) -> tuple[int, int, int, float]:
    """The fields of a Date, with the season as its code, or NONE."""
    days, hour = day_and_hour(model, state, 0)
    hour = min(math.floor(hour * _PARTS + 0.5) / _PARTS, HOURS - 1 / _PARTS)
    if not len(model.seasons):
        return 1, NONE, days + 1, hour
    season, length = season_of(model, days), year_length(model)
    return days // length + 1, season, days % length - model.seasons[season].first + 1, hour


def named_date(scenario: Scenario, year: int, season: int, day: int, hour: float) -> Date:
    return Date(int(year), (*scenario.seasons, None)[season], int(day), float(hour))


def date_in(world: Engine | Tables) -> Date:
    return named_date(world.scenario, *date_of(Model.of(world), world.state))


@inlined
def move_to(model: Model, state: State, year: int, season: int, day: int) -> None:
    """Move the calendar by whole days. A day past a season's end is its last."""
    days = day - 1
    if season != NONE:
        params = model.seasons[season]
        days = (year - 1) * year_length(model) + params.first + min(day, params.days) - 1
    state.counters[0].days_ahead += days - day_and_hour(model, state, 0)[0]
    if season != NONE:
        set_season(model, state, 0)
