"""Gives each thinker a speed and a point to walk to: its goal, or a waypoint round an obstacle."""

import math

from wildkin.engine.codes import NO_ACTOR, NONE, Stream
from wildkin.engine.params import Model, trait
from wildkin.engine.prefetch import fetch_for_steering, fetch_ground, thinker_at
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.engine.system import parallel, thinkers
from wildkin.engine.workspace import SEARCH_SIDE, STEERED_AT_ONCE, Aim, Workspace
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import fetch_cells
from wildkin.runtime.rng import Key, key_of, uniform
from wildkin.runtime.tables import Array, Table
from wildkin.sim.actions import verbs
from wildkin.sim.actions.plan import drop_plan, give_up, target_id
from wildkin.sim.actions.reach import foothold, is_exposed, is_stranded
from wildkin.sim.actions.settings import Target
from wildkin.sim.body.body import top_speed
from wildkin.sim.land.gaits import flies
from wildkin.sim.land.paths import (
    OWN_GROUND,
    fetch_around,
    is_clear,
    offset,
    search_round,
    waypoint,
)

NO_WAY = -1  # the note left on a thinker that found no way to the place that it sought
_SWERVES = 8  # directions tried when the way ahead is blocked
_MIN_LOOK_AHEAD = 1.0  # tiles
_OFFSHORE = 8  # steps from its ground, past which a flier roams no further out


