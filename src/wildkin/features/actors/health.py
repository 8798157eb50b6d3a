"""Health, which only a host takes away. It follows from the last wound and the time since."""

from wildkin.engine.codes import Cause, EventType
from wildkin.engine.columns import Column, computed, stored
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model
from wildkin.features.actors.tables import State
from wildkin.runtime.backend import inlined
from wildkin.sim.body.death import bury


@inlined
def health_of(model: Model, state: State, row: int) -> float:
    """From 0 to 1."""
    if not state.wounds.shape[1]:
        return 1.0
    last, healing = state.wounds[row, 0], model.kinds[state.creatures[row].kind].body.healing
    since = (state.counters[0].tick - last.wounded) * model.dt
    return min(1.0, 1.0 - float(last.wound) + since * healing)


def kill(engine: Engine, row: int, attacker: int) -> None:
    """Bury a creature that has died of its wounds, and name the attacker in the event."""
    me, buffer = engine.state.creatures[row], engine.scratch.buffer
    me.cause, victim = Cause.WOUNDS, me.id
    bury(engine)
    events = buffer.events[: buffer.counts[0].events]
    events["actor"][(events["what"] == EventType.DIED) & (events["id"] == victim)] = attacker


COLUMNS = (
    Column("controlled", "flag", "Whether the host steers it.", stored("controlled")),
    Column("health", "number", "From 0 to 1. Only Hurt lowers it.", computed(health_of, "f4")),
)
