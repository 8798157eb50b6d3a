"""The needs that lost out at a creature's last decision, and by how much."""

from collections.abc import Collection
from typing import NamedTuple

from wildkin.engine.codes import NONE, Scorer
from wildkin.engine.engine import Engine
from wildkin.engine.params import trait
from wildkin.engine.state import KEPT_OPTIONS
from wildkin.sim.actions.targets import is_able
from wildkin.sim.mind.scoring import is_prompted
from wildkin.sim.mind.threshold import urgency
from wildkin.sim.mind.utility import total_relief


class Lesser(NamedTuple):
    action: str
    wish: float  # what the need alone would have scored
    reason: str


def lesser_wishes(engine: Engine, row: int, besides: Collection[str]) -> list[Lesser]:
    """One for each need that none of the actions `besides` sees to, the strongest first."""
    model, state, names = engine.model, engine.state, engine.names
    me, genome, levels = state.creatures[row], state.genes[row], state.felt[row]
    all_params = model.actions[me.kind]
    covered = {NONE, *(all_params[names.actions.index(action)].need for action in besides)}
    wishes = []
    for code, params in enumerate(all_params):
        if not params.present or params.need in covered or not is_able(model, state, me, code):
            continue
        covered.add(params.need)
        met = f"{names.needs[params.need]} is {levels[params.need]:.0%} met"
        if model.kinds[me.kind].scorer == Scorer.UTILITY:
            wish = total_relief(model, me.kind, code, genome, levels)
            worth = f"values this at {wish:.2f}" if wish > 0 else "wants no more"
            reason = f"{met}, and its nature {worth}"
        else:
            wish, bar = urgency(params, genome, levels), 1 - trait(params.threshold, genome)
            reason = f"{met}, and its nature is to act below {bar:.0%}"
        reason += _shortfall(engine, row, code) if wish > 0 else ""
        wishes.append(Lesser(names.actions[code], float(wish), reason))
    return sorted(wishes, key=lambda lesser: -lesser.wish)


def _shortfall(engine: Engine, row: int, code: int) -> str:
    """Why a wish is not among its best options, though it may look as if it should be."""
    model, state, me = engine.model, engine.state, engine.state.creatures[row]
    if not is_prompted(model, me.kind, code, state.genes[row], state.felt[row], me.decided_need):
        return ", which is too little to stir it"
    if me.offered < 0:
        return ", but it was busy and heeded only danger"
    if not me.offered >> code & 1:
        return ", but it had no way to do it"
    return f", but all told it was not among its best {KEPT_OPTIONS} options"
