"""Where each creature lives, and who lives in each home."""

import numpy as np

from wildkin.engine import params, scratch
from wildkin.engine import state as core
from wildkin.engine.build import Builder
from wildkin.engine.codes import NONE
from wildkin.engine.layout import per_creature, per_thing
from wildkin.engine.limits import AMOUNT, past
from wildkin.engine.params import derived
from wildkin.engine.scratch import working
from wildkin.runtime.tables import Array, Flag, Float32, Int32, Int64, Matrix, column
from wildkin.sim.actions.settings import Verb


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


def _shelters(builder: Builder) -> Array:
    actions = builder.model.actions
    shelters = actions["present"] & (actions["verb"] == Verb.SHELTER)
    return np.array([next(iter(np.flatnonzero(row)), NONE) for row in shelters], np.int64)


class Model(params.Model):
    shelters: Array = derived(_shelters)  # [kind]: its action that takes it home, or NONE


class Scratch(scratch.Scratch):
    # [creature]: the row of the thing that it lives in, if it is a tenant
    homes: Array = working(lambda _, state: np.zeros(state.tenants.size, np.int32))
