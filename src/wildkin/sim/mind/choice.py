"""Picks one of each thinker's best options, and makes it the plan."""

from numpy import float64

from wildkin.engine.codes import NONE, Source, Stream
from wildkin.engine.options import option_slots
from wildkin.engine.params import Model
from wildkin.engine.prefetch import fetch_for_choosing, fetch_motives, thinker_at
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import KEPT_OPTIONS, Creature, Option, State
from wildkin.engine.system import parallel, thinkers
from wildkin.runtime.backend import inlined
from wildkin.runtime.rng import Key, key_of, uniform
from wildkin.runtime.tables import Array, Table
from wildkin.sim.actions.plan import begin_plan, drop_plan, is_busy
from wildkin.sim.body.body import can_sire, is_approachable
from wildkin.sim.mind.scoring import is_prompted
from wildkin.sim.mind.terms import keep_other_terms, keep_usual_terms, keeps_other_terms
from wildkin.sim.mind.threshold import is_committed


@parallel(thinkers)
def choose(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    ranks = scratch.space.ranks
    tick = state.counters[0].tick
    for place in range(start, stop):
        thinker, row, later = thinker_at(scratch, place, stop)
        fetch_for_choosing(state, scratch, later, scratch.first_slots[thinker])
        me, genome, levels = state.creatures[row], state.genes[row], state.needs[row]
        kind, key = model.kinds[me.kind], key_of(model.seed, tick, me.id, Stream.PICK.value)
        if me.deliberating and not me.controlled:
            slots = option_slots(scratch, thinker)
            options = scratch.options[slots.start : slots.stop]
            best = ranks[: rank(options, ranks)]
            _keep(state, scratch, row, slots.start, best)
            decide(model, me, genome, state.felt[row], options, best, key)
        queuing = me.waiting and kind.queues
        # Rounded by chance, so that it thinks as often whatever the length of a tick.
        draw = uniform(key, 1)
        me.next_think = tick + int((kind.wait_ticks if queuing else kind.think_ticks) + draw)
        if me.pace > 0:  # one that is steered looks for its next waypoint as soon as it needs one
            me.next_think = tick + 1
        # With `&`, as a branch on each of these would be hard to predict.
        me.willing = (kind.mating != NONE) & can_sire(model, state, me) & is_approachable(model, me)
        if kind.breeding.consent and not kind.breeding.sires:
            fetch_motives(state, later)  # which is likely to be of this kind too
            me.willing = me.willing and is_prompted(
                model, me.kind, kind.mating, genome, levels, me.active_need
            )


@inlined
def _keep(state: State, scratch: Scratch, row: int, first: int, best: Array) -> None:
    """Copy the best options and their terms into the state, where the explanation reads them."""
    for place in range(KEPT_OPTIONS):
        state.considered[row, place].action = NONE
    for place, slot in enumerate(best):
        kept, option = state.considered[row, place], scratch.options[first + slot]
        kept.action, kept.target_id, kept.actor = option.action, option.target_id, option.actor
        kept.distance, kept.score, kept.appeal = option.distance, option.score, option.appeal
        kept.source, kept.what = option.source, option.what
        kept.percent_sure = round(100 * float64(option.sureness)) if option.sureness else 0
        keep_usual_terms(state, row, place, scratch.terms[first + slot])
    if keeps_other_terms(state):
        for place, slot in enumerate(best):
            keep_other_terms(state, row, place, scratch.terms[first + slot])


@inlined
def decide(
    model: Model,
    me: Creature,
    genome: Array,
    levels: Array,
    options: Table[Option],
    best: Array,
    key: Key,
) -> None:
    """Make one of the scored options the plan. `best` is from `rank`."""
    kind = model.kinds[me.kind]
    if not is_committed(kind, me.active_need, genome, levels, me.active_need):
        me.active_need = NONE
    drawn_from = min(len(best), kind.mind.best_of)
    if kind.has_floor:
        bar = me.worth if me.waiting and kind.queues else kind.mind.least_score
        while drawn_from and options[best[drawn_from - 1]].score <= bar:
            drawn_from -= 1
    else:
        while drawn_from > 1 and options[best[drawn_from - 1]].score <= 0:
            drawn_from -= 1
    if drawn_from:
        _adopt(model, me, _draw(model, me, options, best[:drawn_from], key))
    elif me.waiting and kind.queues and _keeps_waiting(model, me):
        return
    elif not is_busy(model, me):
        _fall_back(model, me, options, key)


@inlined
def _draw(model: Model, me: Creature, options: Table[Option], best: Array, key: Key) -> Option:
    """Draw evenly from the best, unless the first is a flight or one is already the plan."""
    if len(best) == 1 or model.actions[me.kind, options[int(best[0])].action].escapes:
        return options[int(best[0])]
    for slot in best:
        option = options[int(slot)]
        same_target = option.target == me.target and option.actor == me.actor
        if option.action == me.action and (same_target or me.seeking):
            return option
    return options[int(best[int(uniform(key, 0) * len(best))])]


@inlined
def _keeps_waiting(model: Model, me: Creature) -> bool:
    """Lower the worth of what it queues for, unless the hand chose that. Is it still enough?"""
    mind = model.kinds[me.kind].mind
    if not me.matched:
        me.worth *= 1 - mind.wait_decay
    return me.worth > mind.least_score


@inlined
def _fall_back(model: Model, me: Creature, options: Table[Option], key: Key) -> None:
    """With nothing worth doing, draw evenly from the options whose action is a fallback."""
    drop_plan(me)
    fallbacks = 0
    for option in options:
        fallbacks += model.actions[me.kind, option.action].fallback
    turn = int(uniform(key, 0) * fallbacks)
    for option in options:
        if model.actions[me.kind, option.action].fallback:
            if turn == 0:
                _adopt(model, me, option)
            turn -= 1


@inlined
def rank(options: Table[Option], ranks: Array) -> int:
    """Put the slots of the highest scoring options in `ranks`, in order, and return how many."""
    ranked = 0
    for slot, option in enumerate(options):
        place = ranked
        while place > 0 and _outranks(option, options[ranks[place - 1]]):
            if place < KEPT_OPTIONS:
                ranks[place] = ranks[place - 1]
            place -= 1
        if place < KEPT_OPTIONS:
            ranks[place] = slot
            ranked = min(ranked + 1, KEPT_OPTIONS)
    return ranked


@inlined
def best_option(scratch: Scratch, thinker: int) -> Option:
    """Of a thinker that has some. It is what the first of its kept options was made from."""
    slots, ranks = option_slots(scratch, thinker), scratch.space.ranks
    rank(scratch.options[slots.start : slots.stop], ranks)
    return scratch.options[slots.start + int(ranks[0])]


@inlined
def _outranks(option: Option, other: Option) -> bool:
    """Of equal scores the more appealing target comes first, and then the first action declared."""
    if option.score == other.score:
        return option.appeal > other.appeal
    return option.score > other.score


@inlined
def _adopt(model: Model, me: Creature, option: Option) -> None:
    flight = model.actions[me.kind, option.action].escapes
    seeking = option.source != Source.SENSED and not flight
    new_goal = option.x != me.goal_x or option.y != me.goal_y
    elsewhere = seeking != me.seeking or (seeking and new_goal)
    new_target = option.target != me.target or (option.actor != me.actor and not flight)
    if option.action != me.action or new_target or me.led or elsewhere:
        begin_plan(me, option.action, option.target)
    me.seeking, me.actor = seeking, option.actor
    me.goal_x, me.goal_y, me.worth = option.x, option.y, option.score
    need = model.actions[me.kind, me.action].need
    if need != NONE:
        me.active_need = need
