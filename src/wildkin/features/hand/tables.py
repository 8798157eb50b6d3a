"""Why a creature did not do as the hand wished."""

from enum import IntEnum

from wildkin.engine import state as core
from wildkin.engine.codes import MatingBlocker
from wildkin.engine.layout import on_demand
from wildkin.engine.limits import code, row_in_model
from wildkin.runtime.tables import Int8, Int64, Matrix, column


class Refusal(IntEnum):
    """Why a creature does not take a gift."""

    NOTHING = 0
    NO_USE = 1
    INDIGESTIBLE = 2
    FULL = 3
    PUT_OFF = 4
    PROMISED = 5


class Rebuff:
    """It holds only while the creature is `rebuffed`, which is until its plan changes."""

    unmatched: Int8 = column(code(MatingBlocker))  # what hindered a match when it was put down
    unmatched_by: Int64  # the id of the one that was hindered
    declined: Int8 = column(code(Refusal))  # why it refused a gift
    declined_type: Int8 = column(row_in_model("things"))  # what the gift was


class State(core.State):
    rebuffs: Matrix[Rebuff] = on_demand(Rebuff)
