"""The changes that can be made to a world from outside."""

from typing import Annotated, Any, Literal

from pydantic import Field

from wildkin.scenario.fauna import ExportedCreature
from wildkin.scenario.settings import LONG, Document, Whole, setting

_ID = (0, 2**62)


class Spawn(Document):
    """Add creatures of a kind, made like its founders."""

    command: Literal["spawn"] = "spawn"
    kind: str = setting(..., "The name of a kind.")
    x: float = setting(..., "Tiles from the west edge.")
    y: float = setting(..., "Tiles from the north edge.")
    count: Whole = setting(1, "How many.", (1, 1_000_000))
    age: float | None = setting(None, "Their age in seconds.", (0, LONG))
    genes: dict[str, float] = setting({}, "Genes to fix, by name.")
    needs: dict[str, float] = setting({}, "Levels of needs to fix, by name.", (0, 1))


class Release(Document):
    """Add a creature that was exported, from this world or another."""

    command: Literal["release"] = "release"
    creature: ExportedCreature = setting(..., "What an export gave.")
    x: float = setting(..., "Tiles from the west edge.")
    y: float = setting(..., "Tiles from the north edge.")


class Edit(Document):
    """Change a creature's genes or needs."""

    command: Literal["edit"] = "edit"
    id: Whole = setting(..., "The creature's id.", _ID)
    genes: dict[str, float] = setting({}, "New genes, by name.")
    needs: dict[str, float] = setting({}, "New levels of needs, by name.", (0, 1))


class Move(Document):
    """Put a creature somewhere else. It, and any creature heading for it, chooses again."""

    command: Literal["move"] = "move"
    id: Whole = setting(..., "The creature's id.", _ID)
    x: float = setting(..., "Tiles from the west edge.")
    y: float = setting(..., "Tiles from the north edge.")


class PickUp(Document):
    """Lift a creature or an egg out of the world's reach. It, and any partner, stops at once."""

    command: Literal["pick_up"] = "pick_up"
    id: Whole = setting(..., "The creature's id.", _ID)


class Drop(Document):
    """Put down what was picked up. One that needs to mate does so with the nearest beside it."""

    command: Literal["drop"] = "drop"
    id: Whole = setting(..., "The creature's id.", _ID)
    x: float = setting(..., "Tiles from the west edge.")
    y: float = setting(..., "Tiles from the north edge.")


class PickUpThing(Document):
    """Lift a piece of food or an object. Whoever is using it, or heading for it, chooses again."""

    command: Literal["pick_up_thing"] = "pick_up_thing"
    id: Whole = setting(..., "The id of the food or the object.", _ID)


class DropThing(Document):
    """Put down a thing that was picked up, perhaps as a gift."""

    command: Literal["drop_thing"] = "drop_thing"
    id: Whole = setting(..., "The id of the food or the object.", _ID)
    x: float = setting(..., "Tiles from the west edge.")
    y: float = setting(..., "Tiles from the north edge.")
    to: Whole | None = setting(None, "A creature that is offered it.", _ID)


class Remove(Document):
    """Take a creature out of the world, leaving no carcass."""

    command: Literal["remove"] = "remove"
    id: Whole = setting(..., "The creature's id.", _ID)


class PlaceFood(Document):
    """Put down one piece of food."""

    command: Literal["place_food"] = "place_food"
    food: str = setting(..., "The name of a food.")
    x: float = setting(..., "Tiles from the west edge.")
    y: float = setting(..., "Tiles from the north edge.")
    energy: float | None = setting(None, "By default, the food's usual energy.", (0.001, LONG))
    to: Whole | None = setting(None, "A creature that is offered it.", _ID)


class Plant(Document):
    """Add a spawner."""

    command: Literal["plant"] = "plant"
    spawner: str = setting(..., "The name of a spawner.")
    x: float = setting(..., "Tiles from the west edge.")
    y: float = setting(..., "Tiles from the north edge.")


class ClearSpawners(Document):
    """Take away every spawner in a circle."""

    command: Literal["clear_spawners"] = "clear_spawners"
    x: float = setting(..., "Tiles from the west edge.")
    y: float = setting(..., "Tiles from the north edge.")
    radius: float = setting(1, "In tiles.", (0.1, 8192))


class SetAbundance(Document):
    """Change how often every spawner drops food."""

    command: Literal["set_abundance"] = "set_abundance"
    level: float = setting(..., "1 is the scenario's rate, and 0 is no food at all.", (0, 10))


class RaiseLand(Document):
    """Raise a round hill or sink a hollow. Its tiles take the terrain of their new elevation."""

    command: Literal["raise_land"] = "raise_land"
    x: float = setting(..., "Tiles from the west edge.")
    y: float = setting(..., "Tiles from the north edge.")
    radius: float = setting(3, "In tiles.", (0.5, 256))
    amount: float = setting(..., "Elevation gained at the centre; below 0 lowers it.", (-1, 1))


class SetSeaLevel(Document):
    """Flood the tiles below an elevation, and drain those above it."""

    command: Literal["set_sea_level"] = "set_sea_level"
    level: float = setting(..., "An elevation.", (0, 1))


class PaintTerrain(Document):
    """Turn a rectangle of tiles into one terrain."""

    command: Literal["paint_terrain"] = "paint_terrain"
    terrain: str = setting(..., "The name of a terrain.")
    x: Whole = setting(..., "The westmost tile.")
    y: Whole = setting(..., "The northmost tile.")
    width: Whole = setting(1, "Tiles from west to east.", (1, 8192))
    height: Whole = setting(1, "Tiles from north to south.", (1, 8192))


class Configure(Document):
    """Change settings of the scenario, from now on."""

    command: Literal["configure"] = "configure"
    overrides: dict[str, Any] = setting(..., "New values, by dotted key.")


Command = Annotated[
    Spawn
    | Release
    | Edit
    | Move
    | PickUp
    | Drop
    | PickUpThing
    | DropThing
    | Remove
    | PlaceFood
    | Plant
    | ClearSpawners
    | SetAbundance
    | RaiseLand
    | SetSeaLevel
    | PaintTerrain
    | Configure,
    Field(discriminator="command"),
]
