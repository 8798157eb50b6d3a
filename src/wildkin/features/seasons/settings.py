"""Settings of the year."""

from wildkin.scenario.fields import (
    Colour,
    Maybe,
    NumberOrGene,
    Rows,
    Section,
    Whole,
    check_name,
    require,
    setting,
)
from wildkin.scenario.hooks import Scope, Unused

MAX_GROWTH = 100
MAX_DAYS = 10_000  # in a season


class Season(Section):
    """A part of the year. The seasons follow in the order in which they are written, and a world
    begins at noon on the first day of the first."""

    max_rows = 32

    days: Whole = setting(3, "How long it lasts. time.day is the length of each.", (1, MAX_DAYS))
    growth: float = setting(
        1, "Multiplies the regrowth of plants and the rate of spawners.", (0, MAX_GROWTH)
    )
    foods: Rows[float] = setting({}, "In place of growth, for single foods.", (0, MAX_GROWTH))
    cold: float = setting(0, "Added to every terrain's cold.", (0, 100))
    breeding: float = setting(
        1, "The chance that a mating has young. At 0, none wishes to mate.", (0, 1)
    )
    tint: Maybe[Colour] = setting(
        None,
        "The colour toward which the game turns the land. By default, spring, autumn (or fall) and "
        "winter have their usual ones.",
    )

    def check_in(self, scope: Scope) -> None:
        require(
            scope.scenario.time.day,
            "time.day",
            "is 0, so the seasons would never pass. Give the seconds in a day, such as 600.",
        )
        for food in self.foods:
            check_name(food, scope.scenario.foods, f"{scope.key}.foods", "food")

    def unused(self, scope: Scope) -> Unused:
        yield ["time.day"], None
        if self.cold:
            yield (f"kinds.{kind}.body.warmth" for kind in scope.scenario.kinds), None


class Seasonal(Section):
    """How a kind differs from the others over the year."""

    breeding: Rows[NumberOrGene] = setting({}, "In place of a season's breeding, by name.", (0, 1))

    def check_in(self, scope: Scope) -> None:
        for season in self.breeding:
            check_name(season, scope.scenario.seasons, "seasonal.breeding", "season")
