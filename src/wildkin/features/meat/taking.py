"""Taking things out of the world. The ledger books their energy as exported."""

from wildkin.engine.codes import NONE
from wildkin.engine.engine import Engine
from wildkin.engine.orders import GO_ON, Order, refusal, rule
from wildkin.engine.params import Model
from wildkin.engine.scratch import Scratch
from wildkin.engine.state import State, Thing
from wildkin.features.meat.commands import Harvest, RemoveThing
from wildkin.runtime.backend import inlined
from wildkin.sim.food.food import is_object


def _not_food(command: Harvest, engine: Engine) -> str:
    name = engine.names.things[engine.state.things[command.row(engine)].type_id]
    return f"Thing {command.id} is a {name}, which is not food. Use RemoveThing."


NOT_FOOD = refusal("That thing is an object, and only food can be harvested.", _not_food)


@rule(Harvest)
def harvest(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    thing = state.things[scratch.outcome[0].thing]
    if is_object(model, thing):
        return NOT_FOOD
    _take(state, scratch, thing, min(order.energy, thing.energy))
    return GO_ON


@rule(RemoveThing)
def remove(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    """Leave an empty carcass in its place, as an object is never cleared away."""
    thing = state.things[scratch.outcome[0].thing]
    _take(state, scratch, thing, thing.energy)
    thing.type_id = model.carcass
    return GO_ON


@inlined
def _take(state: State, scratch: Scratch, thing: Thing, energy: float) -> None:
    taken = scratch.outcome[0].taken
    taken.type_id, taken.energy, taken.creature = thing.type_id, energy, thing.creature
    taken.kind = NONE if thing.species == NONE else state.lineages[thing.species].kind
    thing.energy -= energy
    thing.fresh = min(max(0.0, thing.fresh - energy), thing.energy)
    state.counters[0].ledger.exported += energy
