"""The hand's commands: carrying creatures and things, and offering gifts."""

from typing import TYPE_CHECKING, Annotated, Literal

from wildkin.runtime.errors import CommandError
from wildkin.scenario.commands import (
    ID_RANGE,
    BaseCommand,
    OnCreature,
    OnThing,
    OptionalId,
    RowOf,
    Summary,
    X,
    Y,
)
from wildkin.scenario.fields import LONG, require, setting
from wildkin.sim.body.commands import Move

if TYPE_CHECKING:
    from wildkin.engine.engine import Engine
    from wildkin.scenario.schema import Scenario


class PickUp(OnCreature):
    """Lift a creature or an egg out of the world's reach. It, and any partner, stops at once."""

    label = "move"
    by_hand = True
    steps = ("features.hand.orders:pick_up", "features.hand.swallowing:SEIZING")

    command: Literal["pick_up"] = "pick_up"


class Drop(OnCreature):
    """Put down what was picked up. One that needs to mate does so with the nearest beside it."""

    label = "move"
    by_hand = True

    command: Literal["drop"] = "drop"
    x: X
    y: Y
    to: OptionalId = setting(
        None, "The only one that it may mate with, wherever that is.", ID_RANGE
    )
    alone: bool = setting(False, "Whether it is put down with no match at all.")

    def _check(self) -> None:
        require(self.to != self.id, "to", "is the creature itself. Name another.")
        require(
            self.to is None or not self.alone, "alone", "can't be given with to. Leave one out."
        )

    def execute(self, engine: "Engine") -> None:
        from wildkin.features.hand.carrying import match_with, match_with_nearest

        row = engine.row_of(self.id)
        if not engine.state.creatures[row].held:
            raise CommandError(
                f"Creature {self.id} is not held. Pick it up first.", "That creature is not held."
            )
        partner = None if self.to is None else engine.row_of(self.to)
        Move(id=self.id, x=self.x, y=self.y).execute(engine)
        engine.state.creatures[row].held = False
        if partner is not None:
            match_with(engine, row, partner)
        elif not self.alone:
            match_with_nearest(engine, row)


class PickUpThing(OnThing):
    """Lift a piece of food or an object. Whoever is using it, or heading for it, chooses again."""

    steps = ("features.hand.orders:pick_up_thing",)

    command: Literal["pick_up_thing"] = "pick_up_thing"


class DropThing(OnThing):
    """Put down a thing that was picked up, perhaps as a gift."""

    command: Literal["drop_thing"] = "drop_thing"
    x: X
    y: Y
    to: OptionalId = setting(None, "A creature that is offered it.", ID_RANGE)

    def execute(self, engine: "Engine") -> None:
        from wildkin.engine.orders import run_steps
        from wildkin.features.hand import gifts
        from wildkin.sim import directory
        from wildkin.sim.land import places, settling

        if not engine.state.things[self.row(engine)].held:
            raise CommandError(
                f"Thing {self.id} is not held. Pick it up first.", "That is not held."
            )
        x, y = places.open_place(engine, self)
        taker = gifts.ready_taker(engine, self.to)
        row = self.row(engine)  # again, as the taker may have finished another thing
        thing = engine.state.things[row]
        thing.x, thing.y, thing.held = x, y, False
        run_steps(engine, settling.wash_ashore, thing=row)
        directory.refile_thing(engine.state, engine.scratch, row)
        if taker is not None:
            gifts.offer(engine, taker, row)


class PlaceFood(BaseCommand):
    """Put down one piece of food."""

    timed = by_hand = native = True
    adds = {"things": 1}
    left_to_python = ("to",)
    steps = ("features.hand.orders:place_food", "features.fungi.growth:endow")

    command: Literal["place_food"] = "place_food"
    food: Annotated[str, RowOf("foods", "a food")] = setting(..., "The name of a food.")
    x: X
    y: Y
    to: OptionalId = setting(None, "A creature that is offered it.", ID_RANGE)
    energy: float | None = setting(None, "By default, the food's usual energy.", (0.001, LONG))
    bait: bool = setting(
        False, "For meat: whether hunters eat it too, and the hungry smell it from afar."
    )

    def check(self, scenario: "Scenario") -> None:
        super().check(scenario)
        is_meat = scenario.foods[self.food].diet == "carrion"
        require(is_meat or not self.bait, "bait", f"is only for meat, and {self.food} is a plant.")

    def summary(self) -> Summary:
        return Summary("put down", self.food)

    def execute(self, engine: "Engine") -> None:
        from wildkin.features.hand import gifts
        from wildkin.sim.land.places import open_place

        if self.to is not None:
            open_place(engine, self)  # before the taker swallows
        taker = gifts.ready_taker(engine, self.to)
        super().execute(engine)
        if taker is not None:
            gifts.offer(engine, taker, int(engine.counters.things) - 1)
