"""A host's command for homes. PlaceObject puts one down."""

from typing import TYPE_CHECKING, Literal

from wildkin.runtime.errors import WildkinError
from wildkin.scenario.commands import ID_RANGE, OnCreature
from wildkin.scenario.fields import Whole, setting

if TYPE_CHECKING:
    from wildkin.engine.engine import Engine


class MoveIn(OnCreature):
    """Give a creature a home, in place of any that it has. It stays by the usual rules."""

    command: Literal["move_in"] = "move_in"
    home: Whole = setting(..., "The id of an object that it can live in.", ID_RANGE)

    def execute(self, engine: "Engine") -> None:
        from wildkin.features.homes.letting import let

        row = engine.row_of(self.id)
        kind = engine.names.kinds[engine.state.creatures[row].kind]
        if not engine.scenario.biologies[kind].home.enabled:
            raise WildkinError(
                f"Creature {self.id} can't have a home. Set kinds.{kind}.home.enabled."
            )
        let(engine, row, self.home)
