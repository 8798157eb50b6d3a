"""Each kind's range, and its count."""

from wildkin.engine import params
from wildkin.engine import state as core
from wildkin.engine.build import Builder
from wildkin.engine.layout import per_world
from wildkin.engine.limits import AMOUNT
from wildkin.engine.params import derived
from wildkin.runtime.tables import Array, Int64, Table, column, table


class Bounds:
    fewest: Int64
    most: Int64  # 0 for a kind with no range


class Herd:
    """All of one kind."""

    alive: Int64 = column(AMOUNT)  # as the last tick ended


class State(core.State):
    herds: Table[Herd] = per_world(Herd, lambda _, names: (len(names.kinds),))


def _bounds(builder: Builder) -> Array:
    rows: Array = table(Bounds, len(builder.names.kinds))
    rows[:] = [rules.numbers.range or (0, 0) for rules in builder.scenario.biologies.values()]
    return rows


class Model(params.Model):
    bounds: Table[Bounds] = derived(_bounds)  # [kind]
