"""Reads a scenario: its file, the files that it extends, and overrides on top."""

import os
import re
import tomllib
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from wildkin.core.errors import WildkinError, nearest, suggest
from wildkin.scenario import files, interventions
from wildkin.scenario.commands import Configure
from wildkin.scenario.fitting import fitted, given_pictures
from wildkin.scenario.fixed import fixed_changes, rows_lost
from wildkin.scenario.limits import MOST_ROWS
from wildkin.scenario.problems import Key, SettingError, show
from wildkin.scenario.schema import Scenario
from wildkin.scenario.settings import merged, plain, require

SHIPPED = Path(__file__).parent / "shipped"
MOST_BYTES = 1_000_000
MOST_EXTENDS = 16
SAVE = "world.wildkin"  # its name in a folder of results
_AIMS = ("challenge", "aims")

ScenarioSource = str | os.PathLike[str] | Scenario


class Layer(NamedTuple):
    origin: str
    settings: dict[str, Any]
    folder: Path = Path()  # from which its paths lead


def shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.toml"))


def load_scenario(source: ScenarioSource, overrides: Mapping[str, Any] | None = None) -> Scenario:
    """A shipped scenario by name, or a TOML file by path, with dotted keys overridden."""
    if not isinstance(source, str | os.PathLike | Scenario):
        raise WildkinError(f"A scenario is a name, a path or a Scenario, not {source!r}.")
    if not isinstance(overrides, Mapping | None):
        raise WildkinError('overrides must be a dict, such as {"map.width": 256}.')
    if isinstance(source, Scenario):
        layers = [Layer(source.name, source.model_dump())]
    else:
        layers = _read_layers(source)
    bases = len(layers)
    layers += [_override(key, value) for key, value in (overrides or {}).items()]
    _read_files(layers)
    settings: dict[str, Any] = {}
    for number, layer in enumerate(layers):
        # A Scenario passed this when it was read, and may remove rows that are now gone.
        try:
            if number or not isinstance(source, Scenario):
                _check_rows_exist(layer.settings, settings, may_add=number < bases)
            settings = _laid_over(settings, layer)
        except SettingError as error:
            raise WildkinError(f"{layer.origin}: {error}") from None
    try:
        return _validated(settings)
    except SettingError as error:
        message = _blamed(error, layers, bases)
        raise WildkinError(f"{message}{_row_hint(error.key, settings)}") from None


def reconfigured(scenario: Scenario, overrides: Mapping[str, Any]) -> Scenario:
    """The scenario of a running world, under changes that such a world can take."""
    key = next((key for key in overrides if key.partition(".")[0] == "interventions"), None)
    # Refused before loading, so that a command can never cause a file to be read.
    changes = (_override(*change).settings for change in overrides.items())
    key = next((".".join(file) for change in changes for file, _ in files.set_in(change)), key)
    if not key:
        # Some interventions are past, so they can't be checked against the changed settings.
        new = load_scenario(scenario.model_copy(update={"interventions": []}), overrides)
        if not (key := next(fixed_changes(scenario, new), None)):
            return new.model_copy(update={"interventions": scenario.interventions})
    raise WildkinError(
        f"override: {key} is fixed once a world has begun. Start a new world to change it."
    )


def _read_files(layers: list[Layer]) -> None:
    """Put each file's content in place of its path, in the last layer that has its key."""
    settled: set[Key] = set()
    for layer in reversed(layers):
        for key, table in files.set_in(layer.settings):
            value = table.pop(key[-1])
            if key not in settled:
                table[key[-1]] = files.content(key, value, layer.folder, layer.origin)
            settled.add(key)
    if any(given_pictures(layer.settings.get("map")) for layer in layers):
        for layer in layers:
            if layer.folder == SHIPPED:  # its size gives way to that of the user's picture
                for side in ("width", "height"):
                    _at(layer.settings, ("map",)).pop(side, None)


def _laid_over(settings: dict[str, Any], layer: Layer) -> dict[str, Any]:
    result = merged(settings, layer.settings)
    if isinstance(changes := layer.settings.get("interventions"), dict):
        result["interventions"] = interventions.edited(settings.get("interventions"), changes)
    return result


