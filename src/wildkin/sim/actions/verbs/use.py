"""Use an object that offers the action, such as a toy or a bed."""

from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import Sighting
from wildkin.runtime.tables import Table
from wildkin.sim.mind.search import Search, nearness, shortlist


@inlined
def weigh(model: Model, state: State, search: Search, seen: Table[Sighting]) -> int:
    kept = 0
    for one in seen:
        will_do = model.things[state.things[one.row].type_id].offers == search.action
        kept = shortlist(seen, kept, one, will_do, nearness(search, one.distance))
    return kept
