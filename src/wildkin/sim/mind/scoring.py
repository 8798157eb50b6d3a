"""How much a creature wants each of its options, by whichever scorer its kind has."""

from wildkin.engine.codes import NONE, Scorer
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model, trait
from wildkin.engine.prefetch import next_thinker
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.tables import Array
from wildkin.sim.mind.threshold import commitment, desperation, is_committed, urgency
from wildkin.sim.mind.utility import total_relief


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
                    + commitment(kind, action.need, genome, levels, me.decided_need)
                    + desperation(model, me.kind, action.need, genome, levels)
                )
            appeal = kind.mind.appeal_weight * option.appeal
            option.score = wish + trait(action.bias, genome) + appeal + option.pull


@inlined
def is_prompted(
    model: Model, kind: int, code: int, genome: Array, levels: Array, active_need: int
) -> bool:
    """Whether an action is worth finding targets for."""
    params, action = model.kinds[kind], model.actions[kind, code]
    if action.need == NONE:
        return True
    if params.scorer == Scorer.UTILITY:
        wish = total_relief(model, kind, code, genome, levels) + trait(action.bias, genome)
        return wish > params.mind.least_score
    committed = is_committed(params, action.need, genome, levels, active_need)
    return committed or urgency(action, genome, levels) > 0
