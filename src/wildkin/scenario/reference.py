"""The scenario reference, written from the schema.

python -m wildkin.scenario.reference > docs/reference/scenario-reference.md
"""

import sys
from collections.abc import Iterator
from inspect import cleandoc
from typing import Any, Literal, NamedTuple, get_args, get_origin

import tomlkit
from pydantic import BaseModel
from pydantic.fields import FieldInfo

from wildkin.scenario import parameters
from wildkin.scenario.challenge import MAX_AIMS, Aim, Challenge
from wildkin.scenario.fauna import Pack
from wildkin.scenario.fields import Name, Point, limits_of
from wildkin.scenario.interventions import Intervention
from wildkin.scenario.limits import MAX_INTERVENTIONS
from wildkin.scenario.problems import section_in
from wildkin.scenario.schema import MAX_ROWS, Biology, Scenario

_INTRODUCTION = """\
# Scenario reference

<!-- Generated: python -m wildkin.scenario.reference > docs/reference/scenario-reference.md -->

A scenario is a UTF-8 TOML file. `wildkin new FILE` writes one with every setting, and
`wildkin check FILE` validates it. Lengths are in tiles and times in seconds.

```toml
extends = "wild"        # a shipped name, or a path from this file
map.width = 256
kinds.scavenger = false # removes a row
kinds.hunter.body.upkeep = 0.3
```

- A setting left out comes from the scenario that this one extends, or else has its default.
- The same dotted keys work in `--set` and in `overrides=`. There, only a whole table adds a row.
- Where a gene's name may stand for a number, each creature uses its own value of that gene. The
  gene's range must lie within the setting's limits.
- A name is up to 40 letters, digits and `_`, with no digit first.
- Every scenario needs a kind, the terrain `water`, another that is walkable, and the food
  `carcass`.
- Beyond each setting's own bounds, there are [limits](limits.md) on the whole.
"""

_LAST = (Intervention, Challenge)
_NOUNS = {
    Pack: "a path in quotes",
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
}


class Table(NamedTuple):
    name: str
    about: str
    settings: dict[str, FieldInfo]
    most_rows: int | None  # None for a single section


def tables() -> Iterator[Table]:
    """The world's tables, then those about creatures, and last interventions and a challenge."""
    fields = Scenario.model_fields
    for name in sorted(fields, key=lambda name: name in Biology.model_fields):
        if (section := _table_in(fields[name])) and section not in _LAST:
            yield _table(name, section, MAX_ROWS.get(name))
    yield _table("interventions", Intervention, MAX_INTERVENTIONS)
    yield _table("challenge", Challenge, None)
    yield _table("challenge.aims", Aim, MAX_AIMS)


def _table_in(field: FieldInfo) -> type[BaseModel] | None:
    """A pack is validated as a table, but written as a path."""
    section = section_in(field.annotation)
    return None if section is Pack else section


def _table(name: str, section: type[BaseModel], most_rows: int | None) -> Table:
    about = " ".join(cleandoc(section.__doc__ or "").split())
    return Table(name, about, settings_of(section), most_rows)


def settings_of(section: type[BaseModel]) -> dict[str, FieldInfo]:
    """Its own settings, less the tables under it. The schema declares those as tables of Any."""
    return {
        name: field
        for name, field in section.model_fields.items()
        if not _table_in(field) and Any not in get_args(field.annotation) and name != "parameters"
    }


def as_toml(value: Any, exact: bool = False) -> str:
    """A value on one line, as a person would type it. If `exact`, 1.0 is not shortened to 1."""
    match value:
        case None:
            return "false"
        case float() if value.is_integer() and not exact:
            return str(int(value))
        case list() | tuple():
            return f"[{', '.join(map(as_toml, value))}]"
        case dict() if value:
            pairs = (f"{as_key(key)} = {as_toml(inner, exact)}" for key, inner in value.items())
            return f"{{ {', '.join(pairs)} }}"
        case dict():
            return "{}"
    return str(tomlkit.item(value).as_string())


def as_key(*parts: str) -> str:
    return tomlkit.key(parts).as_string()


def takes(field: FieldInfo) -> str:
    """What a setting may be, in words."""
    limits = limits_of(field)
    words = _words(field.annotation, " from {:,} to {:,}".format(*limits) if limits else "")
    is_point = tuple(field.metadata) == get_args(Point)[1:]
    return words.replace("[low, high]", "[x, y]") if is_point else words


def _words(annotation: Any, limits: str) -> str:
    origin, inner = get_origin(annotation), get_args(annotation)
    if origin is None:
        return _NOUNS[annotation] + limits
    if origin is Literal:
        return f"one of {', '.join(map(as_toml, inner))}"
    if origin is tuple:
        return f"[low, high]{' in whole numbers' * (inner[0] is not float)}{limits}"
    if annotation in (list[str], list[Name]):
        return "a list of names in quotes"
    if annotation == list[Point]:
        return "a list of places, each [x, y]"
    if origin is list:
        return f"a curve: 2 to 64 evenly spaced points, each {_words(inner[0], limits)}"
    if origin is dict:
        return f"a table of names, each with {_words(inner[1], limits)}"
    if inner == (float, str):
        return f"a number{limits}, or a gene's name"
    # What is left is an optional value, or an annotated one.
    return _words(inner[0], limits) + (", or false for none" if type(None) in inner else "")


def _rows(settings: dict[str, FieldInfo]) -> Iterator[str]:
    yield "| key | default | takes | meaning |"
    yield "|---|---|---|---|"
    for name, field in settings.items():
        default = "required" if field.is_required() else f"`{as_toml(field.default)}`"
        yield f"| `{name}` | {default} | {takes(field)} | {field.description} |"


def reference() -> str:
    lines = [_INTRODUCTION, "## Top level", "", *_rows(settings_of(Scenario))]
    for table in tables():
        heading, about = table.name, table.about
        if table.most_rows:
            heading = f"[{heading}]" if heading == "interventions" else f"{heading}.NAME"
        if table.name in Biology.model_fields:
            about += f" One kind can differ, under `kinds.NAME.{table.name}`."
        lines += ["", f"## `[{heading}]`", "", about, "", *_rows(table.settings)]
    lines += ["", "## `[parameters]`", "", parameters.ABOUT]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    sys.stdout.buffer.write(reference().encode())  # the same bytes on every system
