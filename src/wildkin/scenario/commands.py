"""The changes that can be made to a world from outside. Places are in the host's units."""

import json
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    BeforeValidator,
    FailFast,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from wildkin.runtime.errors import WildkinError
from wildkin.scenario.fauna import ExportedCreature
from wildkin.scenario.fields import LONG, Document, Whole, require, setting
from wildkin.scenario.problems import SettingError, show
from wildkin.sim.land.settings import FURTHEST

_ID = (0, 2**62)
MAX_ELEVATIONS = 512 * 512  # in one command, which the log keeps
_SIDE = (1e-6, FURTHEST)
MAX_NAME_LETTERS = 40  # of an actor
Role = Literal["threat", "prey", "food", "company", "ignored"]


def _roles(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(value)
    except ValidationError:
        raise ValueError(
            f"must be one of {', '.join(get_args(Role))}, or a table of those by guild or kind, "
            f"not {show(value)}."
        ) from None


def _require_storable(key: str, value: Any) -> None:
    """A save keeps the log of commands as JSON."""
    try:
        json.dumps(value, ensure_ascii=False).encode()
    except (TypeError, ValueError):
        problem = f"can't be saved. Give numbers, text, lists and dicts, not {value!r:.60}."
        raise SettingError((key,), problem) from None


class InCircle(Document):
    x: float = setting(..., "Its place from west to east.")
    y: float = setting(..., "Its place from north to south.")
    radius: float | None = setting(None, "How far it reaches.")


class InRectangle(Document):
    x: float = setting(..., "Its west edge.")
    y: float = setting(..., "Its north edge.")
    width: float | None = setting(None, "From west to east. By default, one tile.", _SIDE)
    height: float | None = setting(None, "From north to south. By default, one tile.", _SIDE)


class Spawn(Document):
    """Add creatures of a kind, made like its founders."""

    command: Literal["spawn"] = "spawn"
    kind: str = setting(..., "The name of a kind.")
    x: float = setting(..., "Its place from west to east.")
    y: float = setting(..., "Its place from north to south.")
    count: Whole = setting(1, "How many.", (1, 1_000_000))
    age: float | None = setting(None, "Their age in seconds.", (0, LONG))
    genes: dict[str, float] = setting({}, "Genes to fix, by name.")
    needs: dict[str, float] = setting({}, "Levels of needs to fix, by name.", (0, 1))


class Release(Document):
    """Add a creature that was exported, from this world or another."""

    command: Literal["release"] = "release"
    creature: ExportedCreature = setting(..., "What an export gave.")
    x: float = setting(..., "Its place from west to east.")
    y: float = setting(..., "Its place from north to south.")

    def _check(self) -> None:
        _require_storable("creature", self.creature.model_dump())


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
    x: float = setting(..., "Its place from west to east.")
    y: float = setting(..., "Its place from north to south.")


class PickUp(Document):
    """Lift a creature or an egg out of the world's reach. It, and any partner, stops at once."""

    command: Literal["pick_up"] = "pick_up"
    id: Whole = setting(..., "The creature's id.", _ID)


class Drop(Document):
    """Put down what was picked up. One that needs to mate does so with the nearest beside it."""

    command: Literal["drop"] = "drop"
    id: Whole = setting(..., "The creature's id.", _ID)
    x: float = setting(..., "Its place from west to east.")
    y: float = setting(..., "Its place from north to south.")
    to: Whole | None = setting(None, "The only one that it may mate with, wherever that is.", _ID)
    alone: bool = setting(False, "Whether it is put down with no match at all.")

    def _check(self) -> None:
        require(self.to != self.id, "to", "is the creature itself. Name another.")
        require(
            self.to is None or not self.alone, "alone", "can't be given with to. Leave one out."
        )


class PickUpThing(Document):
    """Lift a piece of food or an object. Whoever is using it, or heading for it, chooses again."""

    command: Literal["pick_up_thing"] = "pick_up_thing"
    id: Whole = setting(..., "The id of the food or the object.", _ID)


class DropThing(Document):
    """Put down a thing that was picked up, perhaps as a gift."""

    command: Literal["drop_thing"] = "drop_thing"
    id: Whole = setting(..., "The id of the food or the object.", _ID)
    x: float = setting(..., "Its place from west to east.")
    y: float = setting(..., "Its place from north to south.")
    to: Whole | None = setting(None, "A creature that is offered it.", _ID)


class Remove(Document):
    """Take a creature out of the world, or all of a kind or a species, leaving no carcass."""

    command: Literal["remove"] = "remove"
    id: Whole | None = setting(None, "The creature's id.", _ID)
    kind: str | None = setting(None, "Or the name of a kind, to remove them all.")
    species: Whole | None = setting(None, "Or the id of a species, to remove them all.", _ID)

    def _check(self) -> None:
        given = [key for key in ("id", "kind", "species") if getattr(self, key) is not None]
        require(given, "id", "is missing. Give a creature's id, a kind or a species.")
        require(len(given) == 1, given[-1], f"can't be given with {given[0]}. Leave one out.")


class PlaceFood(Document):
    """Put down one piece of food."""

    command: Literal["place_food"] = "place_food"
    food: str = setting(..., "The name of a food.")
    x: float = setting(..., "Its place from west to east.")
    y: float = setting(..., "Its place from north to south.")
    to: Whole | None = setting(None, "A creature that is offered it.", _ID)
    energy: float | None = setting(None, "By default, the food's usual energy.", (0.001, LONG))


class PlaceObject(Document):
    """Put down an object, such as a bed or a campfire."""

    command: Literal["place_object"] = "place_object"
    object: str = setting(..., "The name of an object.")
    x: float = setting(..., "Its place from west to east.")
    y: float = setting(..., "Its place from north to south.")


class PlaceSpawner(Document):
    """Add a spawner."""

    command: Literal["place_spawner"] = "place_spawner"
    spawner: str = setting(..., "The name of a spawner.")
    x: float = setting(..., "Its place from west to east.")
    y: float = setting(..., "Its place from north to south.")


class RemoveSpawners(InCircle):
    """Take away every spawner in a circle."""

    command: Literal["remove_spawners"] = "remove_spawners"


class SetAbundance(Document):
    """Change how often every spawner drops food."""

    command: Literal["set_abundance"] = "set_abundance"
    level: float = setting(..., "1 is the scenario's rate, and 0 is no food at all.", (0, 10))


class RaiseLand(InCircle):
    """Raise a round hill or sink a hollow. Its tiles take the terrain of their new elevation."""

    command: Literal["raise_land"] = "raise_land"
    amount: float = setting(..., "Elevation gained at the centre; below 0 lowers it.", (-1, 1))


def _rows(value: Any) -> Any:
    has_rows = isinstance(value, list) and all(isinstance(row, list) for row in value)
    if not has_rows or any(isinstance(row[0], list) for row in value if row):
        raise ValueError("has the wrong shape. It must be 2-D, as [y][x].")
    return value


class SetElevation(Document):
    """Replace the elevation of a rectangle of tiles, which take the terrain that goes with it."""

    command: Literal["set_elevation"] = "set_elevation"
    x: float = setting(..., "A place in its north-west tile, from west to east.")
    y: float = setting(..., "The same, from north to south.")
    # Without FailFast, a map of wrong values would make an error for each.
    elevation: Annotated[
        list[Annotated[list[float], FailFast()]], FailFast(), BeforeValidator(_rows)
    ] = setting(..., "From 0 to 1 for each tile, as [y][x].")

    def _check(self) -> None:
        rows = self.elevation
        is_rectangle = len({len(row) for row in rows}) == 1 and rows[0]
        require(is_rectangle, "elevation", "has the wrong shape. Give rows of one length.")
        require(
            len(rows) * len(rows[0]) <= MAX_ELEVATIONS,
            "elevation",
            f"has over {MAX_ELEVATIONS:,} values, which is the limit. Send it in pieces.",
        )
        low, high = min(map(min, rows)), max(map(max, rows))
        require(low >= 0 and high <= 1, "elevation", f"must be from 0 to 1, not {low} to {high}.")


class Block(InRectangle):
    """Wall off a rectangle. Whoever is in it is put outside, and its spawners are lost."""

    command: Literal["block"] = "block"


class Unblock(InRectangle):
    """Open a rectangle's blocked tiles, which take the terrain of their elevation."""

    command: Literal["unblock"] = "unblock"


class SetSeaLevel(Document):
    """Flood the tiles below an elevation, and drain those above it."""

    command: Literal["set_sea_level"] = "set_sea_level"
    level: float = setting(..., "An elevation.", (0, 1))


class PaintTerrain(InRectangle):
    """Turn a rectangle of tiles into one terrain."""

    command: Literal["paint_terrain"] = "paint_terrain"
    terrain: str = setting(..., "The name of a terrain.")


class PlaceActor(Document):
    """Add one of the host's own entities, or move it. Settings left out stay as they are."""

    command: Literal["place_actor"] = "place_actor"
    name: str = setting(..., "The host's name for it.")
    x: float = setting(..., "Its place from west to east.")
    y: float = setting(..., "Its place from north to south.")
    role: Annotated[Role | dict[str, Role] | None, WrapValidator(_roles)] = setting(
        None, "What all take it for, or each guild or kind that is named. At first, a threat."
    )
    radius: float | None = setting(
        None, "How far off it is heeded. At first, as far as each creature sees."
    )
    diet: Literal["plants", "carrion", "prey"] | None = setting(
        None, "As food: the diet that can eat it. At first, plants."
    )

    def _check(self) -> None:
        fits = 0 < len(self.name) <= MAX_NAME_LETTERS and self.name.isprintable()
        require(fits, "name", f"must be from 1 to {MAX_NAME_LETTERS} printable characters.")


class RemoveActor(Document):
    """Take one of the host's entities away. Whoever is heeding it chooses again."""

    command: Literal["remove_actor"] = "remove_actor"
    name: str = setting(..., "The actor's name.")


class Hurt(Document):
    """Take away some of a creature's health. It wakes, and with none left it dies."""

    command: Literal["hurt"] = "hurt"
    id: Whole = setting(..., "The creature's id.", _ID)
    amount: float = setting(..., "Full health is 1.", (0, LONG))
    by: str | None = setting(None, "The name of an actor, from which it then flees.")


class Feed(Document):
    """Add to a creature's stores, as far as they have room."""

    command: Literal["feed"] = "feed"
    id: Whole = setting(..., "The creature's id.", _ID)
    energy: float = setting(..., "How much.", (0, LONG))


class TakeControl(Document):
    """Stop a creature choosing for itself. It stands until it is steered."""

    command: Literal["take_control"] = "take_control"
    id: Whole = setting(..., "The creature's id.", _ID)


class Steer(Document):
    """Send a controlled creature walking to a point."""

    command: Literal["steer"] = "steer"
    id: Whole = setting(..., "The creature's id.", _ID)
    x: float = setting(..., "Its place from west to east.")
    y: float = setting(..., "Its place from north to south.")
    pace: float = setting(1, "Multiplies the body's speed; 0 stops it.", (0, 4))


class GiveBack(Document):
    """Let a controlled creature choose for itself again."""

    command: Literal["give_back"] = "give_back"
    id: Whole = setting(..., "The creature's id.", _ID)


class Configure(Document):
    """Change settings of the scenario, from now on."""

    command: Literal["configure"] = "configure"
    overrides: dict[str, Any] = setting(..., "New values, by dotted key.")

    def _check(self) -> None:
        for key, value in self.overrides.items():
            _require_storable(key, value)


OF_LAND = (InCircle, InRectangle, SetElevation, SetSeaLevel, PlaceSpawner)  # what changes the map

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
    | PlaceObject
    | PlaceSpawner
    | RemoveSpawners
    | SetAbundance
    | RaiseLand
    | SetSeaLevel
    | PaintTerrain
    | SetElevation
    | Block
    | Unblock
    | PlaceActor
    | RemoveActor
    | Hurt
    | Feed
    | TakeControl
    | Steer
    | GiveBack
    | Configure,
    Field(discriminator="command"),
]
COMMAND_TYPES: tuple[type[Document], ...] = get_args(get_args(Command)[0])


def validated(given: Any) -> Command:
    """A checked copy. A command may have come from model_copy, or had its dicts changed since."""
    if type(given) not in COMMAND_TYPES:
        raise WildkinError(f"{given!r:.60} is not a command. Use one from wildkin.commands.")
    command: Command = type(given)(**vars(given))
    return command
