"""Whether the times let a kind breed. The season and its range of numbers decide, if it has any."""

from wildkin.engine.codes import MatingBlocker
from wildkin.engine.params import Model
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined
from wildkin.sim.body.body import mating_blocker


@inlined
def may_breed(state: State, me: Creature) -> bool:
    outlook = state.outlooks[me.kind]
    return not (outlook.is_full | outlook.is_out_of_season)


@inlined
def breeding_blocker(model: Model, state: State, me: Creature) -> MatingBlocker:
    """Why its body or the times keep it from breeding, if they do."""
    why = mating_blocker(model, state, me)
    if why == MatingBlocker.BARREN or why == MatingBlocker.TOO_YOUNG or may_breed(state, me):
        return why
    is_full = state.outlooks[me.kind].is_full
    return MatingBlocker.TOO_MANY if is_full else MatingBlocker.OUT_OF_SEASON
