"""The date, as users read it and set it."""

from typing import Any, NamedTuple

from wildkin.engine.engine import Engine
from wildkin.engine.feature import Tables
from wildkin.features.seasons.year import season_of, set_season, year_length
from wildkin.sim.land.light import HOURS, day_and_hour


class Date(NamedTuple):
    """A world with no seasons stays in year 1, and counts its days from the start."""

    year: int  # from 1
    season: str | None
    day: int  # of the season, from 1
    hour: float  # from 0 to 24; noon is 12


def date_in(world: Engine | Tables) -> Date:
    model: Any = world.model
    days, hour = day_and_hour(model, world.state, 0)
    hour = min(round(float(hour), 6), HOURS - 1e-6)
    if not world.scenario.seasons:
        return Date(1, None, days + 1, hour)
    season = season_of(model, days)
    years, day = divmod(days, int(year_length(model)))
    day -= int(model.seasons[season].first)
    return Date(years + 1, list(world.scenario.seasons)[season], day + 1, hour)


def move_to(world: Engine | Tables, year: int, season: str | None, day: int) -> None:
    """Move the calendar by whole days. A day past a season's end is its last."""
    model: Any = world.model
    days = day - 1
    if season:
        params = model.seasons[list(world.scenario.seasons).index(season)]
        days = (year - 1) * year_length(model) + params.first + min(day, params.days) - 1
    world.state.counters[0].days_ahead += days - day_and_hour(model, world.state, 0)[0]
    if season:
        set_season(model, world.state, 0)
