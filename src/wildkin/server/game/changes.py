"""Commands in a player's words."""

from itertools import islice

from wildkin.scenario import commands as c
from wildkin.server.inside import journal_of
from wildkin.world import World

BY_HAND = (c.PickUp, c.Drop, c.PickUpThing, c.DropThing, c.Move, c.PlaceFood, c.PlaceActor, c.Steer)
MOST_CHANGES = 20
_COMMANDS_READ = 2000
_ONE_CHANGE_SECONDS = 10  # commands of one sort that are closer than this are one change


def recent_changes(world: World) -> list[tuple[int, str]]:
    """What the player did apart from the hand, the oldest first, each with the tick it began."""
    changes: list[tuple[int, str]] = []
    sort, apart = None, world.scenario.ticks(_ONE_CHANGE_SECONDS)
    for tick, command in islice(reversed(journal_of(world).commands), _COMMANDS_READ):
        if isinstance(command, BY_HAND):
            continue
        if type(command) is sort and changes[-1][0] - tick < apart:
            changes[-1] = (tick, changes[-1][1])
        else:
            changes.append((tick, describe(command)))
        sort = type(command)
    return changes[:MOST_CHANGES][::-1]


def describe(command: c.Command) -> str:
    match command:
        case c.Spawn():
            return f"release {command.count} {command.kind}{'s' * (command.count > 1)}"
        case c.Release():
            return f"release a {command.creature.species}"
        case c.Edit():
            return "edit a creature"
        case c.Move() | c.PickUp() | c.Drop():
            return "move a creature"
        case c.PickUpThing() | c.DropThing():
            return "move a thing"
        case c.Remove():
            return "remove creatures"
        case c.PlaceFood():
            return f"put down {command.food}"
        case c.PlaceObject():
            return f"put down {command.object}"
        case c.PlaceSpawner():
            return f"plant {command.spawner}"
        case c.RemoveSpawners():
            return "clear plants"
        case c.SetAbundance():
            return f"food at {command.level:.0%}"
        case c.RaiseLand():
            return "raise land" if command.amount > 0 else "lower land"
        case c.SetSeaLevel():
            return f"sea level {command.level:.2f}"
        case c.SetElevation():
            return "reshape land"
        case c.Block() | c.Unblock():
            return f"{command.command} land"
        case c.PaintTerrain():
            return f"paint {command.terrain}"
        case c.PlaceActor():
            return f"place {command.name}"
        case c.RemoveActor():
            return f"remove {command.name}"
        case c.Hurt():
            return "hurt a creature"
        case c.Feed():
            return "feed a creature"
        case c.TakeControl() | c.Steer() | c.GiveBack():
            return "control a creature"
        case c.Configure():
            return "change the rules"
