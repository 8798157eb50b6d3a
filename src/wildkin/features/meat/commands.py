"""A host's commands that take food and objects out of the world."""

from typing import TYPE_CHECKING, Literal

from wildkin.engine.codes import NONE, ThingLayer
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.commands import OnThing, Taken
from wildkin.scenario.fields import LONG, setting

if TYPE_CHECKING:
    from wildkin.engine.engine import Engine


class Harvest(OnThing):
    """Take energy from a carcass or other food, its fresh meat first. Says what was taken."""

    label = "harvest"

    command: Literal["harvest"] = "harvest"
    energy: float = setting(..., "The most to take. With none left, the piece is gone.", (0, LONG))

    def execute(self, engine: "Engine") -> Taken:
        from wildkin.features.meat.taking import harvest
        from wildkin.sim.compaction import CLEARING

        row = self.row(engine)
        taken = _described(engine, row)
        if engine.model.things[engine.state.things[row].type_id].layer == ThingLayer.OBJECTS:
            raise WildkinError(
                f"Thing {self.id} is a {taken.thing}, which is not food. Use RemoveThing."
            )
        energy = harvest(engine.state, row, self.energy)
        engine.run(*CLEARING)
        return taken._replace(energy=float(energy))


class RemoveThing(OnThing):
    """Take a whole carcass, piece of food or object out of the world. Says what was taken."""

    label = "remove a thing"

    command: Literal["remove_thing"] = "remove_thing"

    def execute(self, engine: "Engine") -> Taken:
        from wildkin.features.meat.taking import remove
        from wildkin.sim.compaction import CLEARING

        row = self.row(engine)
        taken = _described(engine, row)
        remove(engine.model, engine.state, row)
        engine.run(*CLEARING)
        return taken


def _described(engine: "Engine", row: int) -> Taken:
    thing, names = engine.state.things[row], engine.names
    is_carcass = thing.species != NONE
    return Taken(
        thing=names.things[thing.type_id],
        energy=float(thing.energy),
        creature=None if thing.creature == NONE else int(thing.creature),
        kind=names.kinds[engine.state.lineages[thing.species].kind] if is_carcass else None,
    )
