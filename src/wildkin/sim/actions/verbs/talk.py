"""Talk with another creature of the same kind, or with an actor."""

from wildkin.engine.codes import NONE, EventType
from wildkin.engine.events import emit
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State
from wildkin.runtime.backend import inlined
from wildkin.runtime.grid import Sighting
from wildkin.runtime.tables import Table
from wildkin.sim.body.body import is_approachable
from wildkin.sim.mind.search import Search, nearness, shortlist


@inlined
def weigh(model: Model, state: State, search: Search, seen: Table[Sighting]) -> int:
    kept = 0
    for one in seen:
        will_do = is_approachable(model, state.creatures[one.row])
        kept = shortlist(seen, kept, one, will_do, nearness(search, one.distance))
    return kept


@inlined
def settle(model: Model, state: State, scratch: Scratch, row: int) -> bool:
    me = state.creatures[row]
    partner = NONE if me.target == NONE else state.creatures[me.target].id
    emit(state, scratch.buffer, EventType.TALKED.value, me, partner).actor = me.actor
    return True
