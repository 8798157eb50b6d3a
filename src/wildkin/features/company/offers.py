"""Giving a thinker an option that its own senses did not, once the others have been scored."""

from wildkin.engine.codes import NONE
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, State
from wildkin.features.company.following import distance_to
from wildkin.runtime.backend import inlined
from wildkin.sim.actions.plan import has_given_up
from wildkin.sim.mind.scoring import score_option, wish_for
from wildkin.sim.mind.search import fill
from wildkin.sim.mind.senses import out_of_reach


@inlined
def action_with(model: Model, me: Creature, verb: int) -> int:
    """Return its first action that has a verb, or NONE."""
    for code, action in enumerate(model.actions[me.kind]):
        if action.present and action.verb == verb:
            return code
    return NONE


@inlined
def may_try(model: Model, state: State, row: int, code: int, target_id: int) -> bool:
    """Return whether it has neither just given an action up, nor found no way to this target."""
    if has_given_up(state.creatures[row], code, state.counters[0].tick):
        return False
    return target_id == NONE or out_of_reach(model, state, row, code) != target_id


@inlined
def withdraw(scratch: Scratch, thinker: int, code: int) -> None:
    """Take away a thinker's options for one action, and keep the rest in order."""
    kept = 0
    for slot in range(scratch.option_counts[thinker]):
        if scratch.options[thinker, slot].action != code:
            scratch.options[thinker, kept] = scratch.options[thinker, slot]
            for term in range(scratch.terms.shape[2]):
                scratch.terms[thinker, kept, term] = scratch.terms[thinker, slot, term]
            kept += 1
    scratch.option_counts[thinker] = kept


@inlined
def propose(
    model: Model, state: State, scratch: Scratch, thinker: int, code: int, x: float, y: float
) -> int:
    """Make this the action's only option, as appealing as can be, and return its slot."""
    withdraw(scratch, thinker, code)
    row, slot = scratch.thinkers[thinker], int(scratch.option_counts[thinker])
    me, option = state.creatures[row], scratch.options[thinker, slot]
    terms = scratch.terms[thinker, slot]
    terms[:] = 0
    fill(option, code, x, y, distance_to(me, x, y), 1.0)
    wish = wish_for(model, me, code, state.genes[row], state.felt[row], terms)
    score_option(model.kinds[me.kind], option, wish, terms)
    scratch.option_counts[thinker] = slot + 1
    me.offered |= 1 << code
    return slot
