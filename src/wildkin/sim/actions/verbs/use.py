"""Use an object that offers the action, such as a toy or a bed."""

from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined
from wildkin.sim.mind.search import Search, nearness


@inlined
def weigh(
    model: Model, state: State, search: Search, row: int, distance: float
) -> tuple[bool, float]:
    offers = model.things[state.things[row].type_id].offers
    return offers == search.action, nearness(search, distance)
