"""How much a creature wants each of its options, by whichever scorer its kind has."""

from wildkin.core.jit import inlined, kernel
from wildkin.core.rows import Array
from wildkin.life.ahead import next_thinker
from wildkin.mind.threshold import commitment, desperation, is_committed, urgency
from wildkin.mind.utility import total_relief
from wildkin.model.codes import NONE, Scorer
from wildkin.model.engine import Engine
from wildkin.model.laws import Model, trait
from wildkin.model.scratch import Scratch
from wildkin.model.state import State


def score(engine: Engine) -> None:
    engine.in_parallel(_score, engine.thinkers)


@kernel
def _score(model: Model, state: State, scratch: Scratch, start: int, stop: int) -> None:
    for thinker in range(start, stop):
        row = next_thinker(state, scratch, thinker, stop)
        me, genome, levels = state.creatures[row], state.genes[row], state.felt[row]
        kind = model.kinds[me.kind]
        for option in scratch.options[thinker][: scratch.option_counts[thinker]]:
            action = model.actions[me.kind, option.action]
            if kind.scorer == Scorer.UTILITY:
                wish = total_relief(model, me.kind, option.action, genome, levels)
            else:
                wish = (
                    urgency(action, genome, levels)
                    + commitment(kind, action.need, genome, levels, me.decided_profile)
                    + desperation(model, me.kind, action.need, genome, levels)
                )
            appeal = kind.mind.appeal_weight * option.appeal
            option.score = wish + trait(action.bias, genome) + appeal + option.pull


@inlined
def is_prompted(
    model: Model, kind: int, code: int, genome: Array, levels: Array, profile: int
) -> bool:
    """Whether an action is worth finding targets for."""
    law, action = model.kinds[kind], model.actions[kind, code]
    if action.need == NONE:
        return True
    if law.scorer == Scorer.UTILITY:
        wish = total_relief(model, kind, code, genome, levels) + trait(action.bias, genome)
        return wish > law.mind.least_score
    committed = is_committed(law, action.need, genome, levels, profile)
    return committed or urgency(action, genome, levels) > 0
