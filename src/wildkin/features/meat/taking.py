"""Taking things out of the world. The ledger books their energy as exported."""

from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.runtime.backend import kernel


@kernel
def harvest(state: State, row: int, most: float) -> float:
    """Return the energy taken. Compaction clears away a piece that has none left."""
    thing = state.things[row]
    energy = min(most, thing.energy)
    thing.energy -= energy
    thing.fresh = min(max(0.0, thing.fresh - energy), thing.energy)
    state.counters[0].ledger.exported += energy
    return energy


@kernel
def remove(model: Model, state: State, row: int) -> None:
    """Leave an empty carcass in its place, as compaction never clears away an object."""
    thing = state.things[row]
    state.counters[0].ledger.exported += thing.energy
    thing.type_id, thing.energy, thing.fresh = model.carcass, 0.0, 0.0
