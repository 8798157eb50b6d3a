"""Describes the engine to the library's C, which knows nothing of it otherwise.

`engine.h` has the tables that the C walks, in the types of c/types.h. `calls.h` has the public
functions that give a command or return a number.
"""

import json
import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from wildkin import tick
from wildkin.engine import orders
from wildkin.engine.codes import NONE
from wildkin.engine.events import Counts, Event
from wildkin.engine.layout import OWNERS, layouts
from wildkin.engine.logs import LOGS
from wildkin.engine.scratch import Haul, Outcome
from wildkin.engine.state import Actor, Counters
from wildkin.native import kernels, names
from wildkin.native.header import signature
from wildkin.native.interface import FUNCTIONS, NAME_LISTS, ORDERS, TABLES, Function
from wildkin.native.members import (
    PADDED,
    ROOMS,
    SYSTEMS,
    TICK,
    Due,
    Member,
    Setting,
    Sort,
    Span,
    known_lengths,
    layout_of,
    members,
    parts,
    sample,
)
from wildkin.native.ranges import ranges
from wildkin.records.frames.pace import MAX_SECONDS, Debt
from wildkin.records.frames.sheet import Viewport
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.backend.export import BYTE, FAULT
from wildkin.runtime.errors import TargetGoneError
from wildkin.runtime.files import BAKED_MARK
from wildkin.runtime.tables import dtype_of
from wildkin.scenario.commands import MAX_NAME_LETTERS, BaseCommand
from wildkin.sim.body.settings import ALL_FEATURES, FEATURES
from wildkin.sim.recording import add_up
from wildkin.storage import baked

# The records whose fields the C reads.
_RECORDS = Counters, Haul, Outcome, Counts, Actor, Event, Setting, Due, Span, Viewport, Debt
_ONE_ROW = {"counters": "state.counters.at->", "setting": "host.setting.at->"}
_C_TYPES = {"f4": "float", "f8": "double", "i1": "int8_t", "i2": "int16_t", "i4": "int32_t"}
_C_TYPES["i8"] = "int64_t"


def glue() -> dict[str, str]:
    """Return each file's text, by its name."""
    listed = members(sample())
    places = {it.path: place for place, it in enumerate(listed)}
    engine = (
        *_constants(),
        *map(_record, _RECORDS),
        *_headers(),
        *_members(listed, places),
        *_systems(),
        *_ranges(),
        *_logs(places),
        *_views(),
        *_commands(places),
    )
    calls = (_call(it) for it in FUNCTIONS if it.reads or it.command)
    return {"engine.h": "\n".join(engine) + "\n", "calls.h": "\n".join(calls)}


def _value(value: Any) -> str:
    """A string is C already."""
    if isinstance(value, tuple | list):
        return "{" + ", ".join(map(_value, value)) + "}"
    if isinstance(value, float | np.floating):
        return f"{'-' * bool(value < 0)}INFINITE" if math.isinf(value) else float(value).hex()
    return value if isinstance(value, str) else str(int(value))


def _array(type: str, name: str, rows: Iterable[Any]) -> str:
    return (
        f"static const {type} {name}[] = {{\n" + "".join(f"{_value(it)},\n" for it in rows) + "};"
    )


def _list(numbers: Iterable[int]) -> str:
    return f"(const int[]){_value([*numbers, 'WK_NONE'])}"


def _constants() -> Iterator[str]:
    constants = {
        "MARK": _value([*BAKED_MARK]),
        "FORMAT": baked.FORMAT,
        "LAYOUT": f"{layout_of(sample())}ull",
        "MAX_BYTES": f"{baked.MAX_BYTES}ll",
        "MAX_SECONDS": MAX_SECONDS,
        "MAX_NAME_LETTERS": MAX_NAME_LETTERS,
        "FAULT": FAULT,
        "MAX_PADDED_LENGTH": BYTE.stop,
        "GO_ON": orders.GO_ON,
        "OWNERS": len(OWNERS),
        "ROOMS": len(ROOMS),
        "OWNER_CREATURES": OWNERS.index("creatures"),
        "OWNER_THINGS": OWNERS.index("things"),
        "LOG_EVENTS": [it.name for it in LOGS].index("events"),
        "LOOKS": len(FEATURES),
        "ANATOMY": len(ALL_FEATURES),
        "ADD_UP": SYSTEMS.index(add_up),
        "FIND_CREATURE": SYSTEMS.index(orders.find_creature),
    }
    yield from (f"#define {name} {value}" for name, value in constants.items())
    yield f'_Static_assert(MAX_AXES == {baked.MAX_AXES} && MAX_OWNERS == {baked.MAX_OWNERS}, "");'


def _type(dtype: np.dtype[Any]) -> str:
    """Any that the C doesn't read is bytes."""
    named = {dtype_of(it): it.__name__ for it in _RECORDS}
    return named.get(dtype) or _C_TYPES.get(dtype.str[1:], "uint8_t")


