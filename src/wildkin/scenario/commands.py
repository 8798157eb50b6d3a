"""What every command is made of. A command is a change to a world from outside.

Each is a class in the commands.py beside the rules that it changes. The schema and the protocol
import those files, and must load without Numba, so a class only names the rules that carry it out.
engine/orders.py says how those are run.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple

from pydantic import Field

from wildkin.runtime.errors import suggest
from wildkin.runtime.words import spaced
from wildkin.scenario import units
from wildkin.scenario.fields import Document, Whole, setting
from wildkin.scenario.problems import SettingError, show
from wildkin.sim.land.settings import FURTHEST, Map

if TYPE_CHECKING:
    from wildkin.engine.engine import Engine
    from wildkin.scenario.schema import Scenario

ID_RANGE = (0, 2**62)
MAX_NAME_LETTERS = 40  # of an actor
BODY_CRITERIA = ("age", "body.size")  # what a cull can go by, beside genes


class Meaning(Enum):
    """Marks a field, so that it can be checked against the map and converted to tiles."""

    X = auto()
    Y = auto()
    EDGE = auto()  # beside X or Y, for a rectangle's corner
    LENGTH = auto()
    ID = auto()


@dataclass(frozen=True)
class RowOf:
    """Marks a field that names a row in one of the scenario's tables."""

    table: str
    noun: str


@dataclass(frozen=True)
class CodeOf:
    """Marks a field whose words are those of an enum of codes."""

    enum: type[IntEnum]


@dataclass(frozen=True)
class ByName:
    """Marks a dict whose keys name rows: genes, alleles, needs, or sorts (guilds, then kinds)."""

    table: str
    noun: str


def is_actor_name(text: str) -> bool:
    return 0 < len(text) <= MAX_NAME_LETTERS and text.isprintable()


# Positions and lengths are in the host's units.
X = Annotated[float, Meaning.X, setting(..., "Its place from west to east.")]
Y = Annotated[float, Meaning.Y, setting(..., "Its place from north to south.")]
Left = Annotated[X, Meaning.EDGE]
Top = Annotated[Y, Meaning.EDGE]
Length = Annotated[float | None, Meaning.LENGTH]
Id = Annotated[Whole, Meaning.ID]
OptionalId = Annotated[Whole | None, Meaning.ID]


class Summary(NamedTuple):
    """What a command did, for the game's undo button and chronicle. Like ones add up."""

    verb: Literal["spawn", "remove", "put down", "plant", "food", "sea", "edit", "care", "other"]
    subject: str = ""
    amount: Annotated[float, Field(allow_inf_nan=False)] = 1
    creature: int | None = None


class Taken(NamedTuple):
    """What a command took out of the world."""

    thing: str  # the name of a food or an object
    energy: float
    creature: int | None  # the id of the creature whose carcass it was
    kind: str | None


class Added(list[int]):
    """What came of a command: the ids of the creatures that it added, and anything that it took."""

    taken: Taken | None = None


class BaseCommand(Document):
    """A subclass gives `command` its own name as a Literal, and declares its fields."""

    label: ClassVar[str] = ""  # in a player's words; by default, its name
    timed: ClassVar[bool] = False  # a scenario may give it as an intervention
    changes_land: ClassVar[bool] = False  # tiles or spawners change, so clients ask for them again
    by_hand: ClassVar[bool] = False  # it comes too often to be told in the game's chronicle
    native: ClassVar[bool] = False  # a host of the native library may give it
    # The systems that carry it out, after those of its base classes, as "module:name" within
    # wildkin. A name may be that of a tuple of them. Those of a feature that is off are left out.
    steps: ClassVar[tuple[str, ...]] = ()
    # The most rows that it adds to each table that grows: a number, or the name of a field.
    adds: ClassVar[Mapping[str, int | str]] = {}
    allocates: ClassVar[tuple[str, ...]] = ()  # the on-demand tables that it needs
    takes: ClassVar[bool] = False  # its steps say what they took out of the world
    left_to_python: ClassVar[tuple[str, ...]] = ()  # fields that only its own `execute` reads

    command: str

    def execute(self, engine: "Engine") -> Taken | None:
        """Make the change, once `check` has passed. Raise any refusal before changing anything.

        One that only Python gives may do this in Python, and have no steps.
        """
        from wildkin.engine.orders import carry_out

        return carry_out(engine, self)

    def settings(self) -> Mapping[str, Any]:
        """Its fields, as they go into its order."""
        return vars(self)

    def check(self, scenario: "Scenario") -> None:
        """Refuse what no world of this scenario could do, such as a place off the map."""
        for key, rows in _row_fields(type(self)):
            name, known = getattr(self, key), getattr(scenario, rows.table)
            if name is not None and name not in known:
                problem = f"names {show(name)}, which is not {rows.noun}. {suggest(name, known)}"
                raise SettingError((key,), problem)
        for x, y in zip(*(self.given(it).values() for it in (Meaning.X, Meaning.Y)), strict=True):
            self.check_point(scenario.map, x, y)

    def check_point(self, land: Map, x: float, y: float) -> None:
        units.point(land, x, y)

    def summary(self) -> Summary:
        return Summary("other", self.label or spaced(self.command))

    def rows_added(self, table: str) -> int:
        most = self.adds.get(table, 0)
        return int(getattr(self, most) if isinstance(most, str) else most)

    @property
    def newcomers(self) -> int:
        """How many creatures it adds."""
        return self.rows_added("creatures")

    @property
    def sets_traits(self) -> bool:
        """Whether it chooses genes or needs. A challenge allows that only if it allows edit."""
        return False

    @property
    def mover(self) -> int | str | None:
        """Whom it moves, if a later move in the same tick makes this one not worth logging."""
        return None

    def given(self, meaning: Meaning) -> dict[str, Any]:
        """The fields that have this meaning and a value."""
        keys, values = _fields_with(type(self), meaning), vars(self)
        return {key: values[key] for key in keys if values[key] is not None}

    def geometry_in_tiles(self, land: Map) -> dict[str, float]:
        """Its positions and lengths, converted from the host's units."""
        tiles = {key: land.to_tiles(x, 0)[0] for key, x in self.given(Meaning.X).items()}
        tiles |= {key: land.to_tiles(0, y)[1] for key, y in self.given(Meaning.Y).items()}
        tiles |= {key: units.snapped(land, tiles[key]) for key in self.given(Meaning.EDGE)}
        return tiles | {key: it / land.scale for key, it in self.given(Meaning.LENGTH).items()}


