"""The rule of SetDate."""

import math

from wildkin.engine.codes import NONE
from wildkin.engine.engine import Engine
from wildkin.engine.orders import GO_ON, Order, refusal, rule
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.features.seasons.commands import SetDate
from wildkin.features.seasons.date import date_in, date_of, move_to
from wildkin.features.seasons.tables import Model
from wildkin.sim.land.light import set_hour


def _past_the_end(command: SetDate, engine: Engine) -> str:
    command.check_day(engine.scenario, command.season or date_in(engine).season)
    raise AssertionError("A rule refused a day that its season has.")


NO_DATE = refusal("Give an hour, a day, a season or a year.")
NO_CALENDAR = refusal("This world has no such date, as it has no nights or no seasons.")
PAST_THE_END = refusal("That day is past the end of its season.", _past_the_end)


@rule(SetDate)
def set_date(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    if order.year == order.season == order.day == NONE and math.isnan(order.hour):
        return NO_DATE
    if not model.day or (order.year != NONE and not len(model.seasons)):
        return NO_CALENDAR
    year, season, day, _ = date_of(model, state)
    if order.season != NONE:
        season, day = order.season, 1
    if season != NONE and order.day > model.seasons[season].days:
        return PAST_THE_END
    if not math.isnan(order.hour):
        set_hour(model, state, order.hour)
    year = year if order.year == NONE else order.year
    move_to(model, state, year, season, day if order.day == NONE else order.day)
    return GO_ON
