"""How a command is carried out in compiled code, by Python and by the native library alike.

A command's fields give its *order*: a flat record of numbers. Its `steps` are systems, most of
them made by `rule`, which hands the order to a function. To carry a command out:

1. Make room for what it `adds`, and allocate the on-demand tables that it `allocates`.
2. Write its order at the start of `Scratch.order`, and zero `Scratch.outcome`.
3. Run its steps in turn, until the outcome's code is not GO_ON.
4. If that code is a refusal, nothing has changed, so give up any table that was just allocated.
5. Otherwise run `add_up`, from sim/recording.py, and file the events as after a tick.

Rules trust that each number of an order is finite and within its `Field`'s limits, that each
code has a name, and that a name is UTF-8 and padded with zeros.
They check all else for themselves, such as that a place is on the map.
"""

import math
import pkgutil
import zlib
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from types import NoneType
from typing import Any, NamedTuple, TypeVar, get_args

import numpy as np

from wildkin.engine.codes import GUILDS, NONE, Guild, labels
from wildkin.engine.directory import creature_row, look_up, thing_row
from wildkin.engine.engine import Engine
from wildkin.engine.names import code_of
from wildkin.engine.params import Model
from wildkin.engine.scratch import ORDER_WORDS, Scratch
from wildkin.engine.state import Actor, State
from wildkin.engine.system import System, serial
from wildkin.runtime.backend import inlined
from wildkin.runtime.errors import CommandError, TargetGoneError, WildkinError
from wildkin.runtime.tables import dtype_of
from wildkin.scenario.commands import (
    BaseCommand,
    ByName,
    CodeOf,
    Meaning,
    OnCreature,
    OnThing,
    RowOf,
    Taken,
    is_actor_name,
)
from wildkin.scenario.fields import limits_of
from wildkin.scenario.limits import MAX_NAMED_ALLELES
from wildkin.scenario.schema import MAX_ROWS

Order = Any  # a record with a command's fields
Rule = TypeVar("Rule", bound=Callable[[Any, Any, Any, Order], int])
Words = str | Callable[[Any, Engine], str | WildkinError]

# What a rule returns, if not a refusal. DONE leaves out the later steps.
GO_ON, DONE = 0, -1

_NAME = dtype_of(Actor)["name"]
_NO_SUCH_NAME = b"\xff"  # which is not UTF-8
_ROWS = MAX_ROWS | {"sorts": GUILDS + MAX_ROWS["kinds"], "alleles": MAX_NAMED_ALLELES}


class Field(NamedTuple):
    """A field of an order. Each takes a whole number of 8-byte words, so C lays them out alike.

    What is left out is NaN for a float, NONE for an integer, and empty for an actor's name.
    """

    name: str
    dtype: np.dtype[Any]  # float64, int64 (a flag or a code too), or bytes for an actor's name
    is_optional: bool
    limits: tuple[float, float] | None
    codes: RowOf | CodeOf | None  # what its value is a code of
    places: ByName | None  # for an array, what each place is for


@cache
def fields_of(command: type[BaseCommand]) -> tuple[Field, ...]:
    fields = []
    for name, field in command.model_fields.items():
        if name in ("command", *command.left_to_python):
            continue
        marks = {type(mark): mark for mark in field.metadata}
        codes, places = marks.get(RowOf) or marks.get(CodeOf), marks.get(ByName)
        types = get_args(field.annotation) or (field.annotation,)
        is_text = str in types and not (codes or places)
        dtype = np.dtype(np.float64 if float in types else _NAME if is_text else np.int64)
        if places:
            dtype = np.dtype((dtype, _ROWS[places.table]))
        limits = (0, 1) if bool in types else limits_of(field)
        fields.append(Field(name, dtype, bool(places) or NoneType in types, limits, codes, places))
    return tuple(fields)