@cache
def _fields_with(command: type[BaseCommand], meaning: Meaning) -> list[str]:
    return [key for key, field in command.model_fields.items() if meaning in field.metadata]


@cache
def _row_fields(command: type[BaseCommand]) -> list[tuple[str, RowOf]]:
    fields = command.model_fields.items()
    return [(key, it) for key, field in fields for it in field.metadata if isinstance(it, RowOf)]


class OnCreature(BaseCommand):
    steps: ClassVar[tuple[str, ...]] = ("engine.orders:find_creature",)

    id: Id = setting(..., "The creature's id.", ID_RANGE)

    def summary(self) -> Summary:
        return Summary("care", self.label or spaced(self.command), creature=self.id)


class OnThing(BaseCommand):
    label = "move a thing"
    by_hand = True
    steps: ClassVar[tuple[str, ...]] = ("engine.orders:find_thing",)

    id: Id = setting(..., "The id of the food or the object.", ID_RANGE)

    def row(self, engine: "Engine") -> int:
        from wildkin.engine.orders import row_of_thing

        return row_of_thing(engine, self)


class InCircle(BaseCommand):
    usual_radius: ClassVar[float]  # in tiles
    radius_limits: ClassVar[tuple[float, float]]  # in tiles

    x: X
    y: Y
    radius: Length = setting(None, "How far it reaches.")

    def check(self, scenario: "Scenario") -> None:
        super().check(scenario)
        self.circle(scenario.map)

    def circle(self, land: Map) -> tuple[float, float, float]:
        """x, y and the radius, in tiles."""
        radius = self.usual_radius * land.scale if self.radius is None else self.radius
        x, y = units.point(land, self.x, self.y)
        return x, y, units.length(land, "radius", radius, self.radius_limits)


class InRectangle(BaseCommand):
    x: Left = setting(..., "Its west edge.")
    y: Top = setting(..., "Its north edge.")
    width: Length = setting(None, "From west to east. By default, one tile.", (1e-6, FURTHEST))
    height: Length = setting(None, "From north to south. By default, one tile.", (1e-6, FURTHEST))

    def check(self, scenario: "Scenario") -> None:
        super().check(scenario)
        self.tiles(scenario.map)

    def tiles(self, land: Map) -> tuple[slice, slice]:
        """The lines and columns of every tile that it overlaps."""
        return units.rectangle(land, self.x, self.y, self.width, self.height)


class Configure(BaseCommand):
    """Change settings of the scenario, from now on."""

    label = "change the rules"
    timed = True

    command: Literal["configure"] = "configure"
    overrides: dict[str, Any] = setting(..., "New values, by dotted key.")

    def _check(self) -> None:
        for key, value in self.overrides.items():
            require_storable(key, value)

    def execute(self, engine: "Engine") -> None:
        raise TypeError("A Configure makes a new engine, so Simulation carries it out.")


def require_storable(key: str, value: Any) -> None:
    """Refuse a value that is not JSON, which is how a save keeps its commands."""
    try:
        json.dumps(value, ensure_ascii=False).encode()
    except (TypeError, ValueError):
        problem = f"can't be saved. Give numbers, text, lists and dicts, not {value!r:.60}."
        raise SettingError((key,), problem) from None
