"""Gives each thinker a speed and a point to walk to: its goal, or a waypoint round an obstacle."""

import math

from wildkin.engine.codes import NO_ACTOR, NONE, Stream
from wildkin.engine.params import Model, trait
from wildkin.engine.prefetch import (
    fetch_surroundings,
    next_thinker,
)
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.engine.system import parallel, thinkers
from wildkin.engine.workspace import SEARCH_SIDE, Workspace
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import Key, key_of, uniform
from wildkin.sim.actions import verbs
from wildkin.sim.actions.plan import drop_plan, give_up, target_id
from wildkin.sim.actions.reach import foothold, is_exposed, is_stranded
from wildkin.sim.actions.settings import Target
from wildkin.sim.body.body import top_speed
from wildkin.sim.land.gaits import flies
from wildkin.sim.land.paths import OWN_GROUND, is_clear, offset, search_round, waypoint

NO_WAY = -1  # the note left on a thinker that found no way to the place that it sought
_SWERVES = 8  # directions tried when the way ahead is blocked
_MIN_LOOK_AHEAD = 1.0  # tiles
_OFFSHORE = 8  # steps from its ground, past which a flier roams no further out


@parallel(thinkers)
def steer(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    space = scratch.space
    tick = state.counters[0].tick
    for place in range(start, stop):
        _, row, _ = next_thinker(state, scratch, place, stop)
        fetch_surroundings(state, scratch, place, stop)
        me, genome = state.creatures[row], state.genes[row]
        key = key_of(model.seed, tick, me.id, Stream.STEER.value)
        me.speed = top_speed(model, state, me)
        place, has_target = OWN_GROUND, me.target != NONE or me.actor != NO_ACTOR
        if not is_stranded(model, state, me):
            if me.pace > 0:
                _obey(model, state, me, key, space)
            if me.action == NONE or me.led:
                continue
            action = model.actions[me.kind, me.action]
            me.speed *= trait(action.pace, genome)
            place = action.place if action.target == Target.TERRAIN and not me.seeking else NONE
            if action.moves:
                heading = verbs.heading(action.verb, (model, state, scratch, row, key, space.found))
                _run(model, state, scratch, me, heading)
            elif action.target == Target.TILE:
                _head_for(me, me.goal_x, me.goal_y, False)
            elif me.seeking or (has_target and not me.arrived):
                _approach(model, state, scratch, row, key, space)
        if place != NONE:
            field, turn = scratch.distances[me.gait, place], int(4 * uniform(key, 0))
            x, y = waypoint(model, state, me, field, 0, 0, turn)
            _head_for(me, x, y, True)
            # One that is stranded keeps its target as its goal, or reaching the shore would count.
            if not (has_target or me.seeking or me.pace > 0):
                me.goal_x, me.goal_y = x, y


@inlined
def _head_for(me: Creature, x: float, y: float, detouring: bool) -> None:
    me.way_x, me.way_y, me.detouring = x, y, detouring
    if x != me.x or y != me.y:
        me.heading = maths.atan2(y - me.y, x - me.x)


@inlined
def _approach(
    model: Model, state: State, scratch: Scratch, row: int, key: Key, space: Workspace
) -> None:
    """Make for the goal, or give it up if there is no way there."""
    me = state.creatures[row]
    action = model.actions[me.kind, me.action]
    is_possible, x, y = foothold(model, state, me, action, me.goal_x, me.goal_y)
    if model.minds_footing and action.attacks and me.target != NONE:
        prey = state.creatures[me.target]
        is_possible &= is_exposed(model, state, row, prey, prey.x, prey.y)
    detour = model.kinds[me.kind].mind.detour
    if is_possible and _find_way(model, state, me, x, y, detour, key, space):
        return
    if me.seeking:
        scratch.notes[row] = NO_WAY
        drop_plan(me)
    else:
        me.out_of_reach, me.out_of_reach_for = target_id(model, state, me), me.action
        give_up(model, state, me)


@inlined
def _obey(model: Model, state: State, me: Creature, key: Key, space: Workspace) -> None:
    """Search as widely as possible for a way to where it is steered, or else go straight."""
    me.speed *= me.pace
    span = max(abs(int(me.goal_x) - int(me.x)), abs(int(me.goal_y) - int(me.y)))
    margin = max(0, (SEARCH_SIDE - 1 - span) // 2)
    if not _find_way(model, state, me, me.goal_x, me.goal_y, margin, key, space):
        _head_for(me, me.goal_x, me.goal_y, True)


@inlined
def _find_way(
    model: Model,
    state: State,
    me: Creature,
    x: float,
    y: float,
    margin: int,
    key: Key,
    space: Workspace,
) -> bool:
    """Head straight for a point if the line is clear; else by the shortest way round, if any."""
    if is_clear(model, state, me.gait, me, x, y):
        _head_for(me, x, y, x != me.goal_x or y != me.goal_y)
        return True
    if me.detouring:
        return True
    here, goal = (int(me.x), int(me.y)), (int(x), int(y))
    met, field, left, top = search_round(
        model, state, me.gait, here, goal, margin, space.field, space.queue
    )
    if met:
        way_x, way_y = waypoint(model, state, me, field, left, top, int(4 * uniform(key, 0)))
        _head_for(me, way_x, way_y, True)
    return met


@inlined
def _run(model: Model, state: State, scratch: Scratch, me: Creature, heading: float) -> None:
    """Take the open direction nearest to `heading`: along a shore, or back out of a corner."""
    ahead = max(_MIN_LOOK_AHEAD, me.speed * model.kinds[me.kind].think_ticks * model.dt)
    me.detouring, side = False, 1.0
    for swerve in range(2 * _SWERVES):
        # It swerves toward the way it was going, or it would dither at a wall.
        if swerve == 1 and maths.sin(me.heading - heading) < 0:
            side = -1.0
        if swerve == _SWERVES:
            ahead = _MIN_LOOK_AHEAD / 2  # hemmed in, it takes any step that it can
        turns = (swerve % _SWERVES + 1) // 2 * (side if swerve & 1 else -side)
        angle = heading + turns * math.tau / _SWERVES
        x, y = offset(me.x, me.y, angle, ahead)
        if is_clear(model, state, me.gait, me, x, y) and not _strays(model, scratch, me, x, y):
            me.goal_x, me.goal_y, me.heading = x, y, angle % math.tau
            return
    me.goal_x, me.goal_y = me.x, me.y


@inlined
def _strays(model: Model, scratch: Scratch, me: Creature, x: float, y: float) -> bool:
    """Whether a point would take a flier further out to sea."""
    if not (model.minds_footing and flies(model, me)):
        return False
    steps = scratch.distances[me.gait, OWN_GROUND]
    return bool(steps[int(y), int(x)] > max(_OFFSHORE, steps[int(me.y), int(me.x)]))
