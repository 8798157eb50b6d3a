"""Carries out plans, a tick at a time: walk to the target, then work through a bout."""

import math

from numpy import float32

from wildkin.engine.codes import NO_ACTOR, NONE, Verb
from wildkin.engine.engine import Engine
from wildkin.engine.params import ActionParams, Model, trait
from wildkin.engine.prefetch import fetch_distances, fetch_ground, next_creature
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined, kernel
from wildkin.sim.actions.plan import ON_THE_SPOT, actor_of, drop_plan, give_up, targets_creature
from wildkin.sim.actions.turns import HOLD, TURN
from wildkin.sim.land.paths import can_touch, is_open, on_map

_LONGEST_STRIDE = 0.9  # tiles; a longer one could jump a river
_WALKERS_AHEAD = 8
_NEARNESS = 0.95  # of an action's reach, where it stops, so that rounding leaves it within that
_FOLLOWS = 4  # a bit of its note, beside HOLD and TURN
_STUCK = 0.05  # the share of a step below which one that is steered has gone as far as it can


def move(engine: Engine) -> None:
    """Followers go second, or a long tick would let them catch others where those once stood."""
    engine.in_parallel(_move, int(engine.counters.creatures))
    engine.in_parallel(_follow, int(engine.counters.creatures))


@kernel
def _move(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for row in range(start, stop):
        _prepare(model, state, scratch, min(row + _WALKERS_AHEAD, stop - 1))
        me = next_creature(state, row)
        me.moved = 0.0
        me.finished = False
        ground = model.terrains[state.terrain[int(me.y), int(me.x)]]
        step, follows = me.speed * ground.speed * model.dt, False
        if not ground.walkable:
            me.arrived = False
            if me.detouring:  # neither an egg nor one that is held ever is
                _walk(model, state, me, step, 0.0, True)
        elif me.seeking:
            _seek(model, state, row, step)
        elif me.action != NONE and not me.led:
            verb = model.actions[me.kind, me.action].verb
            follows = targets_creature(verb) & (me.actor == NO_ACTOR)
            if not follows:
                _pursue(model, state, scratch, row, step)
        elif me.pace > 0:
            _obey(model, state, me, step)
        scratch.notes[row] = HOLD * me.engaged + TURN * me.finished + _FOLLOWS * follows


@kernel
def _follow(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for row in range(start, stop):
        if not scratch.notes[row] & _FOLLOWS:
            continue
        me = state.creatures[row]
        other = state.creatures[me.target]
        if scratch.notes[me.target] & _FOLLOWS:  # another thread may be moving it
            me.goal_x, me.goal_y = other.last_x, other.last_y
        else:
            me.goal_x, me.goal_y = other.x, other.y
        ground = model.terrains[state.terrain[int(me.y), int(me.x)]]
        _pursue(model, state, scratch, row, me.speed * ground.speed * model.dt)
        scratch.notes[row] = HOLD * me.engaged + TURN * me.finished + _FOLLOWS


@inlined
def _prepare(model: Model, state: State, scratch: Scratch, row: int) -> None:
    me = state.creatures[row]
    fetch_ground(state, row)
    if me.action != NONE and model.actions[me.kind, me.action].verb == Verb.VISIT:
        fetch_distances(state, scratch, row)


@inlined
def _obey(model: Model, state: State, me: Creature, step: float) -> None:
    """Walk where it is steered, until it is there or can get no nearer."""
    was_detouring = me.detouring
    _walk(model, state, me, step, 0.0, False)
    at_waypoint = was_detouring and not me.detouring
    if me.moved <= (0.0 if at_waypoint else _STUCK * step):
        drop_plan(me)


@inlined
def _seek(model: Model, state: State, row: int, step: float) -> None:
    """There is nothing to do at a place but to look round it, and choose again."""
    me = state.creatures[row]
    _walk(model, state, me, step, 0.0, False)
    me.travelled += model.dt
    if (me.goal_x - me.x) ** 2 + (me.goal_y - me.y) ** 2 <= ON_THE_SPOT**2:
        drop_plan(me)
    elif me.travelled > trait(model.actions[me.kind, me.action].patience, state.genes[row]):
        give_up(model, state, me)


@inlined
def _pursue(model: Model, state: State, scratch: Scratch, row: int, step: float) -> None:
    """Only the part of a tick that it spends at its target counts toward a bout."""
    me, genome = state.creatures[row], state.genes[row]
    action = model.actions[me.kind, me.action]
    on_the_hoof = action.verb == Verb.ROAM or action.verb == Verb.FLEE
    if me.actor != NO_ACTOR and not on_the_hoof:
        me.goal_x, me.goal_y = actor_of(state, me).x, actor_of(state, me).y
    share, was_there = 1.0, me.arrived or on_the_hoof
    me.arrived = not on_the_hoof and _is_there(model, state, scratch, me, action)
    if not me.arrived:
        has_target = not on_the_hoof and action.verb != Verb.VISIT
        unspent = _walk(model, state, me, step, _NEARNESS * action.reach * has_target, False)
        me.arrived = on_the_hoof or _is_there(model, state, scratch, me, action)
        share = 1.0 if was_there else unspent
    if me.arrived and (me.engaged or not action.exclusive or me.actor != NO_ACTOR):
        me.progress += share * model.dt
        # A bout ends in the nearest tick, and the next one makes up the difference.
        over = me.progress - trait(action.duration, genome)
        if over >= -model.dt / 2:
            me.finished = action.has_effect
            me.progress = min(over, model.dt / 2)
    else:
        me.finished = me.arrived
        me.waiting &= me.arrived
        me.engaged = False
        me.travelled += model.dt
        if me.travelled > trait(action.patience, genome):
            give_up(model, state, me)


@inlined
def _is_there(
    model: Model, state: State, scratch: Scratch, me: Creature, action: ActionParams
) -> bool:
    if action.verb == Verb.VISIT:
        return bool(scratch.distances[action.place, int(me.y), int(me.x)] == 0)
    if me.target == NONE and me.actor == NO_ACTOR:
        return True
    return can_touch(model, state, me.x, me.y, me.goal_x, me.goal_y, action.reach)


@inlined
def _walk(
    model: Model, state: State, me: Creature, step: float, short: float, swimming: bool
) -> float:
    """Go up to `step` tiles toward the waypoint, or to `short` of the goal, sliding along whatever
    is in the way. Returns the share of the step that it had no need of."""
    dx = (me.way_x if me.detouring else me.goal_x) - me.x
    dy = (me.way_y if me.detouring else me.goal_y) - me.y
    distance = math.sqrt(dx * dx + dy * dy)
    left, unspent = distance if me.detouring else max(0.0, distance - short), 0.0
    if left <= step:
        unspent = 1 - left / step if step > 0 else 0.0
        me.detouring = False
        me.slip_x = me.slip_y = 0.0
    left = min(left, step)
    east = south = 0.0
    while left > 0:
        stride = min(left, _LONGEST_STRIDE)
        left -= stride
        across, down = dx * stride / distance, dy * stride / distance
        x, y = me.x + (across + me.slip_x), me.y + (down + me.slip_y)
        # One axis at a time, so that it never slips between two tiles that touch at a corner.
        if _may_enter(model, state, float(float32(x)), me.y, swimming):
            me.x, me.slip_x = x, x - float(float32(x))
            east += across
        if _may_enter(model, state, me.x, float(float32(y)), swimming):
            me.y, me.slip_y = y, y - float(float32(y))
            south += down
    me.detouring &= (me.x != me.way_x) | (me.y != me.way_y)  # rounding may have put it there
    me.moved = math.sqrt(east * east + south * south)
    return unspent


@inlined
def _may_enter(model: Model, state: State, x: float, y: float, swimming: bool) -> bool:
    return on_map(state, x, y) if swimming else is_open(model, state, x, y)
