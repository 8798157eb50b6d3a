"""What came of a command."""

from wildkin import commands as c
from wildkin.engine.engine import Engine
from wildkin.engine.state import in_use
from wildkin.features.hand.carrying import kin_beside
from wildkin.features.hand.rebuffs import rebuff, rebuff_of
from wildkin.game.game import Game
from wildkin.scenario.commands import Added
from wildkin.server.protocol.replies import Applied, Taken, Thing
from wildkin.server.views.reasons import with_names
from wildkin.sim.body.body import is_egg
from wildkin.simulation import Simulation


def applied_in(game: Game, command: c.Command, added: Added) -> Applied:
    outcome = applied(game.world, command, added)
    return outcome.model_copy(update={"note": with_names(game, outcome.note)})


def applied(world: Simulation, command: c.Command, added: Added) -> Applied:
    """What came of a gift or of a match."""
    engine = world.engine
    accepted, note = None, ""
    if isinstance(command, c.PlaceFood | c.DropThing) and command.to is not None:
        row = engine.row_of(command.to)
        me = engine.state.creatures[row]
        declined = rebuff_of(engine, row).declined
        accepted = bool(me.matched and not declined)
        note = rebuff(engine, row) if declined else world.explain(command.to).note
    elif isinstance(command, c.Drop):
        row = engine.row_of(command.id)
        me = engine.state.creatures[row]
        if me.matched:
            accepted, note = True, world.explain(command.id).note
        elif rebuff_of(engine, row).unmatched and (
            command.to is not None or (not is_egg(engine.state, me) and kin_beside(engine, row))
        ):
            # With two in sight, "it" could be either.
            itself = f": {engine.names.kinds[me.kind]} {me.id} "
            accepted, note = False, rebuff(engine, row).replace(": it ", itself)
    thing = _put_down(engine, command)
    taken = Taken(**added.taken._asdict()) if added.taken else None
    return Applied(added=list(added), thing=thing, taken=taken, accepted=accepted, note=note)


def _put_down(engine: Engine, command: c.Command) -> Thing | None:
    if isinstance(command, c.PlaceFood):
        return Thing(id=in_use(engine.state).things[-1].id, name=command.food)
    if isinstance(command, c.DropThing):
        things = in_use(engine.state).things
        for type_id in things["type_id"][things["id"] == command.id]:
            return Thing(id=command.id, name=engine.names.things[type_id])
    return None
