"""Commands for spawners and objects. Food can be a gift, so PlaceFood is in features/hand."""

from typing import TYPE_CHECKING, Annotated, Literal

import numpy as np

from wildkin.runtime.errors import CommandError
from wildkin.runtime.words import spaced
from wildkin.scenario.commands import BaseCommand, InCircle, RowOf, Summary, X, Y
from wildkin.scenario.fields import setting

if TYPE_CHECKING:
    from wildkin.engine.engine import Engine


class PlaceObject(BaseCommand):
    """Put down an object, such as a bed or a campfire."""

    timed = True
    adds = {"things": 1}

    command: Literal["place_object"] = "place_object"
    object: Annotated[str, RowOf("objects", "an object")] = setting(..., "The name of an object.")
    x: X
    y: Y

    def summary(self) -> Summary:
        return Summary("put down", self.object)

    def execute(self, engine: "Engine") -> None:
        from wildkin.sim.food.food import import_things
        from wildkin.sim.land import editing, places

        x, y = np.array([places.open_place(engine, self)]).T.copy()
        import_things(engine, engine.names.things.index(self.object), 0.0, x, y)
        editing.wash_ashore(engine, np.array([engine.counters.things - 1]))


class PlaceSpawner(BaseCommand):
    """Add a spawner."""

    timed = changes_land = True
    adds = {"spawners": 1}

    command: Literal["place_spawner"] = "place_spawner"
    spawner: Annotated[str, RowOf("spawners", "a spawner")] = setting(..., "The name of a spawner.")
    x: X
    y: Y

    def summary(self) -> Summary:
        return Summary("plant", self.spawner)

    def execute(self, engine: "Engine") -> None:
        """Its first drop is a whole interval away, so placing and removing it yields no food."""
        from wildkin.sim.land.places import spot, terrain_at

        type_id = engine.names.spawners.index(self.spawner)
        x, y = spot(engine, self.x, self.y)
        code, food = terrain_at(engine, x, y), engine.model.spawners[type_id].food
        if not engine.model.beds[food, code]:
            ground = engine.names.terrain[code]
            if beds := " or ".join(engine.scenario.foods[engine.names.things[food]].terrain):
                raise CommandError(
                    f"({self.x:.10g}, {self.y:.10g}) is {ground}, and {self.spawner} needs {beds}.",
                    f"That is {spaced(ground)}, and it grows only in {spaced(beds)}.",
                )
            raise CommandError(
                f"({self.x:.10g}, {self.y:.10g}) is {ground}, where nothing can stand. "
                "Choose dry land.",
                f"That is {spaced(ground)}, where nothing can grow. Choose dry land.",
            )
        engine.make_room(spawners=1)
        engine.counters.spawners += 1
        new = engine.spawners[-1]
        new.x, new.y, new.type_id = x, y, type_id
        new.next_drop = engine.counters.ripening + engine.model.spawners[type_id].ticks


class RemoveSpawners(InCircle):
    """Take away every spawner in a circle."""

    label = "clear plants"
    timed = changes_land = True
    usual_radius, radius_limits = 1, (0.1, 8192)

    command: Literal["remove_spawners"] = "remove_spawners"

    def execute(self, engine: "Engine") -> None:
        from wildkin.runtime.maths import hypot
        from wildkin.sim.food.food import keep_spawners

        x, y, radius = self.circle(engine.scenario.map)
        spawners = engine.spawners
        outside = hypot(spawners["x"] - x, spawners["y"] - y) > radius
        keep_spawners(engine, outside)


class SetAbundance(BaseCommand):
    """Change how often every spawner drops food."""

    timed = True

    command: Literal["set_abundance"] = "set_abundance"
    level: float = setting(..., "1 is the scenario's rate, and 0 is no food at all.", (0, 10))

    def summary(self) -> Summary:
        return Summary("food", amount=self.level)

    def execute(self, engine: "Engine") -> None:
        engine.counters.abundance = self.level
