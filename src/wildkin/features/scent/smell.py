"""Smell: each scent turns a roaming creature toward where it is stronger, or away."""

import math

from wildkin.engine.params import trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature
from wildkin.engine.system import parallel, thinkers
from wildkin.features.scent.air import strength_to
from wildkin.features.scent.tables import Model, State
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array
from wildkin.sim.actions.plan import is_roaming


@parallel(thinkers)
def follow_noses(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Comes before steering, which blends the heading with the flock's and finds an open way."""
    for row in scratch.thinkers[start:stop]:
        me = state.creatures[row]
        if is_roaming(model, me):
            me.heading = scented_heading(model, state, row)


@inlined
def scented_heading(model: Model, state: State, row: int) -> float:
    """Its heading, with a weight of 1, and the pull of every scent that it responds to."""
    me = state.creatures[row]
    pull_x = pull_y = 0.0
    for channel in range(len(state.scent)):
        response = response_to(model, me, state.genes[row], channel)
        if response != 0:
            strength, east, south = sniff(state.scent[channel], model.air_cell, me)
            pull_x += response * strength * east
            pull_y += response * strength * south
    if pull_x == 0 and pull_y == 0:
        return float(me.heading)
    return maths.atan2(maths.sin(me.heading) + pull_y, maths.cos(me.heading) + pull_x)


@inlined
def response_to(model: Model, me: Creature, genome: Array, channel: int) -> float:
    params = model.smells[me.kind, channel]
    courting = trait(params.courting_responses, genome) if me.willing else 0.0
    return trait(params.responses, genome) + courting


@inlined
def sniff(cells: Array, cell: int, me: Creature) -> tuple[float, float, float]:
    """A scent's strength where it stands, and the unit vector up its slope, if it has one."""
    x, y = int(me.x) // cell, int(me.y) // cell
    east = south = 0.0
    for aside in (-1, 0, 1):
        weight = 2 - abs(aside)  # Sobel's
        east += weight * (
            strength_to(me.id, cells, x + 1, y + aside)
            - strength_to(me.id, cells, x - 1, y + aside)
        )
        south += weight * (
            strength_to(me.id, cells, x + aside, y + 1)
            - strength_to(me.id, cells, x + aside, y - 1)
        )
    slope = math.sqrt(east * east + south * south)
    if slope > 0:
        east, south = east / slope, south / slope
    return strength_to(me.id, cells, x, y), east, south