def _record(row: type) -> str:
    dtype, lines = dtype_of(row), []
    for name in dtype.names or ():
        type, size = _type(dtype[name]), dtype[name].itemsize
        lines.append(
            f"{type} {name}[{size}];" if type == "uint8_t" and size > 1 else f"{type} {name};"
        )
    return f"typedef struct __attribute__((packed)) {{ {' '.join(lines)} }} {row.__name__};"


def _struct(bundle: Bundle) -> str:
    """A bundle's header, word for word."""

    def word(value: Any) -> str:
        if isinstance(value, np.ndarray):
            return f"ARRAY({_type(value.dtype)}, {value.ndim})"
        return "double" if isinstance(value, float) else "int64_t"

    return "struct { " + " ".join(f"{word(it)} {name};" for name, it in parts(bundle)) + " }"


def _bundles(bundle: Bundle, path: str = "") -> Iterator[tuple[str, Bundle]]:
    """Depth first, which is how the kernels find one header from another."""
    for name, value in parts(bundle, path):
        if isinstance(value, Bundle):
            yield name, value
            yield from _bundles(value, f"{name}.")


def _offset(path: str) -> str:
    """Of a word among the headers."""
    bundle, _, name = path.rpartition(".")
    return f"offsetof(Headers, {bundle.replace('.', '_')}.{name})"


def _headers() -> Iterator[str]:
    for bundle in (kernels.SHEET, kernels.TIMING, kernels.SLATE):
        yield f"typedef {_struct(bundle)} {type(bundle).__name__};"
    bundles = dict(_bundles(sample()))
    lines = (f"{_struct(it)} {path.replace('.', '_')}; \\\n" for path, it in bundles.items())
    yield "#define HEADERS \\\n" + "".join(lines)
    yield "typedef struct { HEADERS } Headers;"


def _members(listed: list[Member], places: dict[str, int]) -> Iterator[str]:
    yield "enum { " + ", ".join(f"{it.name} = {it.value}" for it in Sort) + " };"

    def row(it: Member) -> tuple[Any, ...]:
        axes = np.ndim(it.value)
        known = known_lengths().get(it.path, NONE) if axes else 1
        rows = (NONE, places[known]) if isinstance(known, str) else (known, NONE)
        flags = it.path.startswith("state."), it.path in PADDED
        return _offset(it.path), it.rows.itemsize, axes, it.sort, it.source, *rows, *flags

    yield _array("Member", "MEMBERS", map(row, listed))
    yield _array("int", "OWNER_COUNTS", (f"offsetof(Counters, {it})" for it in OWNERS))
    yield f"#define MEMBER_ROOM {places['host.room']}"


def _systems() -> Iterator[str]:
    symbols = [*map(kernels.system_symbol, SYSTEMS)]
    yield from (f"System {it};" for it in symbols)
    yield from (f"Test {it};" for it in kernels.USE_SYMBOLS.values())
    yield _array("SystemPointer", "SYSTEMS", symbols)

    def test(system: Any) -> str:
        tests = (it.is_in_use for it in tick.FEATURES if it.is_in_use and system in it.systems)
        return next((kernels.USE_SYMBOLS[it] for it in tests), "NULL")

    yield _array("Turn", "TICK", ((SYSTEMS.index(it), test(it)) for it in TICK))


def _ranges() -> Iterator[str]:
    symbols = kernels.limit_symbols()
    yield from (f"Limiter {it};" for it in symbols.values())
    rows = []
    for it in ranges(sample()):
        type = it.dtype.str[1:].upper().replace("B", "U")
        limits = (0.0, 0.0) if callable(it.limits) else [*map(float, it.limits)]
        limiter = symbols.get(it.limits, "NULL") if callable(it.limits) else "NULL"
        rows.append((it.member, it.offset, type, it.values, *limits, limiter, json.dumps(it.name)))
    yield _array("Range", "RANGES", rows)


def _logs(places: dict[str, int]) -> Iterator[str]:
    rows = []
    for log in LOGS:
        fields: Any = getattr(sample().host.logs, log.tables[0]).dtype.fields
        held = _list(places[f"host.logs.{name}"] for name in log.tables)
        waiting = _list(places[f"scratch.buffer.{name}"] for name in log.tables)
        count = f"offsetof(Counts, {log.name})"
        rows.append((held, waiting, count, fields["tick"][1], log.is_sampled))
    yield _array("Log", "LOGS", rows)


