"""Links between creatures, and to their homes. They are ids, because rows move."""

from wildkin.engine.codes import NONE
from wildkin.engine.engine import Engine
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State, in_use
from wildkin.engine.system import serial
from wildkin.runtime.backend import inlined
from wildkin.runtime.id_table import enter_new, look_up


@serial
def reset(model: Model, state: State, scratch: Scratch) -> None:
    """Clear each creature's company, for later systems to fill in, and make every id findable."""
    counters, directory = state.counters[0], scratch.directory
    enter_new(directory.creatures.ids, state.creatures, counters.creatures)
    enter_new(directory.things.ids, state.things, counters.things)
    for row in range(counters.creatures):
        company = state.company[row, 0]
        company.leader, company.hidden = NONE, False
        company.x = company.y = company.spacing = 0.0
        company.might = company.guard = company.entrance = 0.0


@inlined
def row_for(state: State, scratch: Scratch, id: int) -> int:
    """Return the row of a creature that was alive as this tick began, or NONE."""
    ids = scratch.directory.creatures.ids
    return look_up(ids, state.creatures, state.counters[0].creatures, id)


@inlined
def thing_for(state: State, scratch: Scratch, id: int) -> int:
    return look_up(scratch.directory.things.ids, state.things, state.counters[0].things, id)


def name_of(engine: Engine, creature_id: int) -> str:
    """Return how an explanation names a creature."""
    creatures = in_use(engine.state).creatures
    for kind in creatures["kind"][creatures["id"] == creature_id]:
        return f"{engine.names.kinds[kind]} {creature_id}"
    return "one that has just died"
