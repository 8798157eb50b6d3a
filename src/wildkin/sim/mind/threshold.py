"""The threshold scorer, of Ferguson and Vidal: how far a will is past its threshold."""

from wildkin.engine.codes import NONE, Term
from wildkin.engine.params import ActionParams, KindParams, Model, trait
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array
from wildkin.sim.mind.terms import noted


@inlined
def wish(
    model: Model, kind: int, code: int, genome: Array, levels: Array, active_need: int, terms: Array
) -> float:
    params, action = model.kinds[kind], model.actions[kind, code]
    committed = is_committed(params, action.need, genome, levels, active_need)
    commitment = trait(params.mind.commitment, genome) if committed else 0.0
    desperation = _desperation(model, kind, action.need, genome, levels)
    return (
        noted(terms, Term.URGENCY.value, urgency(action, genome, levels))
        + noted(terms, Term.COMMITMENT.value, commitment)
        + noted(terms, Term.DESPERATION.value, desperation)
    )


@inlined
def is_prompted(
    model: Model, kind: int, code: int, genome: Array, levels: Array, active_need: int
) -> bool:
    action = model.actions[kind, code]
    committed = is_committed(model.kinds[kind], action.need, genome, levels, active_need)
    return committed | (urgency(action, genome, levels) > 0)


def valuation(
    model: Model, kind: int, code: int, genome: Array, levels: Array
) -> tuple[float, str]:
    action = model.actions[kind, code]
    level = 1 - trait(action.threshold, genome)
    return urgency(action, genome, levels), f"is to act below {level:.0%}"


@inlined
def urgency(action: ActionParams, genome: Array, levels: Array) -> float:
    if action.need == NONE:
        return 0.0
    return max(0.0, float(1.0 - levels[action.need] - trait(action.threshold, genome)))


@inlined
def is_committed(
    kind: KindParams, need: int, genome: Array, levels: Array, active_need: int
) -> bool:
    """Whether it is already seeing to this need, and the need is not yet satisfied."""
    if need == NONE:
        return False
    return bool((need == active_need) & (levels[need] < trait(kind.mind.satisfied, genome)))


@inlined
def _desperation(model: Model, kind: int, need: int, genome: Array, levels: Array) -> float:
    """Without this, a creature that can't finish its meal would graze on and die of thirst."""
    if need == NONE or not model.needs[kind, need].vital:
        return 0.0
    mind = model.kinds[kind].mind
    return trait(mind.desperation, genome) * max(0.0, float(1.0 - levels[need] / mind.critical))
