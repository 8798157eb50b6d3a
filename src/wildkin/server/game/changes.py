"""Commands in a player's words."""

from wildkin.scenario import commands as c

BY_HAND = (c.PickUp, c.Drop, c.PickUpThing, c.DropThing, c.Move, c.PlaceFood)


def describe(command: c.Command) -> str:
    match command:
        case c.Spawn():
            return f"release {command.count} {command.kind}{'s' * (command.count > 1)}"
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
        case c.Plant():
            return f"plant {command.spawner}"
        case c.ClearSpawners():
            return "clear plants"
        case c.SetAbundance():
            return f"food at {command.level:.0%}"
        case c.RaiseLand():
            return "raise land" if command.amount > 0 else "lower land"
        case c.SetSeaLevel():
            return f"sea level {command.level:.2f}"
        case c.PaintTerrain():
            return f"paint {command.terrain}"
        case c.Configure():
            return "change the rules"
