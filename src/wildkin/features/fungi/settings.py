"""Settings of fungi, and of the stomachs that meet them."""

import math
from collections.abc import Iterator
from typing import Any

from wildkin.scenario.fields import (
    LONG,
    Maybe,
    Name,
    NumberOrGene,
    Range,
    Section,
    Whole,
    check_limit,
    check_name,
    require,
    setting,
)
from wildkin.scenario.hooks import FOUNDED, ONE_TICK, Footprint, Reason, Scope, Unused, keys_in
from wildkin.scenario.problems import show
from wildkin.sim.land.settings import Map

FUNGUS_GENES = ("spread", "nourishment", "toxin")
MAX_PLOTS = 10_000_000


class Fungi(Section):
    """Mushrooms, which grow and spread by spores. Each has three genes from 0 to 1. With no food
    named, fungi are off."""

    switch = "food"

    food: Maybe[Name] = setting(
        None,
        "The plant food that is alive. Its energy is the largest cap's, it lasts that long on "
        "average, and its pieces at the start are the founders.",
    )
    soil: list[str] = setting([], "The terrains that it grows on; with none, all that are land.")
    plot: Whole = setting(
        3, "Tiles along the side of a plot. A spore takes only in an empty one.", (1, 64)
    )
    interval: float = setting(1, "Seconds between spurts of growth.", (0.001, 60))
    growth: float = setting(0.6, "Energy that a cap gains in a second, until ripe.", (0.001, LONG))
    button: float = setting(
        0.3, "A cap with less than this share of the largest's energy is overlooked.", (0, 1)
    )
    smallest: float = setting(0.4, "The share at which a cap of no nourishment is ripe.", (0.01, 1))
    spores: float = setting(
        0.4, "Spores a second from the largest cap, before costs; at most one a spurt.", (0, 1000)
    )
    spore_range: Range = setting(
        (2, 12), "How far spores fly, at a spread of 0 and of 1.", (0, 1000)
    )
    toxin_cost: float = setting(
        0.5, "The share of its growth and its spores that it loses at a toxin of 1.", (0, 1)
    )
    nourishment_cost: float = setting(
        0.5, "The share of its spores that it loses at a nourishment of 1.", (0, 1)
    )
    spread: Range = setting((0.3, 0.7), "Founders draw this gene evenly from here.", (0, 1))
    nourishment: Range = setting((0.3, 0.7), "Founders draw this gene evenly from here.", (0, 1))
    toxin: Range = setting((0, 0.2), "Founders draw this gene evenly from here.", (0, 1))
    mutation_size: float = setting(0.04, "The deviation of each gene from its parent's.", (0, 10))
    frozen: list[str] = setting(
        [], "For controls: genes that every spore draws as a founder does, so they can't evolve."
    )

    def shape(self, land: Map) -> tuple[int, int]:
        """Return the rows and columns of plots."""
        return -(-land.height // self.plot), -(-land.width // self.plot)

    def check_in(self, scope: Scope) -> None:
        if not self.food:
            return
        scenario = scope.scenario
        plants = [name for name, food in scenario.foods.items() if food.diet == "plants"]
        check_name(self.food, plants, "fungi.food", "plant food")
        for name, spawner in scenario.spawners.items():
            require(
                spawner.food != self.food,
                f"spawners.{name}.food",
                "is fungi.food, which comes only from spores. Name another food.",
            )
        land = [name for name, terrain in scenario.terrain.items() if terrain.walkable]
        for terrain in self.soil:
            check_name(terrain, land, "fungi.soil", "walkable terrain")
        for gene in self.frozen:
            check_name(gene, FUNGUS_GENES, "fungi.frozen", "gene of fungi")
        require(
            self.button <= self.smallest,
            "fungi.button",
            f"is above fungi.smallest, {show(self.smallest)}, so some ripe caps would never be "
            "eaten. Lower it.",
        )
        plots = math.prod(self.shape(scenario.map))
        check_limit(plots, MAX_PLOTS, "fungi.plot", "plots", "Raise it.")

    def check_ground(self, scope: Scope, land: list[str]) -> None:
        scenario = scope.scenario
        if self.food and self.soil and scenario.by_area(scenario.foods[self.food].per_1000_tiles):
            require(
                set(self.soil) & set(land),
                f"foods.{self.food}",
                "has no land to stand on: no terrain in fungi.soil is on the map. "
                f"Name some that are, as in fungi.soil = {show(land[:3])}.",
            )

    def fixed_changes(self, scope: Scope, old: Any) -> Iterator[str]:
        """Fungi may be switched on, but only with a food that is new."""
        if self.food != old.fungi.food and (old.fungi.food or self.food in old.foods):
            yield "fungi.food"

    def unused(self, scope: Scope) -> Unused:
        if not self.food:
            return
        yield keys_in(f"foods.{self.food}", "energy diet lasts"), None  # with no spawner
        if set(self.frozen) == set(FUNGUS_GENES):
            yield ["fungi.mutation_size"], Reason("fungi.frozen", "names every gene")
        if scope.swept and scope.scenario.ticks(self.interval) == 1:
            yield ["fungi.interval"], ONE_TICK
        if scope.begun and not scope.scenario.is_timed("place_food", "food", self.food):
            yield (f"fungi.{gene}" for gene in FUNGUS_GENES if gene not in self.frozen), FOUNDED

    def footprint(self, scope: Scope) -> Footprint:
        plots = math.prod(self.shape(scope.scenario.map))
        return Footprint(creature_bytes=40, world_bytes=29 * plots)


class Stomach(Section):
    """What mushrooms do to a creature, and it for them. The dose in a bite is the mushroom's toxin
    less the eater's tolerance."""

    tolerance: NumberOrGene = setting(0, "The toxin that it can eat with no risk.", (0, 1))
    sickening_dose: NumberOrGene = setting(
        0.3, "The dose that is sure to sicken it. Half of that does so half the time.", (0.001, 100)
    )
    sickness: NumberOrGene = setting(
        5, "Energy that it brings up when sickened, with the bite, at size 1.", (0, LONG)
    )
    aversion: NumberOrGene = setting(
        40, "Seconds for which it then shuns mushrooms that are as toxic or more.", (0, LONG)
    )
    carriage: NumberOrGene = setting(
        0.5, "The chance of carrying a spore from a bite kept down, at a nourishment of 1.", (0, 1)
    )
    passage: NumberOrGene = setting(20, "Seconds until it drops that spore.", (0, LONG))

    def unused(self, scope: Scope) -> Unused:
        if not scope.scenario.fungi.food:
            yield ["stomach"], Reason("fungi.food", "is not set")
        if self.carriage == 0:
            yield ["stomach.passage"], Reason("stomach.carriage", "is 0")
