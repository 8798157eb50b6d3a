"""Setting the date."""

from typing import TYPE_CHECKING, Annotated, Literal

from wildkin.features.seasons.settings import MAX_DAYS
from wildkin.scenario.commands import BaseCommand, RowOf
from wildkin.scenario.fields import Whole, require, setting

if TYPE_CHECKING:
    from wildkin.scenario.schema import Scenario


class SetDate(BaseCommand):
    """Move the calendar and the sun. Nothing ages or grows. What is not given stays as it is, but
    a season begins on its first day."""

    label = "set the date"
    timed = native = True
    steps = ("features.seasons.orders:set_date",)

    command: Literal["set_date"] = "set_date"
    year: Whole | None = setting(None, "From 1.", (1, 1000))
    season: Annotated[str | None, RowOf("seasons", "a season")] = setting(None, "By name.")
    day: Whole | None = setting(None, "Of the season, from 1.", (1, MAX_DAYS))
    hour: float | None = setting(None, "0 is midnight and 12 is noon.", (0, 23.999))

    @property
    def _given(self) -> dict[str, object]:
        return self.model_dump(exclude={"command"}, exclude_none=True)

    def check(self, scenario: "Scenario") -> None:
        super().check(scenario)
        require(self._given, "hour", "is missing. Give an hour, a day, a season or a year.")
        require(
            scenario.time.day,
            next(iter(self._given)),
            "can't be set, as time.day is 0 and it is always noon. Give the day a length.",
        )
        require(
            self.year is None or scenario.seasons, "year", "can't be set, as there are no seasons."
        )
        self.check_day(scenario, self.season)

    def check_day(self, scenario: "Scenario", season: str | None) -> None:
        if season and self.day:
            days = scenario.seasons[season].days
            require(self.day <= days, "day", f"is past the end of {season}, whose last is {days}.")