def _validated(settings: dict[str, Any]) -> Scenario:
    """Each intervention is checked against the scenario as the earlier ones will leave it."""
    scenario = later = Scenario(**settings | {"map": fitted(settings.get("map", {}))})
    for due in interventions.timetable(scenario).values():
        for key, command in due.items():
            interventions.check_command(command, key, later)
            if isinstance(command, Configure):
                later = _after(command, f"{key}.overrides", later)
    return scenario


def _after(command: Configure, key: str, scenario: Scenario) -> Scenario:
    try:
        later = reconfigured(scenario, command.overrides)
    except WildkinError as error:
        problem = str(error).removeprefix("override: ")
        raise SettingError(tuple(key.split(".")), f"can't be applied: {problem}") from None
    added = next(rows_lost(later, scenario), None)  # a run's tables keep one set of columns
    require(not added, key, f"adds {added}. Check its spelling, or have it there from the start.")
    return later


def _blamed(error: SettingError, layers: list[Layer], bases: int) -> str:
    """Name the layer that set the key, or the later one that made it wrong."""
    depth, setter = max((_depth(layer.settings, error.key), n) for n, layer in enumerate(layers))
    suspects = range(setter if depth else bases - 1, len(layers))
    if error.key[0] == "interventions":  # a list, into which depths don't reach
        suspects = range(len(layers))
    culprit = next(n for n in suspects if _fault_in(layers[: n + 1]) == error.key)
    origin, base = layers[culprit].origin, layers[setter].origin
    if depth < len(error.key) or origin == base:
        return f"{origin}: {error}"
    return f"{origin}: {error} {'.'.join(error.key)} is inherited from {base}."


def _fault_in(layers: list[Layer]) -> Key | None:
    settings: dict[str, Any] = {}
    for layer in layers:
        settings = _laid_over(settings, layer)
    try:
        _validated(settings)
    except SettingError as error:
        return error.key
    return None


class Override(dict[str, Any]):
    """A whole table given as an override's value. Unlike a dotted key, it may add a row."""


def _as_given_whole(value: Any, key: Key) -> Any:
    if isinstance(value, Mapping):
        return Override({name: _as_given_whole(it, (*key, name)) for name, it in value.items()})
    return value if key in files.READERS else plain(value)  # a picture's type of number matters


def _override(key: str, value: Any) -> Layer:
    parts = tuple(str(key).split("."))
    value = _as_given_whole(value, parts)
    for part in reversed(parts):
        value = {part: value}
    return Layer("override", value)


def _read_layers(source: str | os.PathLike[str]) -> list[Layer]:
    """The file and those that it extends, the most basic first."""
    path = _locate(source, Path(), "")
    chain = [path.resolve()]
    layers = [read_file(path)]
    layers[0].settings.setdefault("name", path.stem)
    layers[0].settings.setdefault("about", "")
    while (base := layers[0].settings.pop("extends", None)) is not None:
        where = f"{layers[0].origin}: extends"
        if not isinstance(base, str):
            raise WildkinError(f"{where} must be a name or a path in quotes, not {show(base)}.")
        path = _locate(base, path.parent, f"{where} ")
        if path.resolve() in chain:
            raise WildkinError(f"{where} {show(base)}, which leads back to it. Break the circle.")
        if len(chain) > MOST_EXTENDS:
            raise WildkinError(f"{where} goes over {MOST_EXTENDS} files deep. Merge some of them.")
        chain.append(path.resolve())
        layers.insert(0, read_file(path))
    return layers


def _locate(source: str | os.PathLike[str], folder: Path, context: str) -> Path:
    if source in shipped_names():
        return SHIPPED / f"{source}.toml"
    path = folder / source
    if os.path.isfile(path / SAVE):  # noqa: PTH113 - as below
        raise WildkinError(
            f"{context}{source}: is a folder of results. Did you mean its save, {path / SAVE}?"
        )
    if not os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on an overlong name
        hint = "Check the path." if path.suffix else suggest(str(source), shipped_names())
        raise WildkinError(f"{context}{source}: no such file or shipped scenario. {hint}")
    return path


