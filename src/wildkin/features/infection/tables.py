"""How each creature stands with the sickness."""

from enum import IntEnum

from wildkin.engine import state as core
from wildkin.engine.codes import NONE
from wildkin.engine.layout import per_creature
from wildkin.engine.limits import code, id_or_none, past
from wildkin.runtime.tables import Int8, Int64, Matrix, column


class Status(IntEnum):
    SUSCEPTIBLE = 0
    SICK = 1
    IMMUNE = 2


class Case:
    status: Int8 = column(code(Status))
    since: Int64 = column(past)  # the tick in which its status last changed
    source: Int64 = column(id_or_none, default=NONE)  # the creature that last infected it


class State(core.State):
    cases: Matrix[Case] = per_creature(Case)
