"""Which pack each creature is in."""

from wildkin.engine import state as core
from wildkin.engine.codes import NONE
from wildkin.engine.layout import per_creature
from wildkin.engine.limits import id_or_none
from wildkin.runtime.tables import Flag, Int8, Int64, Matrix, column


class Member:
    pack: Int64 = column(id_or_none, default=NONE)  # its leader's id; its own, if it is alone
    adults: Int8 = column((0, 32))  # in the pack that it leads
    counted: Flag  # among the adults of its pack, so that one who comes of age can't oust it


class State(core.State):
    members: Matrix[Member] = per_creature(Member)
