"""How much a creature wants each of its options. Only this module asks which scorer a kind has."""

from wildkin.engine.codes import NONE, Scorer, Term
from wildkin.engine.options import option_slots
from wildkin.engine.params import KindParams, Model, trait
from wildkin.engine.prefetch import fetch_for_scoring, thinker_at
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import Creature, Option, State
from wildkin.engine.system import parallel, thinkers
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array
from wildkin.sim.mind import threshold, utility
from wildkin.sim.mind.terms import CORE_TERMS, noted


@parallel(thinkers)
def score(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for place in range(start, stop):
        thinker, row, later = thinker_at(scratch, place, stop)
        fetch_for_scoring(state, later)
        score_options(model, state, scratch, row, option_slots(scratch, thinker))


@inlined
def score_options(model: Model, state: State, scratch: Scratch, row: int, slots: range) -> None:
    """Score some of a creature's options afresh."""
    if scratch.terms.shape[1] > CORE_TERMS:
        for slot in slots:
            for term in range(CORE_TERMS, scratch.terms.shape[1]):
                scratch.terms[slot, term] = 0
    # With a constant, each scorer gets a loop that has nothing of the other in it.
    if model.kinds[state.creatures[row].kind].scorer == Scorer.UTILITY:
        _score_by(Scorer.UTILITY.value, model, state, scratch, row, slots)
    else:
        _score_by(Scorer.THRESHOLD.value, model, state, scratch, row, slots)


@inlined
def _score_by(
    scorer: int, model: Model, state: State, scratch: Scratch, row: int, slots: range
) -> None:
    me, genome, levels = state.creatures[row], state.genes[row], state.felt[row]
    for slot in slots:
        option, terms = scratch.options[slot], scratch.terms[slot]
        for term in range(CORE_TERMS):
            terms[term] = 0
        wish = wish_for(scorer, model, me, option.action, genome, levels, terms)
        score_option(model.kinds[me.kind], option, wish, terms)


@inlined
def wish_for(
    scorer: int, model: Model, me: Creature, code: int, genome: Array, levels: Array, terms: Array
) -> float:
    """The part of a score that depends on the action alone, whatever its target."""
    if scorer == Scorer.UTILITY:
        wish = utility.wish(model, me.kind, code, genome, levels, terms)
    else:
        wish = threshold.wish(model, me.kind, code, genome, levels, me.decided_need, terms)
    return wish + noted(terms, Term.BIAS.value, trait(model.actions[me.kind, code].bias, genome))


@inlined
def score_option(kind: KindParams, option: Option, wish: float, terms: Array) -> None:
    option.score = (
        wish
        + noted(terms, Term.APPEAL.value, kind.mind.appeal_weight * option.appeal)
        + noted(terms, Term.ATTACHMENT.value, option.pull)
    )


@inlined
def is_prompted(
    model: Model, kind: int, code: int, genome: Array, levels: Array, active_need: int
) -> bool:
    """Whether an action is worth finding targets for."""
    if model.actions[kind, code].need == NONE:
        return True
    if model.kinds[kind].scorer == Scorer.UTILITY:
        return utility.is_prompted(model, kind, code, genome, levels)
    return threshold.is_prompted(model, kind, code, genome, levels, active_need)


@inlined
def desire_for(model: Model, state: State, row: int, code: int) -> float:
    """From 0 to 1: the relief that an action offers, or how far its need is from being met."""
    kind, levels = state.creatures[row].kind, state.needs[row]
    if model.kinds[kind].scorer == Scorer.UTILITY:
        return min(1.0, max(0.0, utility.total_relief(model, kind, code, state.genes[row], levels)))
    need = model.actions[kind, code].need
    return 0.0 if need == NONE else float(1.0 - levels[need])


def valuation(
    model: Model, kind: int, code: int, genome: Array, levels: Array
) -> tuple[float, str]:
    """What an action's need alone would score, and the rule behind that, to follow "its nature"."""
    if model.kinds[kind].scorer == Scorer.UTILITY:
        return utility.valuation(model, kind, code, genome, levels)
    return threshold.valuation(model, kind, code, genome, levels)
