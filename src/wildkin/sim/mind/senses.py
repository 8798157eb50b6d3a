"""Fills each thinker's option slots with what it can see and has a use for."""

import math

from wildkin.engine.codes import GUILDS, NONE, THREATS, Stream
from wildkin.engine.options import add_slot, claim_slots, own_run
from wildkin.engine.params import Model, trait
from wildkin.engine.prefetch import fetch_for_sensing, thinker_at
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, Option, State
from wildkin.engine.system import parallel, thinkers
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import Sighting, gather, scan
from wildkin.runtime.rng import key_of, uniform
from wildkin.runtime.tables import Array, Table
from wildkin.sim.actions.plan import has_given_up, is_busy, target_id
from wildkin.sim.actions.settings import Target
from wildkin.sim.actions.targets import find_targets, is_able
from wildkin.sim.body.body import alertness_of, is_adult, sight_of
from wildkin.sim.food.predation import sort_of
from wildkin.sim.heredity.similarity import similarity_of
from wildkin.sim.mind.scoring import is_prompted
from wildkin.sim.mind.search import Search, fill

_EVERY_ACTION = -1  # a busy creature doesn't search, so no action is reported as lacking a target


@parallel(thinkers)
def sense(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    found, wishes = scratch.space.found, scratch.space.wishes
    tick, free, end = state.counters[0].tick, 0, 0  # the packed slots that this thread has in hand
    for place in range(start, stop):
        thinker, row, later = thinker_at(scratch, place, stop)
        fetch_for_sensing(state, scratch, later, place, stop)
        me, genome = state.creatures[row], state.genes[row]
        key = key_of(model.seed, tick, me.id, Stream.SENSE.value)
        draw = uniform(key, 0)
        me.crowded = _has_rivals(model, state, scratch, row, draw, found)

        # A busy creature looks only for danger, and only danger makes it choose again.
        busy = is_busy(model, me)
        omniscient = model.kinds[me.kind].eyes.omniscient
        sight = math.inf if omniscient else sight_of(model, state, me, genome)
        alertness = alertness_of(model, me)
        if end - free < scratch.most_options:
            free, end = claim_slots(scratch, stop - place)
        first = free if end else own_run(scratch, thinker)
        slots, used, offered = scratch.options[first:], 0, 0
        for code in wishes[: _list_wishes(model, state, row, busy, wishes)]:
            action = model.actions[me.kind, code]
            if action.target == Target.NOTHING:
                fill(slots[used], code, me.x, me.y, 0.0, 0.0)
                options = 1
            else:
                radius = search_radius(model, state, me, genome, code, sight) * alertness
                skipped = _skipped(model, state, row, code)
                blocked = out_of_reach(model, state, row, code) != NONE
                own = slots[used : used + action.targets]
                search = Search(scratch, row, code, radius, skipped, blocked, key, draw, found, own)
                options = find_targets(model, state, scratch, search)
            offered |= (options > 0) << code
            used += options
        scratch.first_slots[thinker], scratch.option_counts[thinker] = first, used
        free += used
        me.deliberating = False
        if used > 0 or not busy:
            _deliberate(state, row, _EVERY_ACTION if busy else offered)


@inlined
def _list_wishes(model: Model, state: State, row: int, busy: bool, wishes: Array) -> int:
    """List the actions that it would find targets for, and return how many there are."""
    me, genome, levels, count = state.creatures[row], state.genes[row], state.needs[row], 0
    for code in range(model.actions.shape[1]):
        action = model.actions[me.kind, code]
        if action.present and (action.escapes or not busy) and is_able(model, state, me, code):
            # With `&`, as a branch on each of these would be hard to predict.
            wishes[count] = code
            count += (not has_given_up(me, code, state.counters[0].tick)) & is_prompted(
                model, me.kind, code, genome, levels, me.active_need
            )
    return count


@inlined
def startle(state: State, row: int) -> None:
    """Make a busy creature choose again, as the sight of a hunter does."""
    _deliberate(state, row, _EVERY_ACTION)


@inlined
def add_option(
    state: State, scratch: Scratch, thinker: int, code: int, x: float, y: float, appeal: float
) -> Option:
    """Give a thinker one more option, with no target, and make it choose again if it is busy."""
    row = scratch.thinkers[thinker]
    me = state.creatures[row]
    option: Option = scratch.options[add_slot(scratch, thinker)]
    fill(option, code, x, y, math.sqrt((x - me.x) ** 2 + (y - me.y) ** 2), appeal)
    if not me.deliberating:
        startle(state, row)
    me.offered |= 1 << code
    return option


@inlined
def _deliberate(state: State, row: int, offered: int) -> None:
    me = state.creatures[row]
    me.deliberating, me.offered = True, offered
    me.decided, me.decided_need = state.counters[0].tick, me.active_need
    for need in range(state.needs.shape[1]):
        state.felt[row, need] = state.needs[row, need]


@inlined
def search_radius(
    model: Model, state: State, me: Creature, genome: Array, code: int, sight: float
) -> float:
    action, kind = model.actions[me.kind, code], model.kinds[me.kind]
    radius = trait(action.range, genome)
    if code == me.action and action.escapes:
        # With one range, a fleeing creature would keep turning back at the edge of it.
        radius *= kind.mind.flee_persistence
    if action.breeds:
        return max(min(radius, max(sight, kind.breeding.range)), state.outlooks[me.kind].mate_range)
    return min(radius, sight)


@inlined
def _skipped(model: Model, state: State, row: int, code: int) -> int:
    """Return the id of the target that it is queuing for or lately found no way to, or NONE."""
    me = state.creatures[row]
    if me.waiting and code == me.action and model.kinds[me.kind].queues:
        return target_id(model, state, me)
    return out_of_reach(model, state, row, code)


@inlined
def out_of_reach(model: Model, state: State, row: int, code: int) -> int:
    """The id of the action's target that it lately found no way to, or NONE."""
    me = state.creatures[row]
    if code != me.out_of_reach_for or me.out_of_reach == NONE:
        return NONE
    since = (state.counters[0].tick - me.retry_from) * model.dt
    remembers = since < trait(model.actions[me.kind, code].patience, state.genes[row])
    return me.out_of_reach if remembers else NONE


@inlined
def _has_rivals(
    model: Model, state: State, scratch: Scratch, row: int, draw: float, found: Table[Sighting]
) -> bool:
    me = state.creatures[row]
    kind = model.kinds[me.kind]
    territory = trait(kind.comfort.territory, state.genes[row])
    if territory <= 0 or not model.relations[sort_of(me), sort_of(me)].is_rival:
        return False
    rivals, grid = 0, scratch.creature_grid
    for layer in range(GUILDS):
        if layer != me.guild and layer != THREATS:  # rivals are of its guild, and may be feared
            continue
        around = scan(grid, layer, me.x, me.y, territory, draw)
        for page in range(around.pages):
            for near in found[: gather(grid, around, page, found)]:
                rivals += near.row != row and _is_rival(model, state, row, near.row)
            if rivals > kind.comfort.rivals:
                return True
    return False


@inlined
def _is_rival(model: Model, state: State, row: int, other_row: int) -> bool:
    me, other = state.creatures[row], state.creatures[other_row]
    kind, relation = model.kinds[me.kind], model.relations[sort_of(me), sort_of(other)]
    if not (relation.is_rival and is_adult(model, state, other)):
        return False
    if not kind.rivals_are_mates:
        return True
    alike = similarity_of(model, state, row, other_row)
    return alike >= kind.breeding.compatibility
