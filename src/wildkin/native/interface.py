"""The native library's interface, as data. `wildkin.h` and every binding are written from this.

A function takes only numbers and pointers: no struct, and no callback. The commands, the columns
and the lists of names come from the engine's own declarations.
"""

import inspect
from enum import IntEnum
from typing import Literal, NamedTuple

import numpy as np

from wildkin.commands import COMMANDS
from wildkin.engine import orders
from wildkin.engine.codes import NO_ACTOR, NONE
from wildkin.engine.columns import Column
from wildkin.native import names, views
from wildkin.native.names import NameList
from wildkin.records.frames import tables as frames
from wildkin.records.frames.pace import MAX_SECONDS
from wildkin.records.frames.tables import FrameTable
from wildkin.scenario.commands import BaseCommand, InCircle
from wildkin.sim.body.settings import FEATURES

# The C type of each. Text is UTF-8, and ends in a zero.
C_TYPES = {
    "void": "void",
    "status": "int",
    "int": "int",
    "int8": "int8_t",
    "int64": "int64_t",
    "size": "size_t",
    "float": "float",
    "double": "double",
    "text": "const char *",
    "text out": "char *",
    "bytes": "const void *",
    "bytes out": "void *",
    "ints": "const int *",
    "doubles": "const double *",
    "world": "wk_world *",
    "const world": "const wk_world *",
    "world out": "wk_world **",
}
MESSAGE_BYTES = 256  # the most, with its zero
DIGEST_BYTES = 33  # likewise


class Status(IntEnum):
    OK = 0
    INVALID = 1
    NOT_FOUND = 2
    REFUSED = 3
    DAMAGED = 4
    OTHER_VERSION = 5
    NO_MEMORY = 6
    BROKEN = 7


class Parameter(NamedTuple):
    name: str
    type: str  # a key of C_TYPES
    about: str = ""
    names: NameList | None = None  # that it is a code of, or that each of an array's items is
    places: NameList | None = None  # an array has an item for each of these; its length comes next
    is_optional: bool = False  # NONE, NaN or NULL leaves it out, or an item of an array
    default: float | None = None  # what a binding should give, if the caller gives nothing


class Function(NamedTuple):
    name: str  # after wk_
    returns: str  # a key of C_TYPES
    parameters: tuple[Parameter, ...]
    about: str
    reads: str = ""  # for one that returns a number of the world's: where the library keeps it
    command: type[BaseCommand] | None = None  # that it gives
    only_wasm: bool = False


class Constant(NamedTuple):
    name: str  # in lower case, after WK_
    value: int
    about: str = ""


class Enum(NamedTuple):
    name: str
    about: str
    members: tuple[Constant, ...]


class Field(NamedTuple):
    """A column of a table."""

    code: int  # for wk_column
    name: str
    type: Literal["double", "float", "int64", "int8"]
    # "number", "share", "flag", "count", "id", "word" or "actor", as in engine/columns.py
    meaning: str
    about: str
    names: NameList | None = None  # that a word is a code of
    places: NameList | None = None  # if each row has `wk_width` values: what they are for


class Table(NamedTuple):
    code: int  # for wk_rows
    name: str
    about: str
    filled_by: str  # a function
    fields: tuple[Field, ...]
    source: FrameTable


_WORLD, _READ = Parameter("world", "world"), Parameter("world", "const world")
_ID = Parameter("id", "int64", "A living creature's id.")
_BYTES = Parameter("bytes", "bytes", "A baked file or a save."), Parameter("size", "size")
_LIST = Parameter("list", "int", "One of WK_NAMES_*.")
_COLUMN = Parameter("column", "int", "Such as WK_CREATURES_X.")


def _function(name: str, returns: str, about: str, *parameters: Parameter) -> Function:
    return Function(name, returns, parameters, about)


def _number(name: str, returns: str, reads: str, about: str) -> Function:
    return Function(name, returns, (_READ,), about, reads)


