"""What threatens each parent's young."""

from wildkin.engine import params
from wildkin.engine import state as core
from wildkin.engine.codes import NONE
from wildkin.engine.layout import per_creature
from wildkin.engine.limits import actor_or_none, id_or_none
from wildkin.engine.params import term
from wildkin.runtime.tables import Int16, Int64, Matrix, column


class Alarm:
    ward: Int64 = column(id_or_none, default=NONE)  # the one of its young that is in danger
    hunter: Int64 = column(id_or_none, default=NONE)  # from this creature,
    actor: Int16 = column(actor_or_none)  # or from the actor with this number


class State(core.State):
    alarms: Matrix[Alarm] = per_creature(Alarm)


class Model(params.Model):
    devotion_term: int = term("devotion")
