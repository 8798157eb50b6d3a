"""Carries out plans, a tick at a time: walk to the target, then work through a bout."""

import math

from numpy import float32

from wildkin.engine.codes import NO_ACTOR, NONE, Footing
from wildkin.engine.directory import TETHER
from wildkin.engine.params import Model, trait
from wildkin.engine.prefetch import fetch_distances, fetch_ground, fetch_target, fetch_walker
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.engine.system import creatures, parallel
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import (
    ON_THE_SPOT,
    actor_of,
    drop_plan,
    follows_creature,
    give_up,
    plan_group,
    plan_groups,
)
from wildkin.sim.actions.reach import is_level, is_stranded, is_there
from wildkin.sim.actions.settings import Target
from wildkin.sim.actions.turns import HOLD, TURN
from wildkin.sim.directory import note_loose
from wildkin.sim.land.gaits import WALKING, ease_of, footing_at, is_closed

_LONGEST_STRIDE = 0.9  # tiles; a longer one could jump a river
_BLOCK = 128  # rows that are grouped at a time, and stay in the processor's nearest cache
_WALKERS_AHEAD = 8
_LARGE_MAP = 2**18  # tiles; the ground of a smaller one stays in the processor's caches
_NEARNESS = 0.95  # a creature stops at this share of its reach, which leaves room for rounding
_FOLLOWS = 4  # a bit in `Scratch.notes`, beside HOLD and TURN: its target is a creature
_STUCK = 0.05  # a steered creature stops once it covers less than this share of a step


