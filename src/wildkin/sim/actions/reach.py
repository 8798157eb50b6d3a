"""Whether a creature can get at its target, from where, and whether it is there."""

import math

from numpy import float32

from wildkin.engine.codes import NO_ACTOR, NONE, Footing
from wildkin.engine.params import ActionParams, Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.settings import Target
from wildkin.sim.land.gaits import can_stand, depth_at, flies, footing_at
from wildkin.sim.land.paths import can_touch

_FURTHEST_BANK = 4  # tiles from a target, within which a place to stand is sought
_BRINK = 0.02  # tiles inside the edge of its ground, which leaves room for rounding


@inlined
def is_stranded(model: Model, state: State, me: Creature) -> bool:
    """Whether it must first make for ground that suits it. So must a flier that would stop."""
    footing = footing_at(model, state, me.gait, me.x, me.y)
    if not model.minds_footing or footing != Footing.CROSSES:
        return footing == Footing.BARRED
    if me.action == NONE:
        return me.pace == 0
    action = model.actions[me.kind, me.action]
    return me.led or (action.target == Target.NOTHING and not action.moves and me.actor == NO_ACTOR)


@inlined
def is_exposed(model: Model, state: State, row: int, prey: Creature, x: float, y: float) -> bool:
    """Whether prey at (x, y) is neither too high nor too deep for the hunter in `row`."""
    me = state.creatures[row]
    if prey.aloft:
        return flies(model, me)
    kind = model.kinds[me.kind]
    if kind.swims or not model.kinds[prey.kind].swims:
        return True
    return depth_at(model, state, x, y) <= trait(kind.moving.dip, state.genes[row])


@inlined
def foothold(
    model: Model, state: State, me: Creature, action: ActionParams, x: float, y: float
) -> tuple[bool, float, float]:
    """Whether it could stand within reach of a point, and where: there, or on the nearest bank.

    The place is in single precision, as a goal is.
    """
    if not model.minds_footing or can_stand(model, state, me.gait, x, y):
        return True, x, y
    is_on_bank = can_stand(model, state, me.gait, me.x, me.y)
    if is_on_bank and can_touch(model, state, me.x, me.y, x, y, action.stretch):
        return True, me.x, me.y
    reach = min(action.stretch - _BRINK, _FURTHEST_BANK)
    best_x, best_y, least = float(x), float(y), math.inf
    for line in range(int(y - reach), int(y + reach) + 1):
        for column in range(int(x - reach), int(x + reach) + 1):
            bank_x = min(max(float(x), column + _BRINK), column + 1 - _BRINK)
            bank_y = min(max(float(y), line + _BRINK), line + 1 - _BRINK)
            squared = (bank_x - me.x) ** 2 + (bank_y - me.y) ** 2
            is_better = squared < least and can_stand(model, state, me.gait, bank_x, bank_y)
            if is_better and can_touch(model, state, bank_x, bank_y, x, y, reach):
                best_x, best_y, least = bank_x, bank_y, squared
    return least < math.inf, float(float32(best_x)), float(float32(best_y))


@inlined
def is_there(
    model: Model, state: State, scratch: Scratch, me: Creature, action: ActionParams
) -> bool:
    """Whether it is where its action is done, or above that."""
    if action.target == Target.TERRAIN:
        return bool(scratch.distances[me.gait, action.place, int(me.y), int(me.x)] == 0)
    if me.target == NONE and me.actor == NO_ACTOR and action.target != Target.TILE:
        return True
    reach = action.reach
    if model.minds_footing:
        if not can_stand(model, state, me.gait, me.x, me.y):
            return False
        if not can_stand(model, state, me.gait, me.goal_x, me.goal_y):
            reach = action.stretch
    return can_touch(model, state, me.x, me.y, me.goal_x, me.goal_y, reach)


@inlined
def is_level(model: Model, state: State, row: int, action: ActionParams) -> bool:
    """Whether height is no bar to its action. Only an attack can be made on the wing."""
    me = state.creatures[row]
    if action.target != Target.CREATURE or me.target == NONE:
        return action.attacks or not me.aloft
    other = state.creatures[me.target]
    if action.attacks:
        return is_exposed(model, state, row, other, me.goal_x, me.goal_y)
    return not (me.aloft or other.aloft)