@parallel(thinkers)
def steer(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Each step is a short loop over a batch, in which waits for memory and for sums overlap."""
    for first in range(start, stop, STEERED_AT_ONCE):
        aims = scratch.space.aims[: stop - first]
        _begin(model, state, scratch, aims, first, stop)
        approaching, descending, running = _sort(model, state, scratch, aims)
        for index in approaching:
            _approach(model, state, scratch, aims[index])
        for index in descending:
            _descend(model, state, scratch, aims[index])
        _turn(state, aims)
        for index in running:
            aims[index].heading = _heading(model, state, scratch, aims[index].row)
        for index in running:
            _run(model, state, scratch, state.creatures[aims[index].row], aims[index].heading)


@inlined
def _begin(
    model: Model, state: State, scratch: Scratch, aims: Table[Aim], first: int, stop: int
) -> None:
    """Give each of a batch of thinkers its top speed, and an aim that changes nothing."""
    for index in range(len(aims)):
        _, row, later = thinker_at(scratch, first + index, stop)
        fetch_for_steering(state, later)
        me, aim = state.creatures[row], aims[index]
        aim.row, aim.dx, aim.dy, aim.heading = row, 0.0, 0.0, me.heading
        me.speed = top_speed(model, state, me)
        fetch_ground(state, row)


@inlined
def _sort(
    model: Model, state: State, scratch: Scratch, aims: Table[Aim]
) -> tuple[Array, Array, Array]:
    """Set their paces, and list those that have a way to find: to a point, down a distance field,
    or along a heading. The way to a tile is known to be clear."""
    listed = scratch.space.listed
    approaching = descending = running = 0
    for index in range(len(aims)):
        row = aims[index].row
        me, place = state.creatures[row], NONE
        if is_stranded(model, state, me):
            place = OWN_GROUND
        elif me.pace > 0:
            me.speed *= me.pace
            listed[0, approaching] = index
            approaching += 1
        elif me.action != NONE and not me.led:
            action = model.actions[me.kind, me.action]
            me.speed *= trait(action.pace, state.genes[row])
            if action.moves:
                fetch_cells(scratch.creature_grid, me.layer, me.x, me.y)
                fetch_around(state.terrain, me, 1)
                listed[2, running] = index
                running += 1
            elif action.target == Target.TILE:
                _head_for(me, aims[index], me.goal_x, me.goal_y, False)
            elif action.target == Target.TERRAIN and not me.seeking:
                place = action.place
            elif me.seeking or (_has_target(me) and not me.arrived):
                fetch_around(state.terrain, me, 2)
                listed[0, approaching] = index
                approaching += 1
        if place != NONE:
            fetch_around(state.terrain, me, 6)
            fetch_around(scratch.distances[me.gait, place], me, 6)
            listed[1, descending] = index
            descending += 1
    return listed[0, :approaching], listed[1, :descending], listed[2, :running]


@inlined
def _has_target(me: Creature) -> bool:
    return me.target != NONE or me.actor != NO_ACTOR


@inlined
def _head_for(me: Creature, aim: Aim, x: float, y: float, detouring: bool) -> None:
    me.way_x, me.way_y, me.detouring = x, y, detouring
    aim.dx, aim.dy = x - me.x, y - me.y


@inlined
def _turn(state: State, aims: Table[Aim]) -> None:
    """Face each toward its waypoint. The compiler can do several of the first loop's at once."""
    for aim in aims:
        if aim.dx != 0 or aim.dy != 0:
            aim.heading = maths.atan2(aim.dy, aim.dx)
    for aim in aims:
        state.creatures[aim.row].heading = aim.heading


@inlined
def _approach(model: Model, state: State, scratch: Scratch, aim: Aim) -> None:
    """Make for the goal, or give it up if there is no way there."""
    me = state.creatures[aim.row]
    if me.pace > 0:
        _obey(model, state, me, aim, scratch.space)
        return
    action = model.actions[me.kind, me.action]
    is_possible, x, y = foothold(model, state, me, action, me.goal_x, me.goal_y)
    if model.minds_footing and action.attacks and me.target != NONE:
        prey = state.creatures[me.target]
        is_possible &= is_exposed(model, state, aim.row, prey, prey.x, prey.y)
    detour = model.kinds[me.kind].mind.detour
    if is_possible and _find_way(model, state, me, aim, x, y, detour, scratch.space):
        return
    if me.seeking:
        scratch.notes[aim.row] = NO_WAY
        drop_plan(me)
    else:
        me.out_of_reach, me.out_of_reach_for = target_id(model, state, me), me.action
        give_up(model, state, me)


@inlined
def _obey(model: Model, state: State, me: Creature, aim: Aim, space: Workspace) -> None:
    """Search as widely as possible for a way to where it is steered, or else go straight."""
    span = max(abs(int(me.goal_x) - int(me.x)), abs(int(me.goal_y) - int(me.y)))
    margin = max(0, (SEARCH_SIDE - 1 - span) // 2)
    if not _find_way(model, state, me, aim, me.goal_x, me.goal_y, margin, space):
        _head_for(me, aim, me.goal_x, me.goal_y, True)


@inlined
def _find_way(
    model: Model,
    state: State,
    me: Creature,
    aim: Aim,
    x: float,
    y: float,
    margin: int,
    space: Workspace,
) -> bool:
    """Head straight for a point if the line is clear; else by the shortest way round, if any."""
    if is_clear(model, state, me.gait, me, x, y):
        _head_for(me, aim, x, y, x != me.goal_x or y != me.goal_y)
        return True
    if me.detouring:
        return True
    here, goal = (int(me.x), int(me.y)), (int(x), int(y))
    met, field, left, top = search_round(
        model, state, me.gait, here, goal, margin, space.field, space.queue
    )
    if met:
        way_x, way_y = waypoint(model, state, me, field, left, top, _favourite(model, state, me))
        _head_for(me, aim, way_x, way_y, True)
    return met


@inlined
def _descend(model: Model, state: State, scratch: Scratch, aim: Aim) -> None:
    """Go down a distance field: to ground that suits it, or else to the place of its action."""
    me = state.creatures[aim.row]
    place = OWN_GROUND if is_stranded(model, state, me) else model.actions[me.kind, me.action].place
    field = scratch.distances[me.gait, place]
    x, y = waypoint(model, state, me, field, 0, 0, _favourite(model, state, me))
    _head_for(me, aim, x, y, True)
    # One that is stranded keeps its target as its goal, or reaching the shore would count.
    if not (_has_target(me) or me.seeking or me.pace > 0):
        me.goal_x, me.goal_y = x, y


@inlined
def _key(model: Model, state: State, me: Creature) -> Key:
    return key_of(model.seed, state.counters[0].tick, me.id, Stream.STEER.value)


@inlined
def _favourite(model: Model, state: State, me: Creature) -> int:
    """The direction that wins a tie between two ways."""
    return int(4 * uniform(_key(model, state, me), 0))


@inlined
def _heading(model: Model, state: State, scratch: Scratch, row: int) -> float:
    me = state.creatures[row]
    verb, key = model.actions[me.kind, me.action].verb, _key(model, state, me)
    return verbs.heading(verb, (model, state, scratch, row, key, scratch.space.found))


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
