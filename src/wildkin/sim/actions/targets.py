"""What will do as the target of each verb, and how appealing it is."""

import math

from wildkin.engine.codes import GUILDS, NONE, Guild, Scorer, Verb
from wildkin.engine.params import ActionParams, Model, trait
from wildkin.engine.prefetch import fetch_target
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.features.fungi.stomach import passes_by
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import ENOUGH, gather, scan
from wildkin.sim.actions.plan import targets_creature
from wildkin.sim.actions.resolution import edible
from wildkin.sim.body.body import can_digest, can_hunt, can_mate, is_approachable
from wildkin.sim.heredity.similarity import mate_appeal, similarity
from wildkin.sim.land.paths import UNREACHED, is_clear
from wildkin.sim.mind.search import Search, offer


@inlined
def look(model: Model, state: State, scratch: Scratch, search: Search) -> int:
    """Offer the best targets of an action that it is able to do, and return how many."""
    me = state.creatures[search.row]
    action = model.actions[me.kind, search.action]
    if action.verb == Verb.VISIT:
        steps = float(scratch.distances[action.place, int(me.y), int(me.x)])
        if steps == UNREACHED or (model.kinds[me.kind].knowledge.limited and steps > search.radius):
            return 0
        return offer(search, 0, NONE, NONE, me.x, me.y, steps, 0.0)
    if action.verb == Verb.EXPLORE:
        return 0
    if search.radius <= 0:
        return 0
    if action.verb == Verb.FLEE:
        return _look_for_threats(scratch, state, search)

    # A mind that keeps reconsidering keeps its target while that will do, or it would dither.
    has_target = me.action == search.action and me.target != NONE
    if has_target and model.kinds[me.kind].scorer == Scorer.THRESHOLD:
        distance = math.sqrt((me.goal_x - me.x) ** 2 + (me.goal_y - me.y) ** 2)
        if _weigh(model, state, search, 0, me.target, distance)[0]:
            return 1
    if targets_creature(action.verb):
        grid, first, layers = scratch.creature_grid, 0, GUILDS - (action.verb == Verb.HUNT)
    else:
        grid, first, layers = scratch.thing_grid, action.layer, 1
    used = 0
    for layer in range(first, first + layers):
        finds, around = 0, scan(grid, layer, me.x, me.y, search.radius, search.draw)
        for page in range(around.pages):
            seen = gather(grid, around, page, search.found)
            for sighting in search.found[:seen]:
                fetch_target(state, sighting.row, targets_creature(action.verb))
            for sighting in search.found[:seen]:
                used, is_find = _weigh(model, state, search, used, sighting.row, sighting.distance)
                finds += is_find
            if finds >= ENOUGH:
                break
    return used


@inlined
def is_able(model: Model, state: State, me: Creature, code: int) -> bool:
    """Whether its body suits an action, whatever is around."""
    action = model.actions[me.kind, code]
    if action.verb == Verb.EAT:
        return can_digest(model, me, action.diet)
    if action.verb == Verb.HUNT:
        return can_hunt(model, me)
    if action.verb == Verb.MATE:
        return can_mate(model, state, me)
    return action.verb != Verb.FLEE or me.guild != Guild.HUNTER


@inlined
def _weigh(
    model: Model, state: State, search: Search, used: int, row: int, distance: float
) -> tuple[int, bool]:
    """Offer the thing or creature in `row` if it will do.

    Returns the slots now used, and whether it counts as a find.
    """
    me, genome = state.creatures[search.row], state.genes[search.row]
    action = model.actions[me.kind, search.action]
    # A target that it already has may be out of range, for as long as a detour takes.
    appeal = max(0.0, 1.0 - distance / search.radius)
    if targets_creature(action.verb):
        other = state.creatures[row]
        id, x, y = other.id, other.x, other.y
        if action.verb == Verb.HUNT:
            seen_from = search.radius * _visibility(model, state, action, other)
            will_do = other.guild != Guild.HUNTER and distance <= seen_from
        elif other.kind != me.kind or row == search.row:
            will_do = False
        elif action.verb == Verb.TALK:
            will_do = is_approachable(model, other)
        else:
            params = model.kinds[me.kind].breeding
            will_do = other.willing
            if will_do:
                alike = similarity(model, me.kind, genome, state.genes[row])
                appeal = mate_appeal(alike, min(distance, search.radius), search.radius, params)
                will_do = alike >= params.compatibility
    else:
        thing = state.things[row]
        id, x, y = thing.id, thing.x, thing.y
        if action.verb == Verb.USE:
            will_do = model.things[thing.type_id].offers == search.action
        else:
            taste = trait(model.tastes[me.kind, thing.type_id], genome)
            appeal *= taste
            palatable = taste >= model.kinds[me.kind].diet.least_taste
            will_do = palatable and edible(thing, action.diet) > 0
            will_do = will_do and not passes_by(model, state, search.row, thing)
    if not will_do:
        return used, False
    # Or a heap behind a wall would keep it from ever trying what lies further off in the open.
    doubtful = search.baulked and not is_clear(model, state, me.x, me.y, x, y)
    return offer(search, used, row, id, x, y, distance, 0.0 if doubtful else appeal), not doubtful


@inlined
def _visibility(model: Model, state: State, hunt: ActionParams, prey: Creature) -> float:
    """The share of a hunter's range that is left by cover, and by a coat like the ground."""
    ground = model.terrains[state.terrain[int(prey.y), int(prey.x)]]
    contrast = 0.0
    for channel in range(3):
        contrast += abs(prey.coat[channel] - ground.colour[channel]) / 3
    return float((1 - ground.cover) * (1 - hunt.camouflage * (1 - contrast)))


@inlined
def _look_for_threats(scratch: Scratch, state: State, search: Search) -> int:
    """One option, named for the nearest hunter and placed where the threat of all is centred."""
    me, found = state.creatures[search.row], search.found
    around = scan(scratch.creature_grid, Guild.HUNTER.value, me.x, me.y, search.radius, search.draw)
    x, y = float(me.x), float(me.y)
    seen, nearest, distance = 0, NONE, math.inf
    for page in range(around.pages):
        for hunter in found[: gather(scratch.creature_grid, around, page, found)]:
            seen += 1
            if hunter.distance > 0:
                x += hunter.dx / hunter.distance**2
                y += hunter.dy / hunter.distance**2
            if hunter.distance < distance:
                nearest, distance = hunter.row, hunter.distance
        if seen >= ENOUGH:
            break
    if seen == 0:
        return 0
    hunter_id = state.creatures[nearest].id
    return offer(search, 0, NONE, hunter_id, x, y, distance, 1.0 - distance / search.radius)
