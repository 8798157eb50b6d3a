"""The threshold scorer: how much a creature wants each of its options."""

from wildkin.core.jit import inlined, kernel
from wildkin.core.rows import Array
from wildkin.model.codes import NONE
from wildkin.model.engine import Engine
from wildkin.model.laws import ActionLaw, KindLaw, Model, trait
from wildkin.model.scratch import Scratch
from wildkin.model.state import State


def score(engine: Engine) -> None:
    engine.in_parallel(_score, engine.thinkers)


@kernel
def _score(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for thinker in range(start, stop):
        row = scratch.thinkers[thinker]
        me, genome, levels = state.creatures[row], state.genes[row], state.felt[row]
        kind = model.kinds[me.kind]
        for slot in range(scratch.option_counts[thinker]):
            option = scratch.options[thinker, slot]
            action = model.actions[me.kind, option.action]
            option.score = (
                urgency(action, genome, levels)
                + commitment(kind, action, genome, levels, me.decided_profile)
                + trait(action.bias, genome)
                + kind.mind.appeal_weight * option.appeal
            )


@inlined
def urgency(action: ActionLaw, genome: Array, levels: Array) -> float:
    """How far the will behind an action is past its threshold."""
    if action.need == NONE:
        return 0.0
    return max(0.0, float(1.0 - levels[action.need] - trait(action.threshold, genome)))


@inlined
def is_committed(kind: KindLaw, need: int, genome: Array, levels: Array, profile: int) -> bool:
    """Whether it is already seeing to this need, and the need is not yet satisfied."""
    return need != NONE and need == profile and levels[need] < trait(kind.mind.satisfied, genome)


@inlined
def commitment(
    kind: KindLaw, action: ActionLaw, genome: Array, levels: Array, profile: int
) -> float:
    committed = is_committed(kind, action.need, genome, levels, profile)
    return trait(kind.mind.commitment, genome) if committed else 0.0


@inlined
def is_prompted(
    kind: KindLaw, action: ActionLaw, genome: Array, levels: Array, profile: int
) -> bool:
    """Whether an action is worth finding targets for."""
    return (
        action.need == NONE
        or urgency(action, genome, levels) > 0
        or is_committed(kind, action.need, genome, levels, profile)
    )