WORLDS = (
    _function("version", "text", "The release of Wildkin that the library was built from."),
    _function(
        "open",
        "world",
        "Open a world, or return NULL. It keeps no pointer to the bytes. wk_try_open says why not.",
        *_BYTES,
    ),
    _function(
        "try_open",
        "status",
        "Open a world, or say why not.",
        *_BYTES,
        Parameter("opened", "world out", "Is given the world, or NULL."),
        Parameter("message", "text out", "Room for WK_MESSAGE_BYTES, or NULL."),
    ),
    _function("close", "void", "Free a world and its columns. NULL is allowed.", _WORLD),
    _function("message", "text", "Why the last call that failed did so.", _READ),
    _function("save_size", "size", "The bytes that wk_save needs now.", _READ),
    _function(
        "save",
        "status",
        "Write the world as wk_save_size bytes, which wk_open and Python's wildkin.load open.",
        _WORLD,
        Parameter("bytes", "bytes out"),
        Parameter("size", "size", "The room there."),
    ),
    _function(
        "digest",
        "status",
        "Write a hash of the world's state, in hexadecimal: the same as Python's World.digest().",
        _WORLD,
        Parameter("digest", "text out", "Room for WK_DIGEST_BYTES."),
    ),
    _function(
        "allocate", "bytes out", "Memory for a call's text and arrays, or NULL.", _BYTES[1]
    )._replace(only_wasm=True),
    _function(
        "free", "void", "Give back what wk_allocate gave.", Parameter("bytes", "bytes out")
    )._replace(only_wasm=True),
)
RUNNING = (
    _function(
        "step", "status", "Run whole ticks.", _WORLD, Parameter("ticks", "int", "0 or more.")
    ),
    _function(
        "advance",
        "status",
        "Run the ticks that a frame's time makes due. wk_frame then shows the moment reached.",
        _WORLD,
        Parameter("seconds", "double", f"From 0 to {MAX_SECONDS:,}."),
        Parameter(
            "most_ticks",
            "int",
            "A budget, or 0 for none. Later calls make up a little of what it leaves.",
            default=0,
        ),
    ),
    _number("ticks_run", "int64", "ticks_run", "By the last wk_advance."),
    _number("dropped", "double", "debt.dropped", "The seconds that the last wk_advance gave up."),
    _number("tick", "int64", "counters.tick", "The ticks run since the world began."),
    _number("population", "int64", "counters.creatures", "The living, with their eggs."),
    _number("capacity", "int64", "model.population_limit", "The most that can live at once."),
    _number("births", "int64", "counters.births", "Since the world began."),
    _number("refused_births", "int64", "counters.refused_births", "For want of capacity."),
    _number("tick_seconds", "double", "model.dt", "The simulated seconds in a tick."),
    _number("map_width", "int64", "state.terrain.shape[1]", "In tiles."),
    _number("map_height", "int64", "state.terrain.shape[0]", "In tiles."),
    _number("map_scale", "double", "setting.scale", "The side of a tile, in your units."),
    _number("map_left", "double", "setting.origin_x", "The map's west edge, in your units."),
    _number("map_top", "double", "setting.origin_y", "The map's north edge, in your units."),
)
READING = (
    _function(
        "frame",
        "status",
        "Fill the tables moment, creatures, things and events.",
        _WORLD,
        Parameter(
            "left", "double", "Of the area to show. Any edge may be infinite.", default=-np.inf
        ),
        Parameter("top", "double", default=-np.inf),
        Parameter("right", "double", default=np.inf),
        Parameter("bottom", "double", default=np.inf),
        Parameter("extras", "int", "0, or a sum of WK_WITH_*.", default=0),
    ),
    _number(
        "missed_events",
        "int",
        "missed_events",
        "1 if the log had dropped some events before the last wk_frame could show them.",
    ),
    _function("inspect", "status", "Fill the tables genes, needs, options and terms.", _WORLD, _ID),
    _function("list_species", "status", "Fill the table of species.", _WORLD),
    _function("list_actors", "status", "Fill the table of actors.", _WORLD),
    _function("list_tiles", "status", "Fill the table of tiles.", _WORLD),
    _function("list_spawners", "status", "Fill the table of spawners.", _WORLD),
    _function(
        "rows",
        "int64",
        "A table's rows, as it was last filled.",
        _READ,
        Parameter("table", "int", "Such as WK_CREATURES."),
    ),
    _function(
        "column",
        "bytes",
        "A column's values, or NULL if it has none. They last until its table is next filled.",
        _READ,
        _COLUMN,
    ),
    _function(
        "width", "int", "A column's values in each row: 1, but for looks and genes.", _READ, _COLUMN
    ),
    _function("name_count", "int", "How many names a list has.", _READ, _LIST),
    _function(
        "name",
        "text",
        "The name of a code, or NULL if it has none. It lasts as long as the world.",
        _READ,
        _LIST,
        Parameter("code", "int"),
    ),
    _function(
        "code",
        "int",
        "The code of a name, or WK_NO_SUCH_NAME.",
        _READ,
        _LIST,
        Parameter("name", "text"),
    ),
    _function(
        "actor_name",
        "text",
        "The name of the actor with a number, or NULL. It lasts until this is next called.",
        _WORLD,
        Parameter("actor", "int64"),
    ),
)
OUTCOMES = (
    _number("added", "int64", "added", "The creatures that the last command added."),
    _number("first_added", "int64", "first_added", "The id of the first. The others follow it."),
    _number(
        "taken_thing", "int", "taken.type_id", "What the last command took, as a thing's code."
    ),
    _number("taken_energy", "double", "taken.energy", "The energy that it took."),
    _number("taken_creature", "int64", "taken.creature", "Whose carcass it took from."),
    _number("taken_kind", "int", "taken.kind", "That creature's kind."),
)


