"""The needs that lost out at a creature's last decision, and by how much."""

from collections.abc import Collection
from typing import NamedTuple

from wildkin.mind.scoring import is_prompted
from wildkin.mind.targets import is_able
from wildkin.mind.threshold import urgency
from wildkin.mind.utility import total_relief
from wildkin.model.codes import NONE, Scorer
from wildkin.model.engine import Engine
from wildkin.model.laws import trait
from wildkin.model.state import KEPT_OPTIONS


class Lesser(NamedTuple):
    action: str
    wish: float  # what the need alone would have scored
    reason: str


def lesser_wishes(engine: Engine, row: int, besides: Collection[str]) -> list[Lesser]:
    """One for each need that none of the actions `besides` sees to, the strongest first."""
    model, state, names = engine.model, engine.state, engine.names
    me, genome, levels = state.creatures[row], state.genes[row], state.felt[row]
    laws = model.actions[me.kind]
    covered = {NONE, *(laws[names.actions.index(action)].need for action in besides)}
    wishes = []
    for code, law in enumerate(laws):
        if not law.present or law.need in covered or not is_able(model, state, me, code):
            continue
        covered.add(law.need)
        met = f"{names.needs[law.need]} is {levels[law.need]:.0%} met"
        if model.kinds[me.kind].scorer == Scorer.UTILITY:
            wish = total_relief(model, me.kind, code, genome, levels)
            worth = f"values this at {wish:.2f}" if wish > 0 else "wants no more"
            reason = f"{met}, and its nature {worth}"
        else:
            wish, bar = urgency(law, genome, levels), 1 - trait(law.threshold, genome)
            reason = f"{met}, and its nature is to act below {bar:.0%}"
        reason += _shortfall(engine, row, code) if wish > 0 else ""
        wishes.append(Lesser(names.actions[code], float(wish), reason))
    return sorted(wishes, key=lambda lesser: -lesser.wish)


def _shortfall(engine: Engine, row: int, code: int) -> str:
    """Why a wish is not among its best options, though it may look as if it should be."""
    model, state, me = engine.model, engine.state, engine.state.creatures[row]
    if not is_prompted(model, me.kind, code, state.genes[row], state.felt[row], me.decided_profile):
        return ", which is too little to stir it"
    if me.offered < 0:
        return ", but it was busy and heeded only danger"
    if not me.offered >> code & 1:
        return ", but it had no way to do it"
    return f", but all told it was not among its best {KEPT_OPTIONS} options"
