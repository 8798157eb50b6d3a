"""Fitting an older save to this release's tables and settings. See docs/reference/formats.md."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from wildkin.runtime.tables import Array, from_columns
from wildkin.scenario.formats import refuse_newer, since
from wildkin.storage import format_1
from wildkin.storage.archive import COMMANDS, COMMANDS_AHEAD, MANIFEST, STORY, Contents


@dataclass(frozen=True)
class Change:
    """What the saves from before a format need. An addition needs no format, and so no Change.

    `moved` gives the new name of each table or field that has one, and is applied first. Then
    `step` rewrites the save. `settings` has the old default of each key whose default has changed,
    such as "actions.*.reach" or "commands.spawn.count".
    """

    step: Callable[[Contents], None] | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    moved: Mapping[str, str] = field(default_factory=dict)


FORMAT = 2
_FIGURE_1 = {"legs": 0.5, "girth": 0.5, "ears": 0.5, "stripes": 0, "spots": 0}
# By the format that made them.
CHANGES: dict[int, Change] = {
    2: Change(
        format_1.upgrade,
        settings={f"figure.{name}": value for name, value in _FIGURE_1.items()},
        moved=format_1.MOVED,
    )
}


def upgrade(contents: Contents) -> None:
    """Run the steps that a save has missed, and fill in its settings."""
    manifest = contents.document(MANIFEST)
    refuse_newer(manifest, FORMAT)
    if manifest.get("format") not in range(1, FORMAT + 1):
        raise ValueError("it has no format")
    for name, shape in manifest.get("tables", {}).items():
        if list(contents.header(name).shape[1:]) != shape:
            raise ValueError(f"{name} is not of the shape that it was saved in")
    for change in since(manifest["format"], CHANGES):
        _move(contents, change.moved)
        if change.step:
            change.step(contents)
        for key, value in change.settings.items():
            _settle(contents, key.split("."), value)


def scenarios(contents: Contents) -> Iterator[dict[str, Any]]:
    """Yield a save's scenarios, for a step: the world's own, and the one its game began with."""
    yield contents.document(MANIFEST)["scenario"]
    if contents.has_document(STORY):
        yield contents.document(STORY)["origin"]


def commands(contents: Contents) -> Iterator[dict[str, Any]]:
    """Yield a save's commands, for a step: logged, ahead of a rewound game, or interventions."""
    for name in filter(contents.has_document, (COMMANDS, COMMANDS_AHEAD)):
        yield from (command for _, command in contents.document(name))
    for scenario in scenarios(contents):
        yield from scenario["interventions"]


def _move(contents: Contents, moved: Mapping[str, str]) -> None:
    tables: dict[str, dict[str, Array]] = {}
    for old in dict.fromkeys(name.partition(".")[0] for name in moved):
        rows = contents.take(old)
        for name in rows.dtype.names or ():
            new = moved.get(f"{old}.{name}", f"{moved.get(old, old)}.{name}")
            table, _, column = new.partition(".")
            tables.setdefault(table, {})[column] = rows[name]
    for table, columns in tables.items():
        contents.put(table, from_columns(columns))


def _settle(contents: Contents, key: list[str], value: Any) -> None:
    table, *rest = key
    if table == "commands":
        for command in commands(contents):
            if command["command"] == rest[0]:
                _fill(command, rest[1:], value)
        return
    for scenario in scenarios(contents):
        _fill(scenario, key, value)
        # A row that only one kind has is saved as it was typed, so it too relies on defaults.
        for kind in scenario["kinds"].values() if rest[:1] == ["*"] else ():
            for name, row in kind.get(table, {}).items():
                if name not in scenario[table]:
                    _fill(row, rest[1:], value)


def _fill(table: Any, key: Sequence[str], value: Any) -> None:
    if not isinstance(table, dict):  # it is unset, or removed
        return
    name, *rest = key
    if not rest:
        table.setdefault(name, value)
        return
    for inner in table.values() if name == "*" else [table.setdefault(name, {})]:
        _fill(inner, rest, value)


def conformed(name: str, saved: Array, blank: Array) -> Array:
    """Return a saved table in the layout of `blank`, which is one row of defaults.

    Fields go by their names, and whatever the saved rows lack keeps its default.
    """
    if (saved.dtype, saved.shape[1:]) == (blank.dtype, blank.shape[1:]):
        return np.ascontiguousarray(saved).view(blank.dtype)
    table = blank.repeat(len(saved), axis=0)
    _copy(name, saved, table)
    return table


def _copy(name: str, saved: Array, into: Array) -> None:
    _require_room(name, saved, into)
    for part in saved.dtype.names or ():
        if part != "spare":  # padding, which shrinks as fields are added
            _copy(f"{name}.{part}", saved[part], into[part])
    if not saved.dtype.names:
        into[tuple(map(slice, saved.shape))] = saved


def _require_room(name: str, saved: Array, into: Array) -> None:
    """A table may gain fields and columns, and a number may widen. Nothing may be lost."""
    if lost := sorted(set(saved.dtype.names or ()) - set(into.dtype.names or ())):
        raise ValueError(f"{name} has the unknown field {lost[0]}")
    fits = saved.ndim == into.ndim and all(map(int.__le__, saved.shape, into.shape))
    if saved.dtype.names:
        widens = True  # each field answers for itself
    else:
        widens = saved.dtype.kind == into.dtype.kind and np.can_cast(saved.dtype, into.dtype)
    if not (fits and widens):
        raise ValueError(f"{name} has the wrong shape or type")
