"""Settings of feeding: the gut, hunting, and the plants that cover the ground."""

from collections.abc import Iterable
from typing import Any, Literal

from wildkin.scenario.fields import (
    LONG,
    Name,
    NumberOrGene,
    Range,
    Rows,
    Section,
    check_name,
    setting,
)
from wildkin.scenario.hooks import Footprint, Reason, Scope, Unused

_SWARD_BYTES = 9  # a tile


class Diet(Section):
    """What a creature can eat. Shares that sum to over 1 are scaled down. Its guild is named for
    the largest total: that of plants, of carrion or of prey."""

    plants: NumberOrGene = setting(1, "The gut's share for plants that are not in shares.", (0, 1))
    carrion: NumberOrGene = setting(0, "Its share for carrion that is not in shares.", (0, 1))
    prey: NumberOrGene = setting(0, "Its share for fresh kills.", (0, 1))
    shares: Rows[NumberOrGene] = setting({}, "Its share for single foods, by name.", (0, 1))
    specialisation: float = setting(
        2, "The part of a meal that is digested is the food's share to this power.", (0, 10)
    )
    least_share: float = setting(0.4, "It ignores a food with a smaller share.", (0.001, 1))
    tastes: Rows[NumberOrGene] = setting({}, "Its taste for foods; 1 if not given.", (0, 1))
    taste_power: float = setting(1, "Digestion also goes as taste to this power.", (0, 10))
    least_taste: float = setting(0.1, "It ignores a food for which it has less taste.", (0, 1))
    bite: NumberOrGene = setting(10, "Energy eaten in one bout at size 1.", (0, LONG))
    bite_scaling: float = setting(1, "A bite goes as size to this power.", (0, 3))
    choice: Literal["nearest", "energy"] = setting(
        "nearest",
        "Which food or prey appeals most: the nearest, by taste; or that which it expects to give "
        "the most energy for the time spent.",
    )
    least_return: float = setting(
        0, "Energy: it ignores what would not give this many times its upkeep.", (0, 1000)
    )

    def check_in(self, scope: Scope) -> None:
        for table in ("shares", "tastes"):
            for food in getattr(self, table):
                check_name(food, scope.scenario.foods, f"diet.{table}", "food")

    def unused(self, scope: Scope) -> Unused:
        if self.choice != "energy":
            yield ["diet.least_return"], Reason("diet.choice", f"is {self.choice}")


class Hunting(Section):
    """An attack kills with the chance w * a / (w * a + t * p), where w is the attacker's weapon, t
    the prey's toughness, and a and p their sizes, less what is yet to grow. The prey may dodge."""

    prey: Literal["guilds", "any"] = setting(
        "guilds",
        "What it hunts if eats gives no prey. guilds: hunters eat the other two guilds. any: "
        "whatever has a gut for fresh kills may attack any creature.",
    )
    dodge: float = setting(
        0,
        "The odds that prey of its own speed dodges it. They go as the fourth power of the prey's "
        "speed over its own.",
        (0, 1000),
    )
    least_chance: float = setting(
        0, "It leaves alone what it is less likely to kill, and that does not fear it.", (0, 1)
    )
    kinship: float = setting(1, "It spares those of its kind that are more similar.", (0, 1))


class Plant(Section):
    """Ground cover: a stock of one food on each tile, which is grazed down and grows back to the
    food's energy. A tile has the last plant that its elevation and moisture suit."""

    max_rows = 32
    initial = ("start",)

    food: Name = setting(..., "The plant food that it is.")
    elevation: Range = setting((0, 1), "The elevations at which it grows.", (0, 1))
    moisture: Range = setting((0, 1), "Likewise, from the driest tile to the wettest.", (0, 1))
    regrowth: float = setting(
        0.02, "Its logistic rate of growth, a second. Abundance multiplies it.", (0, 10)
    )
    start: float = setting(1, "The share of a full tile that it begins with.", (0, 1))
    root: float = setting(
        0.2, "What can't be grazed, and grows back, as a share of a full tile.", (0.001, 100)
    )

    def check_in(self, scope: Scope) -> None:
        plants = [name for name, food in scope.scenario.foods.items() if food.diet == "plants"]
        check_name(self.food, plants, f"{scope.key}.food", "plant food")

    def fixed_changes(self, scope: Scope, old: Any) -> Iterable[str]:
        return () if old.plants else [scope.key]  # only a new world can be given its moisture

    def footprint(self, scope: Scope) -> Footprint:
        is_first = scope.key == f"plants.{next(iter(scope.scenario.plants))}"
        tiles = scope.scenario.map.width * scope.scenario.map.height
        return Footprint(world_bytes=_SWARD_BYTES * tiles * is_first)


class Climate(Section):
    """Wet ages and dry ones, which move the plants. Every tile's moisture rises and falls as a sine
    wave, and stays within 0 to 1."""

    swing: float = setting(0, "The most that is added to moisture, or taken from it.", (0, 1))
    period: float = setting(24_000, "Seconds from one wet age to the next.", (1, LONG))

    def unused(self, scope: Scope) -> Unused:
        if not scope.scenario.plants:
            yield ["climate"], Reason("plants", "is empty")
        elif not self.swing:
            yield ["climate.period"], Reason("climate.swing", "is 0")
