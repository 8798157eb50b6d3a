"""Which actor each creature belongs to."""

from wildkin.engine import state as core
from wildkin.engine.codes import NO_ACTOR
from wildkin.engine.layout import on_demand
from wildkin.engine.limits import SHARE, actor_or_none
from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Flag, Float32, Int16, Matrix, column


class Bond:
    tamer: Int16 = column(actor_or_none)  # a number
    tameness: Float32 = column(SHARE)  # at 1, the tamer is its owner
    staying: Flag
    x: Float32  # where it was told to stay
    y: Float32


class State(core.State):
    bonds: Matrix[Bond] = on_demand(Bond)


@inlined
def owner_of(state: State, row: int) -> int:
    """Return the number of the actor that it belongs to, or NO_ACTOR."""
    if state.bonds.shape[1] and state.bonds[row, 0].tameness >= 1:
        return state.bonds[row, 0].tamer
    return NO_ACTOR
