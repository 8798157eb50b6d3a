"""Options beyond sight: a remembered place for an action that has no target, or else a guess."""

from wildkin.engine.codes import NONE, Source
from wildkin.engine.options import option_slots, spare_slot
from wildkin.engine.params import trait
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, Option
from wildkin.engine.system import parallel, thinkers
from wildkin.features.memory.exploring import guess, lures
from wildkin.features.memory.memories import belief, distance_to
from wildkin.features.memory.noticing import has_places, plain_view, serves
from wildkin.features.memory.tables import Model, State
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import has_given_up, is_busy
from wildkin.sim.actions.settings import Target
from wildkin.sim.body.body import sight_of
from wildkin.sim.mind.scoring import is_prompted
from wildkin.sim.mind.search import fill
from wildkin.sim.mind.terms import recorded


@parallel(thinkers)
def recall(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        me = state.creatures[row]
        if not model.kinds[me.kind].knowledge.limited or is_busy(model, me):
            continue
        # Memories come first, as it explores only for a need that nothing known would meet.
        curious = False
        for code, action in enumerate(model.actions[me.kind]):
            if action.target == Target.UNKNOWN:
                curious = curious or _would_explore(model, state, row, code)
            elif has_places(model, me, action) and _is_wanting(model, state, row, code):
                option = scratch.options[spare_slot(scratch, thinker)]
                offered = _remember(model, state, row, code, option)
                scratch.option_counts[thinker] += offered
                me.offered |= offered << code
        for code in range(model.actions.shape[1] if curious else 0):
            if _would_explore(model, state, row, code):
                option = scratch.options[spare_slot(scratch, thinker)]
                offered = guess(model, state, row, code, option)
                scratch.option_counts[thinker] += offered
                me.offered |= offered << code


@inlined
def _would_explore(model: Model, state: State, row: int, code: int) -> bool:
    me = state.creatures[row]
    action = model.actions[me.kind, code]
    if action.target != Target.UNKNOWN or not _is_wanting(model, state, row, code):
        return False
    return not _has_way(model, me, action.need)


@inlined
def _is_wanting(model: Model, state: State, row: int, code: int) -> bool:
    """Whether it is prompted to an action for which it has no option."""
    me = state.creatures[row]
    if me.offered >> code & 1 or has_given_up(me, code, state.counters[0].tick):
        return False
    return is_prompted(model, me.kind, code, state.genes[row], state.needs[row], me.active_need)


@inlined
def _has_way(model: Model, me: Creature, need: int) -> bool:
    """Whether it has an option for the need, or is queuing for one."""
    for code in range(model.actions.shape[1]):
        in_hand = me.offered >> code & 1 or (me.waiting and code == me.action)
        if in_hand and need != NONE and model.actions[me.kind, code].need == need:
            return True
    return False


@inlined
def _remember(model: Model, state: State, row: int, code: int, option: Option) -> bool:
    """Offer the place with the most sureness for its distance, or the one that it is going to."""
    me, genome, memories = state.creatures[row], state.genes[row], state.memories[row]
    action, sight = model.actions[me.kind, code], sight_of(model, state, me, genome)
    # Its eyes have dealt with what is nearer. One in a queue looks for another place altogether.
    nearest = max(sight, action.reach) if me.waiting else plain_view(model, me, sight)
    furthest = trait(action.range, genome)
    best, most = NONE, 0.0
    for slot in range(len(memories)):
        memory = memories[slot]
        if belief(memory) == 0 or not serves(model, state, row, code, memory.what):
            continue
        distance = distance_to(memory, me.x, me.y)
        if nearest < distance <= furthest:
            if me.seeking and memory.x == me.goal_x and memory.y == me.goal_y:
                best = slot
                break
            if memory.sureness / distance > most:
                best, most = slot, memory.sureness / distance
    if best == NONE:
        return False
    memory = memories[best]
    fill(option, code, memory.x, memory.y, distance_to(memory, me.x, me.y), 0.0)
    option.source = Source.TOLD if memory.told else Source.REMEMBERED
    option.what, option.sureness = memory.what, memory.sureness
    return True


@parallel(thinkers)
def weigh_beliefs(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    """Take doubt off the score of each place out of sight, and add its lures to a guess."""
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        kind, genome = model.kinds[state.creatures[row].kind], state.genes[row]
        for slot in option_slots(scratch, thinker):
            option, terms = scratch.options[slot], scratch.terms[slot]
            if option.source == Source.GUESSED:
                amounts = lures(kind, genome, option.sureness, option.novelty, option.surprise)
                option.score += (
                    recorded(terms, model.promise_term, amounts[0])
                    + recorded(terms, model.novelty_term, amounts[1])
                    + recorded(terms, model.surprise_term, amounts[2])
                )
            elif option.source != Source.SENSED:
                share = trait(kind.knowledge.caution, genome) * (1 - option.sureness)
                option.score += recorded(terms, model.doubt_term, -share * max(0.0, option.score))
