"""Bringing an older save up to the present format. See docs/reference/formats.md."""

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
    """What the saves from before a format need, if they need anything.

    `step` rewrites one, first. `settings` has their value for a key that they lack, where that is
    not its default: "actions.*.reach" or "commands.spawn.count". `fields` has the same for a field
    or a table, where that is not 0: "state/creatures.target". `moved` gives the new name of each
    table or field that has one, and is applied before all else.
    """

    step: Callable[[Contents], None] | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    fields: Mapping[str, Any] = field(default_factory=dict)
    moved: Mapping[str, str] = field(default_factory=dict)


FORMAT = 2
# By the format that made them.
CHANGES: dict[int, Change] = {2: Change(format_1.upgrade, moved=format_1.MOVED)}

Defaults = Mapping[str, Any] | None  # for what a save lacks; None if it should lack nothing


def upgrade(contents: Contents) -> Defaults:
    """Run the steps that a save has missed, and fill in its settings."""
    manifest = contents.document(MANIFEST)
    refuse_newer(manifest, FORMAT)
    if manifest.get("format") not in range(1, FORMAT + 1):
        raise ValueError("it has no format")
    defaults: dict[str, Any] = {}
    for change in since(manifest["format"], CHANGES):
        _move(contents, change.moved)
        if change.step:
            change.step(contents)
        for key, value in change.settings.items():
            _settle(contents, key.split("."), value)
        defaults = {**change.fields, **defaults}
    return None if manifest["format"] == FORMAT else defaults


def scenarios(contents: Contents) -> Iterator[dict[str, Any]]:
    """For steps: the world's own, and the one that its game began with."""
    yield contents.document(MANIFEST)["scenario"]
    if contents.has_document(STORY):
        yield contents.document(STORY)["origin"]


def commands(contents: Contents) -> Iterator[dict[str, Any]]:
    """For steps: those in the log, those ahead of a rewound game, and the interventions."""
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


def conformed(
    name: str, saved: Array | None, like: Array, length: int, defaults: Defaults
) -> Array:
    """A saved table, or a missing one, in the layout of `like`. Fields go by their names."""
    shape = (length, *like.shape[1:])
    if saved is not None and saved.shape[:1] != (length,):
        raise ValueError(f"{name} has the wrong length")
    if saved is not None and (saved.dtype, saved.shape) == (like.dtype, shape):
        return np.ascontiguousarray(saved).view(like.dtype)
    table = np.zeros(shape, like.dtype)
    _copy(name, saved, table, defaults)
    return table


def _copy(name: str, saved: Array | None, into: Array, defaults: Defaults) -> None:
    if saved is not None:
        _require_room(name, saved, into)
    if into.dtype.names:
        parts = {} if saved is None else {part: saved[part] for part in saved.dtype.names or ()}
        for part in into.dtype.names:
            _copy(f"{name}.{part}", parts.get(part), into[part], defaults)
        return
    if saved is None or saved.shape != into.shape:
        if defaults is None:
            raise ValueError(f"{name} is missing, or a part of it is")
        if name in defaults:
            into[...] = defaults[name]
    if saved is not None:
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
