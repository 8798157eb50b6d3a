"""Writes `wildkin.h` from the interface."""

import re
from collections.abc import Iterator
from importlib.metadata import version
from textwrap import wrap

from wildkin.native.interface import (
    C_TYPES,
    ENUMS,
    SECTIONS,
    TABLES,
    Constant,
    Enum,
    Field,
    Function,
    Parameter,
    Table,
)
from wildkin.native.names import NameList

_WIDTH = 100
_FILE = """\
/* Wildkin {release}: evolving wildlife for any game. `wildkin native` wrote this file.
 *
 * Bake a world with `wildkin bake`, open its bytes with wk_open, and in each frame call wk_advance
 * and wk_frame. Places and lengths are in your own units, as the scenario's map gives them.
 *
 * The library keeps no global state, and never aborts, prints or starts a thread. Any number of
 * worlds may run at once, but only one thread at a time may use each. */
#ifndef WK_INCLUDED
#define WK_INCLUDED

#include <stddef.h>
#include <stdint.h>

#define WK_VERSION "{release}"

#ifndef WK_API
#define WK_API
#endif

#ifdef __cplusplus
extern "C" {{
#endif

typedef struct wk_world wk_world;

{body}

#ifdef __cplusplus
}}
#endif

#endif
"""


def header() -> str:
    blocks = [*map(_enum, ENUMS)]
    for title, functions in SECTIONS.items():
        blocks += f"/* ---- {title} ---- */", *map(_function, functions)
    blocks += "/* ---- Tables. Each column is an array of wk_rows values. ---- */", _tables()
    blocks += (block for table in TABLES for block in _columns(table))
    return _FILE.format(release=version("wildkin"), body="\n\n".join(blocks))


def declared(type: str, name: str) -> str:
    return f"{C_TYPES[type]} {name}".replace("* ", "*")


def signature(function: Function) -> str:
    listed = ", ".join(declared(it.type, it.name) for it in function.parameters) or "void"
    return f"WK_API {declared(function.returns, f'wk_{function.name}')}({listed})"


def _comment(*paragraphs: str) -> str:
    first, *rest = (it.replace("*/", "* /") for it in paragraphs)
    lines = wrap(first, _WIDTH - 6)
    for text in rest:
        lines += wrap(text, _WIDTH - 6, initial_indent="  ", subsequent_indent="    ")
    return "/* " + "\n * ".join(lines) + " */\n" if lines else ""


def _enum(enum: Enum) -> str:
    lines = (
        f"    WK_{it.name.upper()} = {it.value}," + (f" /* {it.about} */" if it.about else "")
        for it in enum.members
    )
    return _comment(enum.about) + "\n".join(("enum {", *lines, "};"))


def _list(names: NameList) -> str:
    return (
        f"WK_NAMES_{names.name.upper()}" if callable(names.words) else f"WK_{names.name.upper()}_*"
    )


def _told(it: Parameter) -> str:
    nothing = "NAN" if it.type.startswith("double") else "NULL" if it.type == "text" else "WK_NONE"
    notes = (
        it.about,
        f"An item for each of {_list(it.places)}, or fewer, or NULL." if it.places else "",
        f"A code of {_list(it.names)}." if it.names else "",
        f"{nothing} leaves {'one' if it.places else 'it'} out." if it.is_optional else "",
        f"Usually {float(it.default):g}." if it.default and abs(it.default) < 1e9 else "",
    )
    return " ".join(filter(None, notes))


def _function(function: Function) -> str:
    told = (f"{it.name}: {words}" for it in function.parameters if (words := _told(it)))
    joined = re.sub(r"(?<!,) ", "~", signature(function) + ";")  # to break only at its commas
    lines = wrap(joined, _WIDTH, subsequent_indent="    ")
    text = _comment(function.about, *told) + "\n".join(lines).replace("~", " ")
    return f"#ifdef __wasm__\n{text}\n#endif" if function.only_wasm else text


def _tables() -> str:
    told = (Constant(it.name, it.code, f"By wk_{it.filled_by}. {it.about}") for it in TABLES)
    return _enum(Enum("tables", "", tuple(told)))


def _meaning(it: Field) -> str:
    notes = {"flag": "0 or 1.", "id": "Or WK_NONE.", "actor": "A number, or WK_NO_ACTOR."}
    note = notes.get(it.meaning, "")
    if it.names:
        note = f"A code of {_list(it.names)}, or WK_NONE."
    if it.places:
        note = f"Each row has wk_width values, in the order of {_list(it.places)}."
    return f"{it.about} {note}"


def _columns(table: Table) -> Iterator[str]:
    codes = tuple(Constant(f"{table.name}_{it.name}", it.code) for it in table.fields)
    yield _enum(Enum(table.name, f"The columns of WK_{table.name.upper()}.", codes))
    for it, code in zip(table.fields, codes, strict=True):
        pointer = f"const {C_TYPES[it.type]} *"
        yield _comment(_meaning(it)) + (
            f"static inline {pointer}wk_{code.name}(const wk_world *world) {{\n"
            f"    return ({pointer})wk_column(world, WK_{code.name.upper()});\n}}"
        )
