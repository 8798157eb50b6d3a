"""What an explanation says of the scents that a creature smells, and of how they turn it."""

import math
from dataclasses import dataclass

from wildkin.engine.engine import Engine
from wildkin.features.scent.smell import response_to, scented_heading, sniff
from wildkin.features.scent.tables import Model, State
from wildkin.runtime import maths
from wildkin.runtime.words import counted
from wildkin.sim.actions.plan import is_roaming
from wildkin.sim.body.body import is_egg

_COMPASS = (
    *("east", "south-east", "south", "south-west"),
    *("west", "north-west", "north", "north-east"),
)


@dataclass(frozen=True)
class Whiff:
    scent: str
    strength: float  # from 0 to 1, without its own marks
    bearing: float | None  # of where it is stronger, in radians clockwise from east
    response: float  # below 0, it avoids the scent

    def __str__(self) -> str:
        if self.bearing is None:
            where = "all around"
        else:
            where = f"from the {_COMPASS[round(self.bearing / math.tau * 8) % 8]}"
        if round(self.response * self.strength, 2) == 0:
            feeling = "pays it no heed"
        else:
            verb = "is drawn to" if self.response > 0 else "shuns"
            feeling = f"{verb} it ({self.response * self.strength:+.2f})"
        return f"It smells {self.scent} {where} at {self.strength:.2f}, and {feeling}."


@dataclass(frozen=True)
class Smelling:
    whiffs: list[Whiff]  # the strongest first
    turn: float | None  # radians to the right at its next thought; None unless it is roaming

    def sentences(self) -> list[str]:
        lines = [str(whiff) for whiff in self.whiffs]
        if not any(whiff.response for whiff in self.whiffs):
            return lines
        if self.turn is None:
            return [*lines, "Scent turns it only while it roams."]
        degrees = round(math.degrees(self.turn))
        if degrees == 0:
            return [*lines, "That keeps it on its course."]
        side = "right" if degrees > 0 else "left"
        return [*lines, f"That turns it {counted(abs(degrees), 'degree')} to the {side}."]


def smelling(engine: Engine, row: int) -> Smelling:
    model, state = Model.of(engine), State.of(engine)
    me, whiffs = state.creatures[row], []
    for channel, name in enumerate(engine.scenario.scents):
        strength, east, south = sniff(state.scent[channel], model.air_cell, me)
        if strength > 0 and not (me.held or is_egg(state, me)):
            bearing = maths.atan2(south, east) if east or south else None
            response = response_to(model, me, state.genes[row], channel)
            whiffs.append(Whiff(name, strength, bearing, response))
    turn = math.remainder(scented_heading(model, state, row) - me.heading, math.tau)
    whiffs.sort(key=lambda whiff: -whiff.strength)
    return Smelling(whiffs, turn if is_roaming(model, me) else None)


def scent_notes(engine: Engine, row: int) -> list[str]:
    return smelling(engine, row).sentences()
