"""Writes a scenario out whole, as commented TOML that extends nothing."""

import textwrap
from collections.abc import Iterator
from typing import Any

from pydantic.fields import FieldInfo

from wildkin.scenario import parameters
from wildkin.scenario.problems import Key
from wildkin.scenario.reference import Table, as_key, as_toml, settings_of, tables, takes
from wildkin.scenario.schema import Scenario
from wildkin.sim.land.settings import PICTURES

_WIDTH = 100
_GLUE = "\N{NO-BREAK SPACE}"
_OPENING = """\
# A Wildkin scenario, with every setting written out. Lengths are in tiles and times in seconds.
# Try your changes with the commands `check FILE`, then `run FILE --out DIR`.
# Its title is the name of this file, unless you add: name = "..."
"""
_NO_CHALLENGE = """\
# To set the player a task, add a [challenge] table. For an example with every setting explained,
# use `new FILE --from` with one of the challenges that `scenarios` lists."""


def picture_files(scenario: Scenario, stem: str) -> dict[str, str]:
    """By setting, the names that the template gives to the scenario's pictures."""
    return {name: f"{stem}-{name}.png" for name in PICTURES if getattr(scenario.map, name)}


def pack_file_name(stem: str) -> str:
    return f"{stem}-fauna.json"


def template(scenario: Scenario, stem: str = "map") -> str:
    settings = scenario.model_dump()
    settings["map"] |= picture_files(scenario, stem)
    settings["fauna"] = scenario.fauna and pack_file_name(stem)
    lines = [_OPENING]
    for name, field in settings_of(Scenario).items():
        if name != "name":
            lines += _explained(name, field, settings[name])
    if scenario.challenge:
        settings["challenge.aims"] = settings["challenge"]["aims"]
    for table in tables():
        if settings.get(table.name) is None:
            continue
        lines += ["", "", f"# ---- {table.name} ".ljust(_WIDTH, "-"), *_comment(table.about)]
        if table.name == "interventions":
            lines += _interventions(table, settings[table.name])
        else:
            lines += _rows(table, settings) if table.most_rows else _section(table, settings)
    lines += ["", "", "# ---- parameters ".ljust(_WIDTH, "-"), *_comment(parameters.ABOUT)]
    lines += ["[parameters]"]
    lines += [f"{as_key(key)} = {as_toml(it, True)}" for key, it in scenario.parameters.items()]
    if not scenario.challenge:
        lines += ["", "", _NO_CHALLENGE]
    return "\n".join(lines) + "\n"


def _comment(text: str, label: str = "") -> list[str]:
    first, rest = f"# {label}", f"# {' ' * len(label)}"
    lines = textwrap.wrap(text, _WIDTH, initial_indent=first, subsequent_indent=rest)
    return [line.replace(_GLUE, " ") for line in lines]


def _meaning(field: FieldInfo) -> str:
    """A setting's description, with the values that it takes kept on one line."""
    return f"{field.description} ({takes(field).replace(' ', _GLUE)})"


def _explained(name: str, field: FieldInfo, value: Any) -> list[str]:
    return [*_comment(_meaning(field)), f"{name} = {as_toml(value)}"]


def _section(table: Table, settings: dict[str, Any]) -> Iterator[str]:
    yield f"[{table.name}]"
    for name, field in table.settings.items():
        yield from ("", *_explained(name, field, settings[table.name][name]))


def _legend(table: Table) -> Iterator[str]:
    indent = max(map(len, table.settings)) + 2
    for name, field in table.settings.items():
        yield from _comment(_meaning(field), f"  {name:{indent}}")


def _interventions(table: Table, rows: list[dict[str, Any]]) -> Iterator[str]:
    yield from _comment(f"Each is an [[interventions]] table, up to {table.most_rows:,} of them:")
    yield from _legend(table)
    for row in rows:
        yield from ("", "[[interventions]]")
        yield from (f"{key} = {as_toml(value)}" for key, value in row.items())


def _rows(table: Table, settings: dict[str, Any]) -> Iterator[str]:
    """The keys explained once, and then the bare rows."""
    yield from _comment(f"Each is a [{table.name}.NAME] table, up to {table.most_rows} of them:")
    yield from _legend(table)
    for name, row in settings[table.name].items():
        yield from ("", f"[{as_key(*table.name.split('.'), name)}]")
        for key, value in row.items():
            if key in table.settings:
                yield f"{key} = {as_toml(value)}"
            else:
                # The loader would take the removal of a row that is gone for a misspelling.
                live = {k: v for k, v in value.items() if v is not False or k in settings[key]}
                yield from _changes((key,), live)


def _changes(key: Key, changes: dict[str, Any]) -> Iterator[str]:
    """A kind's own changes, as dotted keys."""
    for name, value in changes.items():
        if isinstance(value, dict) and value:
            yield from _changes((*key, name), value)
        else:
            yield f"{as_key(*key, name)} = {as_toml(value)}"
