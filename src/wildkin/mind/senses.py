"""Fills each thinker's option slots with what it can see and has a use for."""

import math
from typing import NamedTuple

from numpy import float32

from wildkin.core.grid import Sighting, gather
from wildkin.core.jit import inlined, kernel
from wildkin.core.rng import Key, absorb, key_of, uniform
from wildkin.core.rows import Table, table
from wildkin.genetics.similarity import mate_appeal, similarity
from wildkin.habitat.paths import UNREACHED
from wildkin.life.actions import edible
from wildkin.life.body import can_digest, can_hunt, is_adult, is_fertile
from wildkin.life.plan import has_given_up, targets_creature
from wildkin.mind.scoring import is_prompted
from wildkin.model.codes import GUILDS, NONE, Diet, Guild, Stream, Verb
from wildkin.model.engine import Engine
from wildkin.model.laws import Model, trait
from wildkin.model.scratch import Scratch
from wildkin.model.state import Creature, Option, State

NEIGHBOURS = 32  # the most that one search looks at


def sense(engine: Engine) -> None:
    model, state, scratch = engine.model, engine.state, engine.scratch
    engine.pool.run(
        engine.thinkers,
        lambda start, stop: _sense(model, state, scratch, table(Sighting, NEIGHBOURS), start, stop),
    )


class Search(NamedTuple):
    """One creature's look around for the targets of one action."""

    row: int
    action: int
    radius: float
    shunned: int  # the id of a target to pass over
    key: Key
    luck: float
    found: Table[Sighting]
    slots: Table[Option]  # those still free
    most: int  # of the slots that this action may use


@kernel
def _sense(
    model: Model, state: State, scratch: Scratch, found: Table[Sighting], start: int, stop: int
) -> None:
    tick = state.tally[0].tick
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        me, genome, levels = state.creatures[row], state.genes[row], state.needs[row]
        kind = model.kinds[me.kind]
        key = key_of(model.seed, tick, me.id, Stream.SENSE.value)
        luck = uniform(key, 0)
        sight = trait(kind.body.sight, genome)
        alertness = model.actions[me.kind, me.action].alertness if me.action != NONE else 1.0
        for need in range(len(levels)):
            state.felt[row, need] = levels[need]
        me.decided, me.decided_profile, me.offered = tick, me.profile, 0
        me.crowded = me.guild == Guild.HUNTER and _has_rivals(
            model, state, scratch, row, luck, found
        )

        used = 0
        for code in range(model.actions.shape[1]):
            action = model.actions[me.kind, code]
            if not action.present or has_given_up(me, code, tick):
                continue
            if is_prompted(kind, action, genome, levels, me.profile):
                radius = min(sight, trait(action.range, genome)) * alertness
                slots = scratch.options[thinker][used:]
                remembers = (tick - me.retry_from) * model.dt < trait(action.patience, genome)
                shunned = me.out_of_reach if remembers else NONE
                search = Search(
                    row, code, radius, shunned, key, luck, found, slots, kind.mind.best_of
                )
                options = _look(model, state, scratch, search)
                me.offered |= (options > 0) << code
                used += options
        scratch.option_counts[thinker] = used


@inlined
def _look(model: Model, state: State, scratch: Scratch, search: Search) -> int:
    """Offer the action's best targets, and return how many."""
    me = state.creatures[search.row]
    action = model.actions[me.kind, search.action]
    if action.verb == Verb.STAY or action.verb == Verb.ROAM:
        return _offer(search, 0, NONE, NONE, me.x, me.y, 0.0, 0.0)
    if action.verb == Verb.VISIT:
        steps = float(scratch.distances[action.place, int(me.y), int(me.x)])
        return 0 if steps == UNREACHED else _offer(search, 0, NONE, NONE, me.x, me.y, steps, 0.0)
    if not is_able(model, state, me, search.action) or search.radius <= 0:
        return 0
    if action.verb == Verb.FLEE:
        return _look_for_threats(scratch, state, search)

    # It keeps a target for as long as that will do, and only then looks for others.
    if me.action == search.action:
        distance = math.sqrt((me.goal_x - me.x) ** 2 + (me.goal_y - me.y) ** 2)
        if _weigh(model, state, search, 0, me.target, distance):
            return 1
    if action.verb == Verb.EAT:
        grid, first, last = scratch.larder, min(action.diet, Diet.CARRION.value), 1
    else:
        grid, first, last = scratch.crowd, 0, GUILDS - (action.verb == Verb.HUNT)
    used = 0
    for layer in range(first, first + last):
        seen = gather(grid, layer, me.x, me.y, search.radius, search.luck, search.found)
        for sighting in search.found[:seen]:
            used = _weigh(model, state, search, used, sighting.row, sighting.distance)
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
        return is_fertile(model, state, me)
    return action.verb != Verb.FLEE or me.guild != Guild.HUNTER


