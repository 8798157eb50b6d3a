"""Squares each thinker's memories with what it sees, whether or not it has a use for that now."""

from wildkin.engine.codes import FIRST_TERRAIN, GROUND, NONE, Diet, Stream
from wildkin.engine.params import ActionParams, Model, trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature
from wildkin.engine.system import parallel, thinkers
from wildkin.features.memory.memories import (
    confirm,
    distance_to,
    find,
    find_empty,
    is_seen_in,
    learn,
    slots_of,
)
from wildkin.features.memory.tables import State
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import ENOUGH, gather, scan
from wildkin.runtime.rng import key_of, uniform
from wildkin.runtime.tables import Array
from wildkin.sim.actions.plan import ON_THE_SPOT
from wildkin.sim.actions.settings import Target
from wildkin.sim.actions.verbs.eat import edible, passes_by
from wildkin.sim.body.body import is_asleep, sight_of
from wildkin.sim.food.foraging import can_digest, likes
from wildkin.sim.land.paths import end_of_field, is_clear


@parallel(thinkers)
def notice(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for row in scratch.thinkers[start:stop]:
        me = state.creatures[row]
        if not _looks_round(model, state, me) or not slots_of(model, state, row):
            continue
        sight = sight_of(model, state, me, state.genes[row])
        explores = False
        for code in range(model.actions.shape[1]):
            action = model.actions[me.kind, code]
            explores |= action.target == Target.UNKNOWN
            if not has_places(model, me, action):
                continue
            if action.target == Target.TERRAIN:
                steps = scratch.distances[me.gait, action.place]
                _notice_terrain(model, state, steps, row, code, sight)
            else:
                _notice_things(model, state, scratch, row, code, sight)
        if explores:
            _notice_ground(model, state, row)


@inlined
def _looks_round(model: Model, state: State, me: Creature) -> bool:
    """Now and then; and always on the way to a place that it believes in, and on getting there."""
    if me.seeking and model.actions[me.kind, me.action].target != Target.UNKNOWN:
        return True
    if me.action == NONE and (me.goal_x - me.x) ** 2 + (me.goal_y - me.y) ** 2 <= ON_THE_SPOT**2:
        return True
    kind = model.kinds[me.kind]
    thoughts = max(1, round(kind.knowledge.glance_interval / (kind.think_ticks * model.dt)))
    due = (int(state.counters[0].tick / kind.think_ticks) + me.id) % thoughts == 0
    return due and not is_asleep(model, me)


@inlined
def has_places(model: Model, me: Creature, action: ActionParams) -> bool:
    """Whether an action's targets stay put. A fresh kill does, but is gone too soon."""
    if action.target == Target.FOOD:
        return action.diet != Diet.PREY and can_digest(me, action.diet)
    return action.target == Target.OBJECT or action.target == Target.TERRAIN


@inlined
def serves(model: Model, state: State, row: int, code: int, what: int) -> bool:
    """Whether a memory of `what` is of use to an action that has places."""
    action = model.actions[state.creatures[row].kind, code]
    if action.target == Target.TERRAIN or what >= FIRST_TERRAIN:
        return action.target == Target.TERRAIN and what == FIRST_TERRAIN + action.terrain
    if action.target == Target.OBJECT:
        return model.things[what].offers == code
    return model.things[what].layer == action.layer and likes(model, state, row, action.diet, what)


@inlined
def plain_view(model: Model, me: Creature, sight: float) -> float:
    """How near it must come to see all of a place, or as much as it ever will."""
    return max(ON_THE_SPOT, sight - model.kinds[me.kind].knowledge.patch)


@inlined
def _notice_things(
    model: Model,
    state: State,
    scratch: Scratch,
    row: int,
    code: int,
    sight: float,
) -> None:
    """Confirm the places that it knows, learn the nearest that it doesn't, and miss the rest."""
    me, memories, tick = state.creatures[row], state.memories[row], state.counters[0].tick
    layer, patch = model.actions[me.kind, code].layer, model.kinds[me.kind].knowledge.patch
    draw = uniform(key_of(model.seed, tick, me.id, Stream.SENSE.value), 0)
    novel, least, usable = NONE, 2 * sight, 0
    found = scratch.space.found
    around = scan(scratch.thing_grid, layer, me.x, me.y, sight, draw)
    for page in range(around.pages):
        for sighting in found[: gather(scratch.thing_grid, around, page, found)]:
            if _will_do(model, state, scratch, row, code, sighting.row):
                usable += 1
                thing = state.things[sighting.row]
                slot = find(memories, thing.type_id, thing.x, thing.y, patch)
                if slot != NONE:
                    confirm(memories[slot], thing.x, thing.y, tick)
                elif sighting.distance < least:
                    novel, least = sighting.row, sighting.distance
        if usable >= ENOUGH:
            break
    if novel != NONE:
        thing = state.things[novel]
        # What lies across water may be out of reach, and would lure it back again and again.
        if is_clear(model, state, me.gait, me, thing.x, thing.y):
            learn(model, state, row, thing.type_id, thing.x, thing.y)

    for memory in memories:
        if memory.sureness == 0 or is_seen_in(memory, tick):
            continue
        if not serves(model, state, row, code, memory.what):
            continue
        if distance_to(memory, me.x, me.y) > plain_view(model, me, sight):
            continue
        # Amid plenty its first glance took in only some, so it looks again before it is sure.
        place = scan(scratch.thing_grid, layer, memory.x, memory.y, patch, draw)
        for page in range(0 if memory.empty else place.pages):
            for sighting in found[: gather(scratch.thing_grid, place, page, found)]:
                thing = state.things[sighting.row]
                in_sight = (thing.x - me.x) ** 2 + (thing.y - me.y) ** 2 <= sight**2
                alike = in_sight and thing.type_id == memory.what
                if alike and _will_do(model, state, scratch, row, code, sighting.row):
                    confirm(memory, thing.x, thing.y, tick)
            if is_seen_in(memory, tick):
                break
        if not is_seen_in(memory, tick):
            find_empty(memory, tick)


@inlined
def _will_do(
    model: Model, state: State, scratch: Scratch, row: int, code: int, thing_row: int
) -> bool:
    kind, thing = state.creatures[row].kind, state.things[thing_row]
    action = model.actions[kind, code]
    is_there = action.target == Target.OBJECT or edible(thing, action.diet) > 0
    is_there = is_there and not passes_by(model, state, scratch, row, thing_row)
    return is_there and serves(model, state, row, code, thing.type_id)


@inlined
def _notice_terrain(
    model: Model, state: State, steps: Array, row: int, code: int, sight: float
) -> None:
    """Confirm or miss the spots in sight. With none, learn the nearest if it can be seen."""
    me, tick = state.creatures[row], state.counters[0].tick
    what, known = FIRST_TERRAIN + model.actions[me.kind, code].terrain, False
    for memory in state.memories[row]:
        if memory.what != what or memory.sureness == 0:
            continue
        if distance_to(memory, me.x, me.y) <= max(sight, ON_THE_SPOT):
            if steps[int(memory.y), int(memory.x)] == 0:
                confirm(memory, memory.x, memory.y, tick)
                known = True
            else:
                find_empty(memory, tick)
    if not known and steps[int(me.y), int(me.x)] <= sight:
        x, y = end_of_field(steps, me.x, me.y)
        learn(model, state, row, what, x, y)


@inlined
def _notice_ground(model: Model, state: State, row: int) -> None:
    """An explorer marks where it has been, at every half of a leg."""
    me, memories = state.creatures[row], state.memories[row]
    spacing = trait(model.kinds[me.kind].knowledge.leg, state.genes[row]) / 2
    slot = find(memories, GROUND, me.x, me.y, spacing)
    if slot == NONE:
        learn(model, state, row, GROUND, me.x, me.y)
    else:
        confirm(memories[slot], me.x, me.y, state.counters[0].tick)
