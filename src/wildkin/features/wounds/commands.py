"""A host's commands that hurt and frighten creatures."""

from typing import Literal

from wildkin.scenario.commands import InCircle, OnCreature
from wildkin.scenario.fields import LONG, setting


class Hurt(OnCreature):
    """Take away some of a creature's health. It wakes, and with none left it dies."""

    native = True
    adds = {"things": 1}
    allocates = ("wounds",)
    steps = ("features.wounds.orders:hurt", "sim.body.removal:BURIAL_OF_ONE")

    command: Literal["hurt"] = "hurt"
    amount: float = setting(..., "Full health is 1.", (0, LONG))
    by: str | None = setting(None, "The name of an actor, which it then flees from or fights.")


class MakeNoise(InCircle):
    """Startle the creatures in a circle. They wake, and flee from its centre."""

    label = "make a noise"
    timed = native = True
    usual_radius, radius_limits = 16, (0, 8192)
    allocates = ("wounds",)
    steps = ("features.wounds.orders:make_noise",)

    command: Literal["make_noise"] = "make_noise"
    by: str | None = setting(None, "The actor that makes it, whose tame creatures ignore it.")
