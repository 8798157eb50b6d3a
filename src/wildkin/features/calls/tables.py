"""What each creature has called, and the calls that it heeds."""

from enum import IntEnum

from wildkin.engine import state as core
from wildkin.engine.codes import Diet
from wildkin.engine.layout import per_creature
from wildkin.engine.limits import AMOUNT, code, past
from wildkin.runtime.tables import (
    Flag,
    Float32,
    Int8,
    Int32,
    Int64,
    Matrix,
    column,
)


class Call(IntEnum):
    ALARM = 0
    FOOD = 1
    MATING = 2


CALLS = len(Call)


class CallState:
    """One sort of call: when a creature last made it, and the one that it heeds."""

    said: Int64 = column(past)  # a tick
    heeded_until: Int64 = column(AMOUNT)  # a tick
    caller: Int64  # an id
    calls: Int32 = column(AMOUNT)  # how many it has made
    x: Float32  # of the hunter, the food or the mate
    y: Float32
    diet: Int8 = column(code(Diet))  # of the food
    warned: Flag  # it is an alarm to run from, and not the call of prey


class State(core.State):
    voices: Matrix[CallState] = per_creature(CallState, lambda *_: (CALLS,))
