"""Writes `wildkin.js` and its types, from the interface and from what web/src/library is built to.

Run as a program, it prints the types that web/src/library is checked against.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path
from typing import Any

from wildkin.native.interface import (
    ENUMS,
    FUNCTIONS,
    GIVING,
    NAME_LISTS,
    OUTCOMES,
    TABLES,
    Field,
    Function,
    Parameter,
    Status,
    Table,
)
from wildkin.native.names import NameList
from wildkin.runtime.files import replacing

BUILT = Path(__file__).parents[1] / "server" / "client" / "library"
NOT_BUILT = "this copy's browser client is not built. Build it with `python3 run.py install`."

_AS_COLUMNS = "creatures", "things", "tiles"  # the rows of the others are read as objects
_NUMBERS = [
    it for it in FUNCTIONS if it.reads and it not in OUTCOMES and it.name != "missed_events"
]
_ARRAYS = {"float": "Float32Array", "int8": "Int8Array"}
_BANNER = "// Wildkin {}: evolving wildlife for any game. `wildkin native` wrote this file.\n"
_EXPORTS = """
/** Compile the library. By default it is `wildkin.wasm`, beside this module. */
export declare function load(source?: Source): Promise<Library>;

export type WildkinError = Failure;
export declare const WildkinError: new (status: Failure["status"], message: string) => Failure;
"""


def write_module(folder: Path, say: Callable[[str], None]) -> None:
    if not BUILT.is_dir():
        say(f"wildkin.js is left out, as {NOT_BUILT}")
        return
    code, types = ((BUILT / name).read_text("utf-8") for name in ("index.js", "types.ts"))
    files = {
        "wildkin.js": f"const DECLARED = {json.dumps(declarations())};\n{code}",
        "wildkin.d.ts": re.sub("^import .*", lambda _: declared_types(), types) + _EXPORTS,
    }
    for name, text in files.items():
        with replacing(folder / name) as draft:
            draft.write_text(_BANNER.format(version("wildkin")) + text, "utf-8", newline="\n")


def camel(name: str) -> str:
    return re.sub("_([a-z])", lambda it: it[1].upper(), name)


def declarations() -> dict[str, Any]:
    """As web/src/library/declarations.ts has them."""
    constants = (it for it in ENUMS if it.name in ("constants", "extras"))
    return {
        "version": version("wildkin"),
        "constants": {each.name: each.value for it in constants for each in it.members},
        "statuses": {it.value: it.name.lower() for it in Status if it},
        "lists": {camel(it.name): code for code, it in enumerate(NAME_LISTS)},
        "numbers": {camel(it.name): it.name for it in _NUMBERS},
        "commands": {camel(it.name): _command(it) for it in GIVING},
        "tables": {
            it.name: {"code": it.code, "fields": [*map(_field, it.fields)]} for it in TABLES
        },
    }


def _given(**values: Any) -> dict[str, Any]:
    return {camel(name): it for name, it in values.items() if it is not None}


def _list(names: NameList | None) -> str | None:
    return camel(names.name) if names else None


def _options(function: Function) -> list[Parameter]:
    """Leaving out the world, and the lengths of arrays."""
    return [it for before, it in pairwise(function.parameters) if not before.places]


def _gives(function: Function) -> str | None:
    assert function.command
    if function.command.takes:
        return "taken"
    return "ids" if "creatures" in function.command.adds else None


def _command(function: Function) -> dict[str, Any]:
    parameters = [
        _given(
            name=camel(it.name),
            type="flag" if isinstance(it.default, bool) else it.type,
            names=_list(it.names),
            places=_list(it.places),
            is_optional=it.is_optional or None,
            usual=it.default,
        )
        for it in _options(function)
    ]
    return _given(call=function.name, parameters=parameters, gives=_gives(function))


def _field(it: Field) -> dict[str, Any]:
    plain = {"code": it.code, "name": camel(it.name), "type": it.type, "meaning": it.meaning}
    return _given(**plain, names=_list(it.names), is_matrix=bool(it.places) or None)


def declared_types() -> str:
    statuses = _union(it.name.lower() for it in Status if it)
    names = (_member(it.about, f"readonly {_list(it)}", _words(it)) for it in NAME_LISTS)
    numbers = (_member(it.about, f"readonly {camel(it.name)}", "number") for it in _NUMBERS)
    columns = (_table(it, _columns(it)) for it in TABLES if it.name in _AS_COLUMNS)
    rows = (_table(it, map(_value, it.fields)) for it in TABLES if it.name not in _AS_COLUMNS)
    interfaces = {
        "Names": names,
        "Numbers": numbers,
        "Commands<Taken>": map(_method, GIVING),
        "Columns": columns,
        "Rows": rows,
    }
    blocks = (f"export interface {name} {_braced(it)}" for name, it in interfaces.items())
    return "\n\n".join((f"export type Status = {statuses};", *blocks))


def _union(words: Iterable[str]) -> str:
    return " | ".join(map(json.dumps, words))


def _braced(members: Iterable[str]) -> str:
    return "{\n" + "".join(f"  {line}\n" for it in members for line in it.splitlines()) + "}"


def _member(about: str, name: str, type: str) -> str:
    about = re.sub(r"wk_(\w+)", lambda it: f"`{camel(it[1])}`", about.strip())
    about = re.sub(r"WK_WITH_(\w+)", lambda it: f"the option `{it[1].lower()}`", about)
    return (f"/** {about.replace('*/', '* /')} */\n" if about else "") + f"{name}: {type};"


def _words(names: NameList) -> str:
    return f"readonly {'string' if callable(names.words) else f'({_union(names.words)})'}[]"


def _word(names: NameList) -> str:
    return f'Names["{_list(names)}"][number]'


def _method(function: Function) -> str:
    returns = {"taken": "Taken", "ids": "number[]", None: "void"}[_gives(function)]
    about = function.about + (" Returns their ids." if _gives(function) == "ids" else "")
    options = _braced(map(_option, _options(function)))
    return _member(about, f"{camel(function.name)}(options: {options})", returns)


def _option(it: Parameter) -> str:
    plain = (
        "boolean" if isinstance(it.default, bool) else "string" if it.type == "text" else "number"
    )
    type = _word(it.names) if it.names else plain
    if it.places:
        type = f"{type} | " * (it.places.name == "sorts") + f"Record<string, {type}>"
    usually = "" if it.default is None else f" By default, {json.dumps(it.default)}."
    mark = "?" if it.is_optional or usually else ""
    return _member(it.about + usually, camel(it.name) + mark, type)


def _table(table: Table, members: Iterable[str]) -> str:
    return _member(table.about, table.name, _braced(members))


def _columns(table: Table) -> Iterator[str]:
    yield _member("The rows of each column.", "count", "number")
    notes = {"flag": "0 or 1.", "id": "Or -1.", "actor": "A number for `actorName`."}
    for it in table.fields:
        name, note = camel(it.name), notes.get(it.meaning, "")
        if it.names:
            note = f"A place in `names.{_list(it.names)}`, or -1."
        if it.places:
            note = f"Each row has `{name}Width` values, in the order of `names.{_list(it.places)}`."
            yield f"{name}Width: number;"
        yield _member(f"{it.about} {note}", name, _ARRAYS.get(it.type, "Float64Array"))


def _value(it: Field) -> str:
    types = {"flag": "boolean", "id": "number | null", "actor": "string | null"}
    type = f"{_word(it.names)} | null" if it.names else types.get(it.meaning, "number")
    about = "Its name." if it.meaning == "actor" and it.about == "Its number." else it.about
    return _member(about, camel(it.name), type)


if __name__ == "__main__":
    print(declared_types())
