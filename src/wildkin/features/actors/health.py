"""Health, which only a host takes away. It follows from the last wound and the time since."""

from wildkin.engine.columns import Column, computed, stored
from wildkin.engine.params import Model
from wildkin.engine.state import Creature, State
from wildkin.runtime.backend import inlined


@inlined
def health_of(model: Model, state: State, me: Creature) -> float:
    """From 0 to 1."""
    since = (state.counters[0].tick - me.wounded) * model.dt
    return min(1.0, 1.0 - float(me.wound) + since * model.kinds[me.kind].body.healing)


@inlined
def _health(model: Model, state: State, row: int) -> float:
    return health_of(model, state, state.creatures[row])


COLUMNS = (
    Column("controlled", "flag", "Whether the host steers it.", stored("controlled")),
    Column("health", "number", "From 0 to 1. Only Hurt lowers it.", computed(_health, "f4")),
)