@parallel(creatures)
def move(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Two copies, so that the compiler drops every test of footing from the second."""
    if model.minds_footing:
        _move_by_plan(model, state, scratch, start, stop)
    else:
        _move_by_plan(model, state, scratch, start, stop)


@inlined
def _move_by_plan(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Move a block's rows by a linked list for each `plan_group`, and fetch the next block."""
    heads, links = scratch.space.places[: plan_groups(model)], scratch.followers
    heads[:] = NONE
    for first in range(start, stop, _BLOCK):
        for row in range(first, min(first + _BLOCK, stop)):
            if state.terrain.size > _LARGE_MAP:
                _prefetch(model, state, scratch, row)
            plan = plan_group(state.creatures[row])
            links[row], heads[plan] = heads[plan], row
        for plan in range(len(heads)):
            row, heads[plan] = int(heads[plan]), NONE
            while row != NONE:
                fetch_walker(state, min(row + _BLOCK, stop - 1))
                _move(model, state, scratch, row)
                row = int(links[row])


@inlined
def _move(model: Model, state: State, scratch: Scratch, row: int) -> None:
    me = state.creatures[row]
    me.moved = 0.0
    me.finished = False
    follows = False
    if is_stranded(model, state, me):
        me.arrived = False
        note_loose(scratch, row)  # as its goal doesn't keep up with its target
        if me.detouring:  # eggs and held creatures never detour, so they stay put
            _walk(model, state, me, _step(model, state, row), 0.0, True)
    elif me.seeking:
        _seek(model, state, row)
    elif me.action != NONE and not me.led:
        follows = follows_creature(model, me) & (me.actor == NO_ACTOR)
        if not follows:
            _pursue(model, state, scratch, row)
    elif me.pace > 0:
        _obey(model, state, me, _step(model, state, row))
    scratch.notes[row] = HOLD * me.engaged + TURN * me.finished + _FOLLOWS * follows


@parallel(creatures)
def follow(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Followers move last. In a long tick they would otherwise catch a target where it had been.

    They and their targets lie far apart in memory, so they are listed and fetched ahead.
    """
    followers, count = scratch.followers[start:stop], 0
    for row in range(start, stop):
        followers[count] = row
        count += scratch.notes[row] & _FOLLOWS > 0
    for place in range(count):
        fetch_walker(state, followers[min(place + _WALKERS_AHEAD, count - 1)])
        soon = followers[min(place + _WALKERS_AHEAD // 2, count - 1)]
        fetch_target(state, state.creatures[soon].target, True)
        fetch_ground(state, soon)
        row = followers[place]
        me = state.creatures[row]
        other = state.creatures[me.target]
        if scratch.notes[me.target] & _FOLLOWS:  # another thread may be moving it
            me.goal_x, me.goal_y = other.last_x, other.last_y
        else:
            me.goal_x, me.goal_y = other.x, other.y
        _pursue(model, state, scratch, row)
        scratch.notes[row] = HOLD * me.engaged + TURN * me.finished + _FOLLOWS


@inlined
def _prefetch(model: Model, state: State, scratch: Scratch, row: int) -> None:
    me = state.creatures[row]
    fetch_ground(state, row)
    if me.action != NONE and model.actions[me.kind, me.action].target == Target.TERRAIN:
        fetch_distances(state, scratch, row)


@inlined
def _step(model: Model, state: State, row: int) -> float:
    """The tiles that it can cover in this tick."""
    return state.creatures[row].speed * ease_of(model, state, row) * model.dt


@inlined
def _obey(model: Model, state: State, me: Creature, step: float) -> None:
    """Walk where it is steered, until it is there or can get no nearer."""
    was_detouring = me.detouring
    _walk(model, state, me, step, 0.0, False)
    at_waypoint = was_detouring and not me.detouring
    if me.moved <= (0.0 if at_waypoint else _STUCK * step):
        drop_plan(me)


@inlined
def _seek(model: Model, state: State, row: int) -> None:
    """Walk to a place that is out of sight. On arriving, the creature chooses again."""
    me = state.creatures[row]
    _walk(model, state, me, _step(model, state, row), 0.0, False)
    me.travelled += model.dt
    if _distance_squared(me) <= ON_THE_SPOT**2:
        drop_plan(me)
    elif me.travelled > trait(model.actions[me.kind, me.action].patience, state.genes[row]):
        give_up(model, state, me)


@inlined
def _pursue(model: Model, state: State, scratch: Scratch, row: int) -> None:
    """Walk to the target, and add the part of the tick that is spent there to the bout."""
    me = state.creatures[row]
    action = model.actions[me.kind, me.action]
    if me.actor != NO_ACTOR:
        note_loose(scratch, row)  # a host may put an actor anywhere
        if not action.moves:
            me.goal_x, me.goal_y = actor_of(state, me).x, actor_of(state, me).y
    if _distance_squared(me) > TETHER**2:  # commands count on the goal being at any target
        note_loose(scratch, row)
    share, arrived = 1.0, True
    if action.moves or not is_there(model, state, scratch, me, action):
        short = _NEARNESS * action.reach
        if action.moves or action.target == Target.TERRAIN:
            short = 0.0
        if model.minds_footing and _distance_squared(me) <= action.reach * action.reach:
            short = 0.0  # it is near enough, but has a fence or water still to cross
        unspent = _walk(model, state, me, _step(model, state, row), short, False)
        if not action.moves:
            arrived = is_there(model, state, scratch, me, action)
            share = 1.0 if me.arrived else unspent
    me.arrived = arrived
    if model.minds_footing and me.arrived and not action.moves:
        me.arrived = is_level(model, state, row, action)
    if me.arrived and (me.engaged or not action.exclusive or me.actor != NO_ACTOR):
        me.progress += share * model.dt
        # A bout ends in the nearest tick, and the next one makes up the difference.
        over = me.progress - trait(action.duration, state.genes[row])
        ends = over >= -model.dt / 2
        me.finished = ends & action.has_effect
        me.progress = min(over, model.dt / 2) if ends else me.progress
    else:
        me.finished = me.arrived
        me.waiting &= me.arrived
        me.engaged = False
        me.travelled += model.dt
        if me.travelled > trait(action.patience, state.genes[row]):
            give_up(model, state, me)


@inlined
def _distance_squared(me: Creature) -> float:
    return (me.goal_x - me.x) ** 2 + (me.goal_y - me.y) ** 2


@inlined
def _walk(
    model: Model, state: State, me: Creature, step: float, short: float, stranded: bool
) -> float:
    """Go up to `step` tiles toward the waypoint, or to `short` of the goal, sliding along whatever
    is in the way. Returns the share of the step that is left over."""
    dx, dy = me.goal_x - me.x, me.goal_y - me.y
    if me.detouring:
        dx, dy, short = me.way_x - me.x, me.way_y - me.y, 0.0
    distance = math.sqrt(dx * dx + dy * dy)
    left, unspent = step, 0.0
    if distance - short <= step:
        left = max(0.0, distance - short)
        unspent = 1 - left / step if step > 0 else 0.0
        me.detouring = False
        me.slip_x = me.slip_y = 0.0
    east = south = 0.0
    height, width = state.terrain.shape
    while left > 0:
        stride = min(left, _LONGEST_STRIDE)
        left -= stride
        across, down = dx * stride / distance, dy * stride / distance
        x, y = me.x + (across + me.slip_x), me.y + (down + me.slip_y)
        to_x, to_y = float(float32(x)), float(float32(y))
        # One axis at a time, so that it never slips between two tiles that touch at a corner.
        if 0 <= to_x < width and _may_step(model, state, me, to_x, me.y, stranded):
            me.x, me.slip_x = x, x - to_x
            east += across
        if 0 <= to_y < height and _may_step(model, state, me, me.x, to_y, stranded):
            me.y, me.slip_y = y, y - to_y
            south += down
    if me.detouring:  # rounding may have put it there
        me.detouring = (me.x != me.way_x) | (me.y != me.way_y)
    me.moved = math.sqrt(east * east + south * south)
    return unspent


@inlined
def _may_step(model: Model, state: State, me: Creature, x: float, y: float, stranded: bool) -> bool:
    """To a point on the map."""
    if not model.minds_footing:  # all walk alike, and this is the hottest of loops
        return stranded or footing_at(model, state, WALKING, x, y) != Footing.BARRED
    gait = me.gait if me.aloft else model.gaits[me.gait].on_foot
    is_open = stranded or footing_at(model, state, gait, x, y) != Footing.BARRED
    return is_open and not is_closed(model, state, gait, int(me.x), int(me.y), int(x), int(y))
