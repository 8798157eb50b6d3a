"""The search for an action's targets. There is one search for each sort of `Target`."""

import math

from wildkin.engine.codes import GUILDS, NONE, THREATS, Footing
from wildkin.engine.params import Model
from wildkin.engine.prefetch import fetch_target
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import ENOUGH, gather, scan
from wildkin.runtime.rng import between
from wildkin.sim.actions import verbs
from wildkin.sim.actions.reach import foothold, is_exposed
from wildkin.sim.actions.settings import Target
from wildkin.sim.food.predation import fear
from wildkin.sim.land.gaits import footing_at, on_map
from wildkin.sim.land.paths import UNREACHED, is_clear
from wildkin.sim.mind.search import Search, offer

_MAX_CANDIDATES = 127  # that are counted
_GLANCES = 4  # tiles that a grazer looks at, besides the one underfoot


@inlined
def find_targets(model: Model, state: State, scratch: Scratch, search: Search) -> int:
    """Fill the search's slots with the action's best targets, and return how many there are."""
    me = state.creatures[search.row]
    action = model.actions[me.kind, search.action]
    if action.target == Target.TERRAIN:
        steps = float(scratch.distances[me.gait, action.place, int(me.y), int(me.x)])
        if steps == UNREACHED or (model.kinds[me.kind].knowledge.limited and steps > search.radius):
            return 0
        return offer(search, 0, NONE, NONE, me.x, me.y, steps, 0.0)
    if action.target == Target.UNKNOWN or search.radius <= 0:
        return 0
    if action.target == Target.THREAT:
        return _find_threats(model, state, search)
    if action.target == Target.TILE:
        return _find_tile(model, state, search)

    # A mind that keeps reconsidering keeps a target that is still fit, or else it would dither.
    has_target = me.action == search.action and me.target != NONE
    if has_target and not model.kinds[me.kind].sees_through:
        distance = math.sqrt((me.goal_x - me.x) ** 2 + (me.goal_y - me.y) ** 2)
        if _weigh(model, state, search, 0, me.target, distance)[0]:
            return 1
    is_creature = action.target == Target.CREATURE
    if is_creature:
        grid, first, layers = scratch.creature_grid, 0, GUILDS
    else:
        grid, first, layers = scratch.thing_grid, action.layer, 1
    used = weighed = 0
    for layer in range(first, first + layers):
        finds, around = 0, scan(grid, layer, me.x, me.y, search.radius, search.draw)
        for page in range(around.pages):
            seen = gather(grid, around, page, search.found)
            for sighting in search.found[:seen]:
                fetch_target(state, sighting.row, is_creature)
            for sighting in search.found[:seen]:
                used, is_find = _weigh(model, state, search, used, sighting.row, sighting.distance)
                finds += is_find
            if finds >= ENOUGH:
                break
        weighed += finds
    if action.breeds:
        me.candidates = min(weighed, _MAX_CANDIDATES)
    return used


@inlined
def is_able(model: Model, state: State, me: Creature, code: int) -> bool:
    """Return whether the creature's body can do an action, whatever is around it."""
    action = model.actions[me.kind, code]
    return verbs.is_able(action.verb, (model, state, me, action))


@inlined
def _weigh(
    model: Model, state: State, search: Search, used: int, row: int, distance: float
) -> tuple[int, bool]:
    """Offer the thing or creature in `row` if it will do.

    Returns the slots now used, and whether it counts as a find.
    """
    me = state.creatures[search.row]
    action = model.actions[me.kind, search.action]
    if action.target == Target.CREATURE:
        other = state.creatures[row]
        id, x, y = other.id, other.x, other.y
        if row == search.row or (action.pairs and other.kind != me.kind):
            return used, False
    else:
        thing = state.things[row]
        id, x, y = thing.id, thing.x, thing.y
    will_do, appeal = verbs.weigh(action.verb, (model, state, search, row, distance))
    if not will_do:
        return used, False
    if model.minds_footing:
        if action.attacks and not is_exposed(model, state, search.row, state.creatures[row], x, y):
            return used, False
        if not foothold(model, state, me, action, x, y)[0]:
            return used, False
    # Without this, food behind a wall would keep a creature from trying food that is in the open.
    doubtful = search.was_blocked and not is_clear(model, state, me.gait, me, x, y)
    return offer(search, used, row, id, x, y, distance, 0.0 if doubtful else appeal), not doubtful


@inlined
def _find_tile(model: Model, state: State, search: Search) -> int:
    """Offer the best of a few tiles: its goal or the one underfoot, and others by chance."""
    me = state.creatures[search.row]
    verb, width = model.actions[me.kind, search.action].verb, state.terrain.shape[1]
    x, y = (me.goal_x, me.goal_y) if me.action == search.action else (me.x, me.y)
    x, y, used = float(x), float(y), 0
    for glance in range(1 + _GLANCES):
        if glance:  # each is further off than the last
            reach = search.radius * glance / _GLANCES
            x = me.x + between(search.key, 2 * glance, -reach, reach)
            y = me.y + between(search.key, 2 * glance + 1, -reach, reach)
        if not on_map(state, x, y):
            continue
        column, line = int(x), int(y)
        x, y = column + 0.5, line + 0.5
        distance = math.sqrt((x - me.x) * (x - me.x) + (y - me.y) * (y - me.y))
        if glance and distance > search.radius:
            continue
        will_do, appeal = verbs.weigh(verb, (model, state, search, line * width + column, distance))
        is_better = will_do and (not used or appeal > search.slots[0].appeal)
        is_better = is_better and footing_at(model, state, me.gait, x, y) != Footing.CROSSES
        if is_better and is_clear(model, state, me.gait, me, x, y):
            used = offer(search, 0, NONE, NONE, x, y, distance, appeal)
            search.slots[0].what = state.sward[line, column].food
    return used


@inlined
def _find_threats(model: Model, state: State, search: Search) -> int:
    """Offer one option, with the nearest threat's id, at the weighted centre of all the threats."""
    me, found, grid = state.creatures[search.row], search.found, search.scratch.creature_grid
    around = scan(grid, THREATS, me.x, me.y, search.radius, search.draw)
    x, y = float(me.x), float(me.y)
    seen, nearest, distance = 0, NONE, math.inf
    for page in range(around.pages):
        for other in found[: gather(grid, around, page, found)]:
            share = 0.0 if other.row == search.row else fear(model, state, search.row, other.row)
            if share == 0 or other.distance > share * search.radius:
                continue
            seen += 1
            if other.distance > 0:
                x += other.dx / other.distance**2
                y += other.dy / other.distance**2
            if other.distance < distance:
                nearest, distance = other.row, other.distance
        if seen >= ENOUGH:
            break
    if seen == 0:
        return 0
    threat_id = state.creatures[nearest].id
    return offer(search, 0, NONE, threat_id, x, y, distance, 1.0 - distance / search.radius)