@cache
def order_type(command: type[BaseCommand]) -> np.dtype[Any]:
    fields = [(field.name, field.dtype) for field in fields_of(command)]
    dtype = np.dtype((np.record, fields or [("nothing", np.dtype(np.int64))]))
    if dtype.itemsize > 8 * ORDER_WORDS:
        raise TypeError(f"The order of {command.__name__} does not fit in Scratch.order.")
    return dtype


def names_of(engine: Engine, codes: RowOf | CodeOf | ByName) -> Sequence[str]:
    """Return the name of each code. Foods and objects share one run of codes."""
    if isinstance(codes, CodeOf):
        return labels(codes.enum)
    if codes.table == "sorts":
        return (*labels(Guild), *engine.names.kinds)
    table = "things" if codes.table in ("foods", "objects") else codes.table
    return getattr(engine.names, table, None) or tuple(getattr(engine.scenario, table, ()))


def order_of(engine: Engine, command: BaseCommand) -> tuple[Any, ...]:
    """Return the value of each field of a command's order. Its `check` must have passed."""
    given = command.settings()
    return tuple(_flat(engine, field, given[field.name]) for field in fields_of(type(command)))


def _flat(engine: Engine, field: Field, value: Any) -> Any:
    if field.dtype == _NAME:
        return b"" if value is None else value.encode() if is_actor_name(value) else _NO_SUCH_NAME
    nothing = math.nan if field.dtype.base == np.float64 else NONE
    if not field.places:
        return nothing if value is None else _number(engine, field, value)
    values = np.full(field.dtype.shape, nothing)
    for name, each in (value or {}).items():
        place = code_of(name, tuple(names_of(engine, field.places)), field.places.noun)
        values[place] = _number(engine, field, each)
    return values


def _number(engine: Engine, field: Field, value: Any) -> Any:
    return names_of(engine, field.codes).index(value) if field.codes else value


