"""The threshold scorer, of Ferguson and Vidal: how far a will is past its threshold."""

from wildkin.engine.codes import NONE
from wildkin.engine.params import ActionParams, KindParams, Model, trait
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array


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
    return (
        need != NONE and need == active_need and levels[need] < trait(kind.mind.satisfied, genome)
    )


@inlined
def commitment(
    kind: KindParams, need: int, genome: Array, levels: Array, active_need: int
) -> float:
    committed = is_committed(kind, need, genome, levels, active_need)
    return trait(kind.mind.commitment, genome) if committed else 0.0


@inlined
def desperation(model: Model, kind: int, need: int, genome: Array, levels: Array) -> float:
    """Without this, one that can never finish its meal would go on grazing and die of thirst."""
    if need == NONE or not model.needs[kind, need].vital:
        return 0.0
    mind = model.kinds[kind].mind
    return trait(mind.desperation, genome) * max(0.0, float(1.0 - levels[need] / mind.critical))