def _parameters(command: type[BaseCommand], field: orders.Field) -> tuple[Parameter, ...]:
    declared = command.model_fields[field.name]
    about, sort = " ".join(str(declared.description).split()), field.dtype.base.kind
    if field.name == "radius" and issubclass(command, InCircle):
        (low, high), usual = command.radius_limits, command.usual_radius
        about += f" In tiles, its limits are {low:g} and {high:g}, and its default {usual:g}."
    listed = names.of_codes(field.codes) if field.codes else None
    if field.places:
        places, array = names.of_codes(field.places), "doubles" if sort == "f" else "ints"
        length = Parameter(f"{field.name}_count", "int", f"The items of {field.name}.")
        return Parameter(field.name, array, about, listed, places, True), length
    is_wide = not listed and not (field.limits and max(map(abs, field.limits)) < 2**31)
    type = {"f": "double", "S": "text", "i": "int64" if is_wide else "int"}[sort]
    default = declared.default if isinstance(declared.default, int | float) else None
    return (Parameter(field.name, type, about, listed, None, field.is_optional, default),)


def _command(name: str, command: type[BaseCommand]) -> Function:
    fields = (it for field in orders.fields_of(command) for it in _parameters(command, field))
    about = " ".join((inspect.getdoc(command) or "").split())
    return Function(name, "status", (_WORLD, *fields), about, command=command)


# Those that a host may give. A baked scenario may time only these.
ORDERS = tuple(it for it in COMMANDS.values() if it.native)
GIVING = tuple(_command(name, it) for name, it in COMMANDS.items() if it.native)
SECTIONS = {"Worlds": WORLDS, "Running": RUNNING, "Reading": READING, "Commands": GIVING + OUTCOMES}
FUNCTIONS = tuple(it for section in SECTIONS.values() for it in section)

_BLOCK_TYPES: dict[str, Literal["double", "int64", "int8"]]
_BLOCK_TYPES = {"numbers": "double", "integers": "int64", "codes": "int8"}
_MATRICES = (
    Field(0, "looks", "double", "share", "With WK_WITH_LOOKS.", places=names.FEATURES),
    Field(
        0,
        "genes",
        "float",
        "number",
        "With WK_WITH_GENES. One that its kind lacks is NaN.",
        places=names.of_world("genes"),
    ),
)


def _field(of: FrameTable, column: Column) -> Field:
    listed = names.of_column(column) if column.type == "word" else None
    type = _BLOCK_TYPES[of.places[column.name][0]]
    return Field(0, column.name, type, column.type, column.about, listed)


