"""Commands for spawners and objects. Food can be a gift, so PlaceFood is in features/hand."""

from typing import Annotated, Literal

from wildkin.scenario.commands import BaseCommand, InCircle, RowOf, Summary, X, Y
from wildkin.scenario.fields import setting


class PlaceObject(BaseCommand):
    """Put down an object, such as a bed or a campfire."""

    timed = native = True
    adds = {"things": 1}
    steps = ("sim.food.orders:place_object", "sim.land.settling:wash_ashore")

    command: Literal["place_object"] = "place_object"
    object: Annotated[str, RowOf("objects", "an object")] = setting(..., "The name of an object.")
    x: X
    y: Y

    def summary(self) -> Summary:
        return Summary("put down", self.object)


class PlaceSpawner(BaseCommand):
    """Add a spawner."""

    timed = native = changes_land = True
    adds = {"spawners": 1}
    steps = ("sim.food.orders:place_spawner",)

    command: Literal["place_spawner"] = "place_spawner"
    spawner: Annotated[str, RowOf("spawners", "a spawner")] = setting(..., "The name of a spawner.")
    x: X
    y: Y

    def summary(self) -> Summary:
        return Summary("plant", self.spawner)


class RemoveSpawners(InCircle):
    """Take away every spawner in a circle."""

    label = "clear plants"
    timed = native = changes_land = True
    usual_radius, radius_limits = 1, (0.1, 8192)
    steps = ("sim.food.orders:remove_spawners",)

    command: Literal["remove_spawners"] = "remove_spawners"


class SetAbundance(BaseCommand):
    """Change how often every spawner drops food."""

    timed = native = True
    steps = ("sim.food.orders:set_abundance",)

    command: Literal["set_abundance"] = "set_abundance"
    level: float = setting(..., "1 is the scenario's rate, and 0 is no food at all.", (0, 10))

    def summary(self) -> Summary:
        return Summary("food", amount=self.level)
