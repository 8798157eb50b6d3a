"""Where each creature lives, and who lives in each home."""

from wildkin.engine import state as core
from wildkin.engine.codes import NONE
from wildkin.engine.layout import per_creature, per_thing
from wildkin.engine.limits import AMOUNT, past
from wildkin.runtime.tables import Flag, Float32, Int32, Int64, Matrix, column


class Tenant:
    home: Int64 = column((NONE, core.THING_IDS - 1), default=NONE)  # the id of a thing
    since: Int64 = column(past)  # the tick in which it moved in
    hidden_for: Float32 = column(AMOUNT)  # seconds, in its present flight
    owns: Flag
    bolting: Flag  # its flight is toward its home
    inside: Flag


class Household:
    """Counted anew in each tick."""

    tenants: Int32 = column(AMOUNT)
    owner: Int32  # a row, if there are any tenants


class State(core.State):
    tenants: Matrix[Tenant] = per_creature(Tenant)
    households: Matrix[Household] = per_thing(Household)