def _views() -> Iterator[str]:
    views, columns = [], []
    for table in TABLES:
        of = table.source
        find = f"engine_find_{table.name}" if of.find else "NULL"
        yield f"Painter engine_fill_{table.name}" + (f", {find};" if of.find else ";")
        lines = (of.lines[block] for block in ("numbers", "integers", "codes"))
        views.append((find, f"engine_fill_{table.name}", *lines))
        for it in table.fields:
            block, line = (it.name, "WK_NONE") if it.places else of.places[it.name]
            size = getattr(kernels.SHEET, block).itemsize
            columns.append((table.code, f"offsetof(Sheet, {block})", line, size))
    yield _array("View", "VIEWS", views)
    yield _array("Column", "COLUMNS", columns)


def _words(command: type[BaseCommand]) -> dict[str, int]:
    """Where each field of its order begins."""
    fields: Any = orders.order_type(command).fields
    return {name: offset // 8 for name, (_, offset) in fields.items()}


def _list_of(codes: Any) -> Any:
    return [it.name for it in NAME_LISTS].index(names.of_codes(codes).name) if codes else "WK_NONE"


def _rule(field: orders.Field) -> str:
    """What a field must be, in words."""
    sort = field.dtype.base.kind
    if sort == "S":
        rule = f"from 1 to {MAX_NAME_LETTERS} printable characters, in UTF-8"
    elif field.codes:
        rule = f"a code among the names of {names.of_codes(field.codes).name}"
    elif field.limits:
        low, high = (format(it, ".0f" if sort == "i" else ".10g") for it in field.limits)
        rule = f"from {low} to {high}"
    else:
        rule = "a finite number"
    if field.places:
        listed = names.of_codes(field.places).name
        return f"{field.name} may have an item for each of the {listed}. Each must be {rule}."
    return f"{field.name} must be {rule}."


def _commands(places: dict[str, int]) -> Iterator[str]:
    def field(command: type[BaseCommand], it: orders.Field) -> tuple[Any, ...]:
        type = {"f": "F8", "i": "I8", "S": "TEXT"}[it.dtype.base.kind]
        limits = map(float, it.limits or (np.finfo(float).min, np.finfo(float).max))
        word, lists = _words(command)[it.name], map(_list_of, (it.codes, it.places))
        rule = json.dumps(_rule(it))
        return word, it.dtype.itemsize // 8, type, it.is_optional, *limits, *lists, rule

    def row(command: type[BaseCommand]) -> tuple[Any, ...]:
        fields = [field(command, it) for it in orders.fields_of(command)]
        adds = [command.adds.get(owner, 0) for owner in OWNERS]
        return (
            orders.order_type(command).itemsize // 8,
            f"(const Field[]){_value(fields)}" if fields else "NULL",
            len(fields),
            _list(map(SYSTEMS.index, orders.steps_of(command))),
            _list(places[f"state.{name}"] for name in command.allocates),
            [(0, _words(command)[it]) if isinstance(it, str) else (it, "WK_NONE") for it in adds],
            command.takes,
        )

    yield _array("Command", "COMMANDS", map(row, ORDERS))
    # A table that is allocated on demand has a row of defaults among the scratch's Moves.
    demanded = {places[f"state.{name}"] for name, it in layouts(tick.State).items() if it.on_demand}
    aliases = (it for it in members(sample()) if it.sort == Sort.ALIAS and it.source in demanded)
    blanks = ((it.source, places[it.path.replace(".tables_", ".blanks_")]) for it in aliases)
    yield _array("Link", "BLANKS", blanks)
    refusals = (
        (
            code,
            "WK_NOT_FOUND" if it.error is TargetGoneError else "WK_REFUSED",
            json.dumps(it.plain),
        )
        for code, it in sorted(orders.REFUSALS.items())
    )
    yield _array("Refusal", "REFUSALS", refusals)


def _call(function: Function) -> str:
    if function.command:
        lines = [*_giving(function.command)]
    else:
        root, _, rest = function.reads.partition(".")
        place = _ONE_ROW[root] + rest if root in _ONE_ROW else function.reads
        lines = [f"return world ? world->{place} : 0;"]
    return f"{signature(function)} {{\n" + "".join(f"    {it}\n" for it in lines) + "}\n"


def _giving(command: type[BaseCommand]) -> Iterator[str]:
    yield f"Word order[{orders.order_type(command).itemsize // 8}];"
    yield "order[0].whole = 0;"
    for it in orders.fields_of(command):
        word, sort, size = _words(command)[it.name], it.dtype.base.kind, it.dtype.itemsize // 8
        if not it.places and sort != "S":
            yield f"order[{word}].{'real' if sort == 'f' else 'whole'} = {it.name};"
            continue
        put = {"S": "put_text", "f": "put_reals", "i": "put_wholes"}[sort]
        given = f"{it.name}, {it.name}_count" if it.places else it.name
        yield f"if (!{put}(order + {word}, {size}, {given}))"
        yield f"    return fail(world, WK_INVALID, {json.dumps(_rule(it))});"
    yield f"return give(world, &COMMANDS[{ORDERS.index(command)}], order);"