def _tables(*listed: tuple[FrameTable, str, str]) -> tuple[Table, ...]:
    tables, first = [], 0
    for code, (of, filled_by, about) in enumerate(listed):
        fields = [_field(of, it) for it in of.columns if it.name in of.places]
        fields += _MATRICES if of is frames.CREATURES else ()
        numbered = tuple(it._replace(code=n) for n, it in enumerate(fields, first))
        tables.append(Table(code, of.name, about, filled_by, numbered, of))
        first += len(fields)
    return tuple(tables)


TABLES = _tables(
    (frames.MOMENT, "frame", "One row: the time and the date."),
    (frames.CREATURES, "frame", "Those in the area, in order of id."),
    (frames.THINGS, "frame", "The food and objects in the area."),
    (frames.EVENTS, "frame", "All since the last frame, anywhere on the map."),
    (views.GENES, "inspect", "The genes of a creature's kind."),
    (views.NEEDS, "inspect", "The needs of its kind."),
    (views.OPTIONS, "inspect", "Its best options at its last decision, the best first."),
    (views.TERMS, "inspect", "What the scores of those options are sums of."),
    (views.SPECIES, "list_species", "All that have lived. A species' id is its row."),
    (views.ACTORS, "list_actors", "Those that are present."),
    (views.TILES, "list_tiles", "West to east, and then north to south."),
    (views.SPAWNERS, "list_spawners", "All that stand, in no fixed order."),
)


def _name_lists() -> tuple[NameList, ...]:
    users: tuple[Field | Parameter, ...] = (
        *(it for table in TABLES for it in table.fields),
        *(it for command in ORDERS for it in _command("", command).parameters),
    )
    found = {names.SPECIES.name: names.SPECIES}
    for listed in (each for it in users for each in (it.names, it.places) if each):
        first = found.setdefault(listed.name, listed)
        if not callable(listed.words) and listed.words != first.words:
            raise TypeError(f"Two lists of names are called {listed.name}. Rename a column.")
    return tuple(found[name] for name in sorted(found))


NAME_LISTS = _name_lists()
_STATUSES = {
    Status.OK: "Success.",
    Status.INVALID: "An argument is NULL, NaN, out of its range or the code of no name.",
    Status.NOT_FOUND: "No creature or thing has that id. It may just have died or been eaten.",
    Status.REFUSED: "The world can't do that, as when a place is off the map.",
    Status.DAMAGED: "The file is cut short, damaged, or another sort of file.",
    Status.OTHER_VERSION: "The file is for another release. `wildkin bake` converts an older one.",
    Status.NO_MEMORY: "There is not enough memory.",
    Status.BROKEN: "The world broke a rule, as a forged one may. It can only be closed.",
}
ENUMS = (
    Enum(
        "status",
        "What a call returns. Any but WK_OK and WK_BROKEN leaves the world as it was.",
        tuple(Constant(it.name.lower(), it.value, about) for it, about in _STATUSES.items()),
    ),
    Enum(
        "constants",
        "",
        (
            Constant("none", NONE, "In place of an id or a code."),
            Constant("no_actor", NO_ACTOR, "In place of an actor's number."),
            Constant("no_such_name", NONE - 1, "From wk_code. Every command refuses it."),
            Constant("message_bytes", MESSAGE_BYTES),
            Constant("digest_bytes", DIGEST_BYTES),
        ),
    ),
    Enum(
        "extras",
        "What wk_frame may add to the creatures.",
        (
            Constant("with_looks", 1, f"The first {len(FEATURES)} features: colours and markings."),
            Constant("with_anatomy", 2, "All the features."),
            Constant("with_genes", 4),
        ),
    ),
    Enum(
        "names",
        "The lists of names.",
        tuple(Constant(f"names_{it.name}", n, it.about) for n, it in enumerate(NAME_LISTS)),
    ),
    *(
        Enum(
            it.name,
            it.about,
            tuple(Constant(f"{it.name}_{word}", n) for n, word in enumerate(it.words)),
        )
        for it in NAME_LISTS
        if not callable(it.words)
    ),
)