@inlined
def _weigh(model: Model, state: State, search: Search, used: int, row: int, distance: float) -> int:
    """Offer the food, prey or mate in `row` if it will do. Returns the slots now used."""
    me = state.creatures[search.row]
    action = model.actions[me.kind, search.action]
    # A target that it already has may be out of range, for as long as a detour takes.
    appeal = max(0.0, 1.0 - distance / search.radius)
    if not targets_creature(action.verb):
        thing = state.things[row]
        if edible(thing, action.diet) <= 0:
            return used
        return _offer(search, used, row, thing.id, thing.x, thing.y, distance, appeal)

    other = state.creatures[row]
    if action.verb == Verb.HUNT:
        cover = model.terrains[state.terrain[int(other.y), int(other.x)]].cover
        if other.guild == Guild.HUNTER or distance > search.radius * (1 - cover):
            return used
    else:
        if not other.willing or other.kind != me.kind or row == search.row:
            return used
        law = model.kinds[me.kind].breeding
        alike = similarity(model, me.kind, state.genes[search.row], state.genes[row])
        if alike < law.compatibility:
            return used
        appeal = mate_appeal(alike, min(distance, search.radius), search.radius, law)
    return _offer(search, used, row, other.id, other.x, other.y, distance, appeal)


@inlined
def _look_for_threats(scratch: Scratch, state: State, search: Search) -> int:
    """One option, named for the nearest hunter and placed where the threat of all is centred."""
    me, found = state.creatures[search.row], search.found
    seen = gather(scratch.crowd, Guild.HUNTER.value, me.x, me.y, search.radius, search.luck, found)
    if seen == 0:
        return 0
    nearest = found[0]
    x, y = float(me.x), float(me.y)
    for hunter in found[:seen]:
        if hunter.distance > 0:
            x += hunter.dx / hunter.distance**2
            y += hunter.dy / hunter.distance**2
        if hunter.distance < nearest.distance:
            nearest = hunter
    distance = float(nearest.distance)
    hunter_id = state.creatures[nearest.row].id
    return _offer(search, 0, NONE, hunter_id, x, y, distance, 1.0 - distance / search.radius)


@inlined
def _has_rivals(
    model: Model, state: State, scratch: Scratch, row: int, luck: float, found: Table[Sighting]
) -> bool:
    me = state.creatures[row]
    law = model.kinds[me.kind].comfort
    territory = trait(law.territory, state.genes[row])
    if territory <= 0:
        return False
    rivals = 0
    for hunter in found[: gather(scratch.crowd, me.guild, me.x, me.y, territory, luck, found)]:
        rivals += hunter.row != row and is_adult(model, state, state.creatures[hunter.row])
    return rivals > law.rivals


@inlined
def _offer(
    search: Search, used: int, row: int, id: int, x: float, y: float, distance: float, appeal: float
) -> int:
    """Keep a target if it is among the action's most appealing. Returns the slots now used."""
    if id == search.shunned and row != NONE:
        return used
    slots, slot = search.slots, used
    if used < search.most:
        used += 1
    else:
        slot = 0
        for other in range(1, used):
            if not _beats(search, slots[other].appeal, slots[other].target_id, slots[slot]):
                slot = other
        if not _beats(search, appeal, id, slots[slot]):
            return used
    option = slots[slot]
    option.action, option.target, option.target_id = search.action, row, id
    option.x, option.y, option.distance, option.appeal = x, y, distance, appeal
    return used


@inlined
def _beats(search: Search, appeal: float, id: int, rival: Option) -> bool:
    """Ties go by a hash of the ids: the order of a search would favour one direction."""
    if float32(appeal) != rival.appeal:
        return appeal > rival.appeal
    return bool(absorb(search.key, id + 1) > absorb(search.key, rival.target_id + 1))
