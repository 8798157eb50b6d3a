"""A host's commands that take food and objects out of the world."""

from typing import Literal

from wildkin.scenario.commands import OnThing
from wildkin.scenario.fields import LONG, setting


class Harvest(OnThing):
    """Take energy from a carcass or other food, its fresh meat first. Says what was taken."""

    label = "harvest"
    native = takes = True
    steps = ("features.meat.taking:harvest", "sim.body.removal:clear_if_spent")

    command: Literal["harvest"] = "harvest"
    energy: float = setting(..., "The most to take. With none left, the piece is gone.", (0, LONG))


class RemoveThing(OnThing):
    """Take a whole carcass, piece of food or object out of the world. Says what was taken."""

    label = "remove a thing"
    native = takes = True
    steps = ("features.meat.taking:remove", "sim.body.removal:clear_if_spent")

    command: Literal["remove_thing"] = "remove_thing"