def read_file(path: Path) -> Layer:
    origin = path.stem if path.parent == SHIPPED else str(path)
    if zipfile.is_zipfile(path):
        raise WildkinError(
            f"{origin}: is a save, not a scenario. Open it with wildkin.load({origin!r})."
        )
    try:
        if path.stat().st_size > MOST_BYTES:
            raise WildkinError(f"{origin}: is over {MOST_BYTES:,} bytes, too large for a scenario.")
        text = path.read_text(encoding="utf-8-sig")
        return Layer(origin, tomllib.loads(text), path.parent)
    except OSError as error:
        raise WildkinError(f"{origin}: can't be read ({error.strerror}).") from error
    except UnicodeDecodeError:
        raise WildkinError(f"{origin}: is not UTF-8 text. Save it again as UTF-8.") from None
    except RecursionError:
        raise WildkinError(f"{origin}: is nested too deeply to be a scenario.") from None
    except ValueError as error:
        raise WildkinError(f"{origin}: is not valid TOML: {error}.{_quote(error, text)}") from None


def _quote(error: ValueError, text: str) -> str:
    """The line at fault, with the mend for the commonest slips."""
    number = re.search(r"line (\d+)", str(error))
    line = text.split("\n")[int(number[1]) - 1] if number else text.rstrip().split("\n")[-1]
    if re.search(r"=\s*-?\d+,\d", line):
        mend = "Write decimals with a point, and no commas in a number."
    elif re.search(r"[^\S \t]", line):
        mend = "Type its spaces again: one is a special space, as pasted from a web page."
    elif line.startswith("```"):
        mend = "Remove the ``` lines."
    elif re.search(r"(?![\0-\x7f])\w", line.partition("=")[0]):
        mend = 'Put a name with accents in quotes, as in genes."größe".'
    elif re.search(r"=\s*[^\W\d]", line):
        mend = 'Put text in "straight quotes", and write true and false in lower case.'
    else:
        mend = "Mend this line."
    return f" {mend}\n    {line.strip()[:100]}"


def _row_tables(layer: dict[str, Any], base: dict[str, Any]) -> Iterator[tuple[Key, Any, set[str]]]:
    """Each table of named rows in a layer: its key, its rows, and the names known before it."""
    yield _AIMS, _at(layer, _AIMS), set(_at(base, _AIMS))
    for table in MOST_ROWS:
        known = set(_at(base, (table,)))
        yield (table,), _at(layer, (table,)), known
        for kind in _at(layer, ("kinds",)):
            key = ("kinds", kind, table)
            yield key, _at(layer, key), known | {*_at(base, key), *_at(layer, (table,))}


def _check_rows_exist(layer: dict[str, Any], base: dict[str, Any], may_add: bool) -> None:
    """Refuse to change or remove a row that isn't there: its name is probably misspelt."""
    for key, rows, known in _row_tables(layer, base):
        for name, row in rows.items():
            adds = may_add or isinstance(row, Override) or isinstance(rows, Override)
            if name not in known and (row is False or not adds):
                raise SettingError((*key, name), f"does not exist. {suggest(name, sorted(known))}")


def _row_hint(key: Key, settings: dict[str, Any]) -> str:
    """A row that lacks a required setting may be a slip for one that exists."""
    if len(key) < 3 or _depth(settings, key) == len(key) or key[-3] not in MOST_ROWS:
        return ""
    table, name = key[-3:-1]
    match = nearest(name, set(_at(settings, (table,))) - {name})
    return f" Or did you mean {table}.{match}?" if match else ""


def _at(settings: Any, key: Key) -> dict[str, Any]:
    """The table at a key; empty if there is none."""
    for part in key:
        settings = settings.get(part) if isinstance(settings, dict) else None
    return settings if isinstance(settings, dict) else {}


def _depth(settings: dict[str, Any], key: Key) -> int:
    """How many parts of the key the settings hold."""
    return sum(part in _at(settings, key[:depth]) for depth, part in enumerate(key))
