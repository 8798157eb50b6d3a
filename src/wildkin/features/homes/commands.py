"""A host's command for homes. PlaceObject puts one down."""

from typing import Literal

from wildkin.scenario.commands import ID_RANGE, OnCreature
from wildkin.scenario.fields import Whole, setting


class MoveIn(OnCreature):
    """Give a creature a home, in place of any that it has. It stays by the usual rules."""

    native = True
    steps = ("features.homes.letting:move_in",)

    command: Literal["move_in"] = "move_in"
    home: Whole = setting(..., "The id of an object that it can live in.", ID_RANGE)
