"""The search for an action's targets. There is one search for each sort of `Target`."""

import math

from wildkin.engine.codes import GUILDS, NONE, THREATS
from wildkin.engine.params import Model
from wildkin.engine.prefetch import fetch_target
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import ENOUGH, Grid, Sighting, gather, is_empty, scan
from wildkin.runtime.tables import Table
from wildkin.sim.actions import verbs
from wildkin.sim.actions.reach import foothold, is_exposed
from wildkin.sim.actions.settings import Target
from wildkin.sim.actions.tiles import find_tile
from wildkin.sim.food.predation import fear
from wildkin.sim.land.paths import UNREACHED, is_clear
from wildkin.sim.mind.search import Search, could_win, offer

_MAX_CANDIDATES = 127  # that are counted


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
        return find_tile(model, state, search)

    # A mind that keeps reconsidering keeps a target that is still fit, or else it would dither.
    has_target = me.action == search.action and me.target != NONE
    if has_target and not model.kinds[me.kind].sees_through:
        held = search.found[0]  # as a page of one
        held.row = me.target
        held.distance = math.sqrt((me.goal_x - me.x) ** 2 + (me.goal_y - me.y) ** 2)
        kept = verbs.weigh(action.verb, (model, state, search, search.found[:1]))
        if _offer_each(model, state, search, 0, search.found[:kept], 1)[0]:
            return 1
    if verbs.is_futile(action.verb, (model, state, search)):
        return 0
    if action.target == Target.CREATURE:
        grid, first, layers = scratch.creature_grid, 0, GUILDS
    else:
        grid, first, layers = scratch.thing_grid, action.layer, 1
    used = weighed = 0
    for layer in range(first, first + layers):
        if not is_empty(grid, layer):
            used, finds = _search_layer(model, state, search, grid, layer, used)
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
def _search_layer(
    model: Model, state: State, search: Search, grid: Grid, layer: int, used: int
) -> tuple[int, int]:
    """Read pages until it has ENOUGH finds. Return the slots now used, and the finds.

    Each step is quicker for many at once, so sightings wait while they are too few to be enough.
    """
    me, found = state.creatures[search.row], search.found
    action = model.actions[me.kind, search.action]
    around = scan(grid, layer, me.x, me.y, search.radius, search.draw)
    finds = kept = waiting = 0  # of those that wait in `found`, the first are weighed and kept
    for page in range(around.pages):
        waiting += gather(grid, around, page, found[waiting:])
        has_more = page + 1 < around.pages
        if waiting > kept and (finds + waiting >= ENOUGH or not has_more):
            seen = found[kept:waiting]
            for one in seen:
                fetch_target(state, one.row, action.target == Target.CREATURE)
            waiting = kept = kept + verbs.weigh(action.verb, (model, state, search, seen))
        if finds + kept >= ENOUGH or not has_more:
            # A suitor counts all its candidates. Others count only to know when to stop.
            wanted = kept if action.breeds else (ENOUGH - finds) * has_more
            used, more = _offer_each(model, state, search, used, found[:kept], wanted)
            finds, kept, waiting = finds + more, 0, 0
            if finds >= ENOUGH:
                break
    return used, finds


@inlined
def _offer_each(
    model: Model, state: State, search: Search, used: int, kept: Table[Sighting], wanted: int
) -> tuple[int, int]:
    """Offer those that pass the last tests. Return the slots now used, and the finds.

    Once it has the finds `wanted`, it tests only those that could win a slot.
    """
    me, finds = state.creatures[search.row], 0
    action = model.actions[me.kind, search.action]
    for one in kept:
        if not (finds < wanted or could_win(search, used, max(0.0, one.appeal))):
            continue
        if action.target == Target.CREATURE:
            other = state.creatures[one.row]
            id, x, y = other.id, other.x, other.y
            if one.row == search.row or (action.pairs and other.kind != me.kind):
                continue
            if verbs.spares(action.verb, (model, state, search.row, one.row)):
                continue
        else:
            thing = state.things[one.row]
            id, x, y = thing.id, thing.x, thing.y
        if model.minds_footing and not _can_get_at(model, state, search, one.row, x, y):
            continue
        # Without this, food behind a wall would keep a creature from trying food in the open.
        doubtful = search.was_blocked and not is_clear(model, state, me.gait, me, x, y)
        used = offer(search, used, one.row, id, x, y, one.distance, 0.0 if doubtful else one.appeal)
        finds += not doubtful
    return used, finds


@inlined
def _can_get_at(model: Model, state: State, search: Search, row: int, x: float, y: float) -> bool:
    me = state.creatures[search.row]
    action = model.actions[me.kind, search.action]
    if action.attacks and not is_exposed(model, state, search.row, state.creatures[row], x, y):
        return False
    return foothold(model, state, me, action, x, y)[0]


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
