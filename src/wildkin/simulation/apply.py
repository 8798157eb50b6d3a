"""Carries out commands. Each is checked in full before it changes anything."""

from typing import assert_never

from wildkin import commands
from wildkin.engine.engine import Engine
from wildkin.features.actors import control, placing
from wildkin.features.hand import carrying
from wildkin.scenario.areas import tiles_of
from wildkin.sim.body import commands as creatures
from wildkin.sim.food import commands as spawners
from wildkin.sim.food import commands as things
from wildkin.sim.land import commands as land


def apply(engine: Engine, command: commands.Command) -> list[int]:
    """Returns the ids of the creatures that it added."""
    first_id = engine.counters.next_id
    match command:
        case commands.PlaceActor():
            placing.place(engine, command)
        case commands.RemoveActor():
            placing.remove(engine, command)
        case commands.Steer():
            control.steer(engine, command)
        case commands.TakeControl():
            control.take(engine, command)
        case commands.GiveBack():
            control.give_back(engine, command)
        case commands.Hurt():
            control.hurt(engine, command)
        case commands.Feed():
            control.feed(engine, command)
        case commands.Spawn():
            creatures.spawn(engine, command)
        case commands.Release():
            creatures.release(engine, command)
        case commands.Edit():
            creatures.edit(engine, command)
        case commands.Move():
            creatures.move(engine, command)
        case commands.PickUp():
            carrying.pick_up(engine, engine.row_of(command.id))
        case commands.Drop():
            creatures.drop(engine, command)
        case commands.Remove():
            creatures.remove(engine, command)
        case commands.PlaceFood():
            things.place_food(engine, command)
        case commands.PlaceObject():
            things.place_object(engine, command)
        case commands.PickUpThing():
            things.pick_up(engine, command)
        case commands.DropThing():
            things.drop(engine, command)
        case commands.PlaceSpawner():
            spawners.place(engine, command)
        case commands.RemoveSpawners():
            spawners.remove(engine, command)
        case commands.SetAbundance():
            engine.counters.abundance = command.level
        case commands.PaintTerrain():
            land.paint(engine, command)
        case commands.Block():
            land.block(engine, tiles_of(command, engine.scenario.map))
        case commands.Unblock():
            land.unblock(engine, tiles_of(command, engine.scenario.map))
        case commands.SetElevation():
            land.set_elevation(engine, command)
        case commands.RaiseLand():
            land.reshape(engine, command)
        case commands.SetSeaLevel():
            land.set_sea_level(engine, command)
        case commands.Configure():
            raise TypeError("A Configure makes a new engine, so Simulation carries it out.")
        case _:
            assert_never(command)
    return list(range(first_id, engine.counters.next_id))
