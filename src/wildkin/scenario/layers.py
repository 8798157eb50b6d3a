"""The layers of which a scenario is made, one for each file or override, and how they merge."""

from collections import ChainMap
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from wildkin.runtime.errors import WildkinError, nearest, suggest
from wildkin.scenario import files, interventions, parameters
from wildkin.scenario.fields import MAX_NESTING, TOO_DEEP, merged, plain
from wildkin.scenario.limits import MAX_OVERRIDES
from wildkin.scenario.problems import Key, SettingError
from wildkin.scenario.schema import MAX_ROWS
from wildkin.scenario.toml_file import composed

SHIPPED = Path(__file__).parent / "shipped"
_AIMS = ("challenge", "aims")


class Layer(NamedTuple):
    origin: str
    settings: dict[str, Any]
    folder: Path = Path()  # from which its paths lead
    is_users: bool = True  # and not shipped, or a Scenario that was loaded before
    file: Path | None = None


class _WholeTable(dict[str, Any]):
    """A table given as an override's value. Unlike a dotted key, it may add a row."""


def override_layers(overrides: Mapping[str, Any]) -> list[Layer]:
    if len(overrides) > MAX_OVERRIDES:
        raise WildkinError(
            f"override: there are over {MAX_OVERRIDES:,}, which is the limit. Give whole tables."
        )
    try:
        return [Layer("override", _nested(key, value)) for key, value in overrides.items()]
    except SettingError as error:
        raise WildkinError(f"override: {error}") from None


def _nested(dotted: str, value: Any) -> Any:
    key = tuple(composed(str(dotted)).split("."))
    value = _as_given(value, key)
    for part in reversed(key):
        value = {part: value}
    return value


def _as_given(value: Any, key: Key) -> Any:
    if len(key) > MAX_NESTING:
        raise SettingError((), TOO_DEEP)
    if key in files.READERS:  # a picture's type of number matters
        return value
    if isinstance(value, Mapping):
        named = {composed(str(name)): inner for name, inner in value.items()}
        return _WholeTable({name: _as_given(it, (*key, name)) for name, it in named.items()})
    if isinstance(value, list | tuple):
        return [_as_given(inner, (*key, "")) for inner in value]
    return composed(value) if isinstance(value, str) else plain(value)


def laid_over(settings: dict[str, Any], layer: Layer) -> dict[str, Any]:
    result = merged(settings, layer.settings)
    if isinstance(changes := layer.settings.get("interventions"), dict):
        result["interventions"] = interventions.edited(settings.get("interventions"), changes)
    return result


def check_rows_exist(layer: dict[str, Any], base: dict[str, Any], may_add: bool) -> None:
    """Refuse to change or remove a row that isn't there: its name is probably misspelt."""
    own, declared = (table_at(it, ("parameters",)) for it in (layer, base))
    parameters.check_changes(own, declared, may_add or isinstance(own, _WholeTable))
    for key, rows, known in _row_tables(layer, base):
        for name in (name for name in rows if name not in known):
            adds = may_add or isinstance(rows[name], _WholeTable) or isinstance(rows, _WholeTable)
            if rows[name] is False or not adds:
                hint = _part_hint((*key, name), base) or suggest(name, sorted(known))
                raise SettingError((*key, name), f"does not exist. {hint}")
            if name.lower() in known:
                raise SettingError(
                    (*key, name),
                    f"differs from {name.lower()} only in its capitals. Write it in lower case to "
                    "change that row, or choose another name to add one.",
                )


def _row_tables(
    layer: dict[str, Any], base: dict[str, Any]
) -> Iterator[tuple[Key, dict[str, Any], Mapping[str, Any]]]:
    """Each table of named rows in a layer: its key, its rows, and the rows known before it."""
    yield _AIMS, table_at(layer, _AIMS), table_at(base, _AIMS)
    for table in MAX_ROWS:
        shared, known = table_at(layer, (table,)), table_at(base, (table,))
        yield (table,), shared, known
        for kind in table_at(layer, ("kinds",)):
            if rows := table_at(layer, key := ("kinds", kind, table)):
                yield key, rows, ChainMap(known, shared, table_at(base, key))


def row_hint(key: Key, settings: dict[str, Any]) -> str:
    """A row that lacks a required setting may be a slip for one that exists."""
    if len(key) < 3 or depth_held(settings, key) == len(key) or key[-3] not in MAX_ROWS:
        return ""
    if hint := _part_hint(key[:-1], settings):
        return f" {hint}"
    table, name = key[-3:-1]
    match = nearest(name, set(table_at(settings, (table,))) - {name})
    return f" Or did you mean {table}.{match}?" if match else ""


def _part_hint(row: Key, settings: dict[str, Any]) -> str:
    """A part's gene is implied, and so has no row in genes."""
    *owner, table, name = row
    kinds = (("kinds", kind) for kind in table_at(settings, ("kinds",)))
    for holder in (owner, (), *kinds) if table == "genes" else ():
        if name in table_at(settings, (*holder, "parts")):
            part = ".".join((*(owner or holder), "parts", name))
            return f"It is the gene of a part: set {part}.start, or give the gene a whole table."
    return ""


def table_at(settings: Any, key: Key) -> dict[str, Any]:
    """The table at a key, which is empty if there is none."""
    for part in key:
        settings = settings.get(part) if isinstance(settings, dict) else None
    return settings if isinstance(settings, dict) else {}


def held_at(settings: Any, key: Key, otherwise: Any) -> Any:
    return table_at(settings, key[:-1]).get(key[-1], otherwise)


def leaves(settings: Mapping[str, Any], key: Key = ()) -> Iterator[tuple[Key, Any]]:
    """Each value that is not a table of settings, with its key."""
    for name, value in settings.items():
        if isinstance(value, dict) and (*key, name) not in files.READERS:
            yield from leaves(value, (*key, name))
        else:
            yield (*key, name), value


def leaves_of(overrides: Mapping[str, Any]) -> dict[Key, Any]:
    return {key: it for layer in override_layers(overrides) for key, it in leaves(layer.settings)}


def depth_held(settings: dict[str, Any], key: Key) -> int:
    """How many parts of the key the settings hold."""
    return sum(part in table_at(settings, key[:depth]) for depth, part in enumerate(key))
