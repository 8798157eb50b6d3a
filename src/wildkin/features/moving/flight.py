"""Taking off and landing. The core moves a flier as it does any other, and reads `aloft`."""

import math

from wildkin.engine.codes import NONE
from wildkin.engine.params import Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.system import serial
from wildkin.features.moving.tables import State
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.reach import is_there
from wildkin.sim.body.body import is_egg
from wildkin.sim.land.gaits import can_stand, flies
from wildkin.sim.land.paths import is_clear

_COURTING = 3.0  # tiles beyond its reach from which a suitor brings its partner down
_GLIDE = 0.6  # tiles of height for each tile that is left to go
_SKIMMING = 0.1  # tiles; the least height over what it can't land on


@serial
def fly(model: Model, state: State, scratch: Scratch) -> None:
    """Serial, as suitors write to their partners. The result is the same in any order."""
    fliers, count = scratch.turns, 0
    for row in range(state.counters[0].creatures * state.wings.shape[1]):
        if flies(model, state.creatures[row]):
            _court(model, state, row)
            fliers[count] = row
            count += 1
    for row in fliers[:count]:
        me, genome, wings = state.creatures[row], state.genes[row], state.wings[row, 0]
        params = model.kinds[me.kind].flight
        if me.held or is_egg(state, me):
            wings.altitude = 0.0
        else:
            wish = min(_height_wished(model, state, scratch, row), trait(params.altitude, genome))
            climb = trait(params.climb, genome) * model.dt
            wings.altitude = min(max(wish, wings.altitude - climb), wings.altitude + climb)
        me.aloft, wings.courted = wings.altitude > 0, False
        cost = min(me.energy, me.aloft * trait(params.cost, genome) * me.bulk * model.dt)
        me.energy -= cost
        me.burned += cost


@inlined
def _court(model: Model, state: State, row: int) -> None:
    me = state.creatures[row]
    if me.target == NONE or not model.actions[me.kind, me.action].pairs:
        return
    other, near = state.creatures[me.target], model.actions[me.kind, me.action].reach + _COURTING
    if (other.x - me.x) ** 2 + (other.y - me.y) ** 2 <= near * near:
        state.wings[me.target, 0].courted = True


@inlined
def _height_wished(model: Model, state: State, scratch: Scratch, row: int) -> float:
    """0 to be on the ground, and infinity to cruise. It glides down as it nears its goal."""
    me = state.creatures[row]
    left = math.sqrt((me.goal_x - me.x) ** 2 + (me.goal_y - me.y) ** 2)
    can_land = can_stand(model, state, me.gait, me.x, me.y)
    is_cruising = False
    if me.action != NONE and not me.led:
        action = model.actions[me.kind, me.action]
        if action.escapes or (action.attacks and _is_after_flier(state, row)):
            return math.inf
        is_cruising = action.moves and me.speed > 0
        would_stop = can_land and not (action.moves or me.seeking)
        if would_stop and is_there(model, state, scratch, me, action):
            return 0.0
    elif can_land and me.pace == 0:
        return 0.0
    hop = trait(model.kinds[me.kind].flight.hop, state.genes[row])
    would_walk = state.wings[row, 0].courted or (left <= hop and not is_cruising)
    on_foot = model.gaits[me.gait].on_foot
    if can_land and would_walk and is_clear(model, state, on_foot, me, me.goal_x, me.goal_y):
        return 0.0
    return math.inf if is_cruising else max(_SKIMMING, _GLIDE * left)


@inlined
def _is_after_flier(state: State, row: int) -> bool:
    target = state.creatures[row].target
    return target != NONE and state.creatures[target].aloft
