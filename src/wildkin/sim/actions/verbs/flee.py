"""Run from those that it fears, or from an actor that is a threat."""

from wildkin.engine.params import ActionParams, Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import Sighting
from wildkin.runtime.rng import Key
from wildkin.runtime.tables import Table
from wildkin.sim.food.predation import sort_of


@inlined
def is_able(model: Model, state: State, me: Creature, action: ActionParams) -> bool:
    return model.sorts[sort_of(me)].is_wary


@inlined
def heading(
    model: Model, state: State, scratch: Scratch, row: int, key: Key, found: Table[Sighting]
) -> float:
    """Head straight away from the threat, which sensing left as the goal."""
    me = state.creatures[row]
    if me.goal_x == me.x and me.goal_y == me.y:
        return float(me.heading)
    return maths.atan2(me.y - me.goal_y, me.x - me.goal_x)