def order_in(scratch: Scratch, command: type[BaseCommand]) -> Any:
    """Return the order's space as a table of one record."""
    dtype = order_type(command)
    return scratch.order[: dtype.itemsize // 8].view(dtype)


class Refusal(NamedTuple):
    plain: str  # the cause, with no values in it: for a host in C, and for a player
    words: Words
    error: type[WildkinError]

    def as_error(self, command: BaseCommand, engine: Engine) -> WildkinError:
        said = _filled(self.words, command, engine)
        if isinstance(said, WildkinError):
            return said
        is_for_players = issubclass(self.error, CommandError)
        return self.error(said, self.plain) if is_for_players else self.error(said)


def _filled(words: Words, command: BaseCommand, engine: Engine) -> str | WildkinError:
    if not isinstance(words, str):
        return words(command, engine)
    outcome, more = engine.scratch.outcome[0], {}
    if "{its_kind}" in words:
        more["its_kind"] = engine.names.kinds[engine.state.creatures[outcome.creature].kind]
    return words.format(**vars(command), **more, details=outcome.details)


REFUSALS: dict[int, Refusal] = {}


def refusal(
    plain: str,
    words: Words = "",
    error: type[WildkinError] = WildkinError,
) -> int:
    """Declare a refusal, and return the code for a rule to return.

    `words` are what Python says. A template may use the command's fields, the outcome's `details`,
    and `its_kind`, which is that of the outcome's creature. A function of the command and the
    engine may return or raise the whole error.
    """
    code = zlib.crc32(plain.encode()) >> 1 | 1  # the same whatever has been imported
    if code in REFUSALS:
        raise TypeError(f"Two refusals have the code of {plain!r}. Share one, or reword it.")
    REFUSALS[code] = Refusal(plain, words or plain, error)
    return code


RULES: set[System] = set()


def rule(command: type[BaseCommand]) -> Callable[[Rule], System]:
    """Make a step of a function `(model, state, scratch, order)` that returns a code.

    The order may be that of any subclass. A rule refuses before it, or an earlier step, has
    changed anything.
    """
    dtype = order_type(command)
    words = dtype.itemsize // 8

    def declare(function: Rule) -> System:
        def step(model: Model, state: State, scratch: Scratch) -> None:
            if scratch.outcome[0].code == GO_ON:
                order = scratch.order[:words].view(dtype)[0]
                scratch.outcome[0].code = function(model, state, scratch, order)

        inlined(function)
        step.__module__ = function.__module__
        step.__name__ = step.__qualname__ = f"{function.__name__}_step"
        RULES.add(step)
        return serial(step)

    return declare


@cache
def steps_of(command: type[BaseCommand]) -> tuple[System, ...]:
    """Return those of its base classes, and then its own. With none of its own, it has none."""
    if "steps" not in vars(command):
        return ()
    lists = (vars(it).get("steps", ()) for it in reversed(command.__mro__))
    return steps_named(name for names in lists for name in names)


def steps_named(names: Iterable[str]) -> tuple[System, ...]:
    found = (pkgutil.resolve_name(f"wildkin.{name}") for name in names)
    return tuple(step for it in found for step in (it if isinstance(it, tuple) else (it,)))


def carry_out(engine: Engine, command: BaseCommand, steps: Sequence[System] = ()) -> Taken | None:
    """Run these of its steps, or else all. The caller has made room."""
    sort, order, before = type(command), order_of(engine, command), engine.state
    for table in command.allocates:
        engine.allocate(table)
    order_in(engine.scratch, sort)[0] = order or (0,)
    if (code := run_steps(engine, *(steps or steps_of(sort)))) > GO_ON:
        if engine.state is not before:
            engine.reshape(before)
        raise REFUSALS[code].as_error(command, engine)
    taken, names = engine.scratch.outcome[0].taken, engine.names
    if not command.takes:
        return None
    return Taken(
        thing=names.things[taken.type_id],
        energy=float(taken.energy),
        creature=None if taken.creature == NONE else int(taken.creature),
        kind=None if taken.kind == NONE else names.kinds[taken.kind],
    )


def run_steps(engine: Engine, *steps: System, creature: int = 0, thing: int = 0) -> int:
    """Return the outcome's code. The steps may be given rows, as if an earlier one found them."""
    outcome = engine.scratch.outcome
    outcome[0] = GO_ON, creature, thing, 0, 0
    for step in steps:
        if engine.runs(step):
            engine.run(step)
            if code := int(outcome["code"][0]):
                return code
    return GO_ON


def _raise_for_creatures(command: BaseCommand, engine: Engine) -> str:
    for creature_id in command.given(Meaning.ID).values():
        engine.row_of(creature_id)
    raise AssertionError("A rule found no creature where there is one.")


def _thing_gone(command: OnThing, engine: Engine) -> WildkinError:
    if command.id < engine.counters.next_thing_id:
        return TargetGoneError(
            f"Thing {command.id} is gone: it was eaten, or has rotted.",
            "That is gone: it was eaten, or has rotted.",
        )
    return WildkinError(
        f"No thing has had the id {command.id}. world.food() and world.objects() list them."
    )


NO_CREATURE = refusal("No living creature has that id.", _raise_for_creatures, TargetGoneError)
NO_THING = refusal("No food or object has that id.", _thing_gone, TargetGoneError)


def row_of_thing(engine: Engine, command: OnThing) -> int:
    if (row := look_up(engine.state, engine.scratch.directory, command.id, True)) == NONE:
        raise _thing_gone(command, engine)
    return row


@rule(OnCreature)
def find_creature(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    scratch.outcome[0].creature = row = creature_row(state, scratch.directory, order.id)
    return NO_CREATURE if row == NONE else GO_ON


@rule(OnThing)
def find_thing(model: Model, state: State, scratch: Scratch, order: Order) -> int:
    scratch.outcome[0].thing = row = thing_row(state, scratch.directory, order.id)
    return NO_THING if row == NONE else GO_ON
