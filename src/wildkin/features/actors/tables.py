"""What the host has done to each creature."""

from wildkin.engine.layout import on_demand
from wildkin.engine.limits import AMOUNT, actor_or_none, past
from wildkin.features.memory import tables as memory
from wildkin.runtime.tables import Float32, Int16, Int64, Matrix, column


class Wound:
    wound: Float32  # the share of its health that it lacked in the tick `wounded`
    wounded: Int64 = column(past)
    attacker: Int16 = column(actor_or_none)  # the number of an actor that hurt it
    frightened_until: Int64 = column(AMOUNT)  # the tick until which it flees from that one


class State(memory.State):
    wounds: Matrix[Wound] = on_demand(Wound)
