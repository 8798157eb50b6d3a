"""Run from hunters, or from an actor that is a threat."""

from wildkin.engine.codes import Guild
from wildkin.engine.params import ActionParams, Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import Sighting
from wildkin.runtime.rng import Key
from wildkin.runtime.tables import Table


@inlined
def is_able(model: Model, state: State, me: Creature, action: ActionParams) -> bool:
    return me.guild != Guild.HUNTER


@inlined
def heading(
    model: Model, state: State, scratch: Scratch, row: int, key: Key, found: Table[Sighting]
) -> float:
    """Head straight away from the threat, which sensing left as the goal."""
    me = state.creatures[row]
    if me.goal_x == me.x and me.goal_y == me.y:
        return float(me.heading)
    return maths.atan2(me.y - me.goal_y, me.x - me.goal_x)
