"""Carries out plans, a tick at a time: walk to the target, then work through a bout."""

import math

from numpy import float32

from wildkin.core.jit import inlined, kernel
from wildkin.habitat.paths import is_open, on_map
from wildkin.life.ahead import fetch_distances, fetch_ground, next_creature
from wildkin.life.plan import ON_THE_SPOT, actor_of, drop_plan, give_up, targets_creature
from wildkin.life.turns import HOLD, TURN
from wildkin.model.codes import NO_ACTOR, NONE, Verb
from wildkin.model.engine import Engine
from wildkin.model.laws import ActionLaw, Model, trait
from wildkin.model.scratch import Scratch
from wildkin.model.state import Creature, State

_LONGEST_STRIDE = 0.9  # tiles; a longer one could jump a river
_WALKERS_AHEAD = 8
_STUCK = 0.05  # the share of a step below which one that is steered has gone as far as it can


def move(engine: Engine) -> None:
    engine.in_parallel(_move, int(engine.tally.creatures))


@kernel
def _move(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for row in range(start, stop):
        _prepare(model, state, scratch, min(row + _WALKERS_AHEAD, stop - 1))
        me = next_creature(state, row)
        me.moved = 0.0
        me.finished = False
        ground = model.terrains[state.terrain[int(me.y), int(me.x)]]
        reach = me.speed * ground.speed * model.dt
        if not ground.walkable:
            me.arrived = False
            if me.detouring:  # neither an egg nor one that is held ever is
                _walk(model, state, me, reach, True)
        elif me.seeking:
            _seek(model, state, row, reach)
        elif me.action != NONE and not me.led:
            _pursue(model, state, scratch, row, reach)
        elif me.pace > 0:
            _obey(model, state, me, reach)
        scratch.notes[row] = HOLD * me.engaged + TURN * me.finished


@inlined
def _prepare(model: Model, state: State, scratch: Scratch, row: int) -> None:
    me = state.creatures[row]
    fetch_ground(state, row)
    if me.action != NONE and model.actions[me.kind, me.action].verb == Verb.VISIT:
        fetch_distances(state, scratch, row)


@inlined
def _obey(model: Model, state: State, me: Creature, reach: float) -> None:
    """Walk where it is steered, until it is there or can get no nearer."""
    was_detouring = me.detouring
    _walk(model, state, me, reach, False)
    at_waypoint = was_detouring and not me.detouring
    if me.moved <= (0.0 if at_waypoint else _STUCK * reach):
        drop_plan(me)


@inlined
def _seek(model: Model, state: State, row: int, reach: float) -> None:
    """There is nothing to do at a place but to look round it, and choose again."""
    me = state.creatures[row]
    _walk(model, state, me, reach, False)
    me.travelled += model.dt
    if (me.goal_x - me.x) ** 2 + (me.goal_y - me.y) ** 2 <= ON_THE_SPOT**2:
        drop_plan(me)
    elif me.travelled > trait(model.actions[me.kind, me.action].patience, state.genes[row]):
        give_up(model, state, me)


@inlined
def _pursue(model: Model, state: State, scratch: Scratch, row: int, reach: float) -> None:
    me, genome = state.creatures[row], state.genes[row]
    action = model.actions[me.kind, me.action]
    if targets_creature(action.verb) and me.actor == NO_ACTOR:
        other = state.creatures[me.target]
        me.goal_x, me.goal_y = other.last_x, other.last_y
    on_the_hoof = action.verb == Verb.ROAM or action.verb == Verb.FLEE
    if me.actor != NO_ACTOR and not on_the_hoof:
        me.goal_x, me.goal_y = actor_of(state, me).x, actor_of(state, me).y
    me.arrived = not on_the_hoof and _is_there(scratch, me, action)
    if not me.arrived:
        _walk(model, state, me, reach, False)
        me.arrived = on_the_hoof or _is_there(scratch, me, action)
    if me.arrived and (me.engaged or not action.exclusive or me.actor != NO_ACTOR):
        me.progress += model.dt
        # Half a tick of slack, as tenths of a second don't add up exactly.
        if me.progress + model.dt / 2 >= trait(action.duration, genome):
            me.finished = action.has_effect
            me.progress = 0.0
    else:
        me.finished = me.arrived
        me.waiting &= me.arrived
        me.engaged = False
        me.travelled += model.dt
        if me.travelled > trait(action.patience, genome):
            give_up(model, state, me)


@inlined
def _is_there(scratch: Scratch, me: Creature, action: ActionLaw) -> bool:
    if action.verb == Verb.VISIT:
        return bool(scratch.distances[action.place, int(me.y), int(me.x)] == 0)
    if me.target == NONE and me.actor == NO_ACTOR:
        return True
    return (me.goal_x - me.x) ** 2 + (me.goal_y - me.y) ** 2 <= action.reach**2


@inlined
def _walk(model: Model, state: State, me: Creature, reach: float, swimming: bool) -> None:
    """Go up to `reach` tiles toward the waypoint or goal, sliding along whatever is in the way."""
    dx = (me.way_x if me.detouring else me.goal_x) - me.x
    dy = (me.way_y if me.detouring else me.goal_y) - me.y
    distance = math.sqrt(dx * dx + dy * dy)
    if distance <= reach:
        reach = distance
        me.detouring = False
    from_x, from_y = me.x, me.y
    while reach > 0:
        stride = min(reach, _LONGEST_STRIDE)
        reach -= stride
        x = float(float32(me.x + dx * stride / distance))
        y = float(float32(me.y + dy * stride / distance))
        # One axis at a time, so that it never slips between two tiles that touch at a corner.
        if _may_enter(model, state, x, me.y, swimming):
            me.x = x
        if _may_enter(model, state, me.x, y, swimming):
            me.y = y
    me.moved = math.sqrt((me.x - from_x) ** 2 + (me.y - from_y) ** 2)


@inlined
def _may_enter(model: Model, state: State, x: float, y: float, swimming: bool) -> bool:
    return on_map(state, x, y) if swimming else is_open(model, state, x, y)
