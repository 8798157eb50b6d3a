"""The threshold scorer, of Ferguson and Vidal: how far a will is past its threshold."""

from wildkin.core.jit import inlined
from wildkin.core.rows import Array
from wildkin.model.codes import NONE
from wildkin.model.laws import ActionLaw, KindLaw, Model, trait


@inlined
def urgency(action: ActionLaw, genome: Array, levels: Array) -> float:
    if action.need == NONE:
        return 0.0
    return max(0.0, float(1.0 - levels[action.need] - trait(action.threshold, genome)))


@inlined
def is_committed(kind: KindLaw, need: int, genome: Array, levels: Array, profile: int) -> bool:
    """Whether it is already seeing to this need, and the need is not yet satisfied."""
    return need != NONE and need == profile and levels[need] < trait(kind.mind.satisfied, genome)


@inlined
def commitment(kind: KindLaw, need: int, genome: Array, levels: Array, profile: int) -> float:
    committed = is_committed(kind, need, genome, levels, profile)
    return trait(kind.mind.commitment, genome) if committed else 0.0


@inlined
def desperation(model: Model, kind: int, need: int, genome: Array, levels: Array) -> float:
    """Without this, one that can never finish its meal would go on grazing and die of thirst."""
    if need == NONE or not model.needs[kind, need].vital:
        return 0.0
    mind = model.kinds[kind].mind
    return trait(mind.desperation, genome) * max(0.0, float(1.0 - levels[need] / mind.critical))
