"""Which pack each creature is in."""

import numpy as np

from wildkin.engine import params, scratch
from wildkin.engine import state as core
from wildkin.engine.codes import NONE
from wildkin.engine.layout import per_creature
from wildkin.engine.limits import id_or_none
from wildkin.engine.params import term
from wildkin.engine.scratch import working
from wildkin.runtime.tables import Array, Flag, Int8, Int64, Matrix, column


class Member:
    pack: Int64 = column(id_or_none, default=NONE)  # its leader's id; its own, if it is alone
    adults: Int8 = column((0, 32))  # in the pack that it leads
    counted: Flag  # among the adults of its pack, so that one who comes of age can't oust it


class State(core.State):
    members: Matrix[Member] = per_creature(Member)


class Model(params.Model):
    loyalty_term: int = term("loyalty")


class Scratch(scratch.Scratch):
    # [creature]: the row after it in its pack, from the leader on, or NONE
    next_mates: Array = working(lambda _, state: np.zeros(state.members.size, np.int32))
