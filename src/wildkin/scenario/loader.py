"""Reads a scenario: its file, the files that it extends, and overrides on top."""

import os
import warnings
import zipfile
from bisect import bisect_left
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from wildkin.commands import Configure
from wildkin.runtime.errors import WildkinError, suggest
from wildkin.runtime.files import is_baked
from wildkin.scenario import files
from wildkin.scenario.commands import BaseCommand
from wildkin.scenario.effects import Effects, Reasons, Stage, idle_choices, messages
from wildkin.scenario.feeding import require_food
from wildkin.scenario.fields import require
from wildkin.scenario.fitting import fitted, given_pictures
from wildkin.scenario.fixed import fixed_changes, rows_lost, with_starts_clipped
from wildkin.scenario.layers import (
    SHIPPED,
    Layer,
    check_rows_exist,
    depth_held,
    laid_over,
    override_layers,
    row_hint,
    table_at,
)
from wildkin.scenario.limits import MAX_EXTENDS
from wildkin.scenario.problems import Key, SettingError, show
from wildkin.scenario.schema import Scenario, check_founders
from wildkin.scenario.stocking import check_pack
from wildkin.scenario.timetable import Timetable
from wildkin.scenario.toml_file import composed, read_toml

SAVE = "world.wildkin"  # its name in a folder of results

ScenarioSource = str | os.PathLike[str] | Scenario
Check = Callable[[Scenario], None]  # which raises SettingError


def shipped_names() -> list[str]:
    """Worlds first, then the challenges, then the classics."""
    names = sorted(path.stem for path in SHIPPED.glob("*.toml"))
    return sorted(names, key=lambda name: name.startswith(("challenge-", "classic-")))


class Resolved(NamedTuple):
    """A scenario, with where its settings came from and what its interventions make of them."""

    layers: list[Layer]
    stages: list[Stage]

    @property
    def scenario(self) -> Scenario:
        return self.stages[0].scenario

    def idle(self) -> dict[Key, Reasons]:
        """The settings that the user chose, and that have no effect."""
        effects = Effects(self.stages)
        idle = idle_choices(self.layers, effects)
        if any(layer.is_users and "interventions" in layer.settings for layer in self.layers):
            for place, stage in list(enumerate(self.stages))[1:]:
                changes = effects.of_change(place, self.stages[place - 1].scenario)
                idle |= {(stage.key, "overrides", *key): it for key, it in changes.items()}
        return idle


def load_scenario(scenario: ScenarioSource, overrides: Mapping[str, Any] | None = None) -> Scenario:
    """A shipped scenario by name, or a TOML file by path, with dotted keys overridden."""
    resolved = resolve(scenario, overrides)
    warn_of(resolved.idle())
    return resolved.scenario


def warn_of(idle: Mapping[Key, Reasons]) -> None:
    for message in messages(idle):
        warnings.warn(message, RuntimeWarning, stacklevel=1)


def resolve(
    scenario: ScenarioSource,
    overrides: Mapping[str, Any] | None = None,
    check: Check | None = None,
    *,
    begun: bool = False,
) -> Resolved:
    """`check` is one more to pass, whose faults are traced to a file or override like any other.

    In a world that has `begun`, the founders of the past need not fit the rules.
    """
    if not isinstance(scenario, str | os.PathLike | Scenario):
        raise WildkinError(f"A scenario is a name, a path or a Scenario, not {scenario!r}.")
    if not isinstance(overrides, Mapping | None):
        raise WildkinError('overrides must be a dict, such as {"map.width": 256}.')
    if isinstance(scenario, Scenario):
        layers = [Layer(scenario.name, scenario.model_dump(), is_users=False)]
    else:
        layers = _read_layers(scenario)
    bases = len(layers)
    layers += override_layers(overrides or {})
    _read_files(layers)
    settings: dict[str, Any] = {}
    for number, layer in enumerate(layers):
        # A Scenario passed this when it was read, and may remove rows that are now gone.
        try:
            if number or not isinstance(scenario, Scenario):
                check_rows_exist(layer.settings, settings, may_add=number < bases)
            settings = laid_over(settings, layer)
        except SettingError as error:
            raise WildkinError(f"{layer.origin}: {error}") from None
    try:
        return Resolved(layers, _validated(settings, layers, check, begun))
    except SettingError as error:
        message = _blamed(error, layers, bases, check, begun)
        raise WildkinError(f"{message}{row_hint(error.key, settings)}") from None


def reconfigured(scenario: Scenario, overrides: Mapping[str, Any]) -> Scenario:
    """The scenario of a running world, under changes that such a world can take."""
    key = next((key for key in overrides if str(key).partition(".")[0] == "interventions"), None)
    # Refused before loading, so that a command can never cause a file to be read.
    changes = [layer.settings for layer in override_layers(overrides)]
    key = next((".".join(file) for change in changes for file, _ in files.set_in(change)), key)
    if not key:
        # Some interventions are past, so they can't be checked against the changed settings.
        untimed = scenario.model_copy(update={"interventions": []})
        new = resolve(untimed, overrides, begun=True).scenario
        if not (key := next(fixed_changes(scenario, new), None)):
            return new.model_copy(update={"interventions": scenario.interventions})
    raise WildkinError(
        f"override: {key} is fixed once a world has begun. Start a new world to change it."
    )


def idle_changes(old: Scenario, new: Scenario, overrides: Mapping[str, Any]) -> dict[Key, Reasons]:
    """Return the changes to a running world that have no effect."""
    return Effects([Stage(new, overrides=overrides)]).of_change(0, old)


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
                    table_at(layer.settings, ("map",)).pop(side, None)


def _validated(
    settings: dict[str, Any], layers: list[Layer], check: Check | None, begun: bool
) -> list[Stage]:
    """Each intervention is checked against the scenario as it will be when that first comes."""
    if begun:
        settings = with_starts_clipped(settings, layers[1:])
    scenario = later = Scenario(**settings | {"map": fitted(settings.get("map", {}))})
    if not begun:
        check_founders(scenario)
        check_pack(scenario)
    stages = [Stage(scenario)]
    for it in Timetable(scenario).in_order():
        _check_command(it.command, it.key, later)
        if isinstance(it.command, Configure):
            later = _after(it.command, f"{it.key}.overrides", later)
            stages.append(Stage(later, it.key, it.first, it.command.overrides))
    if not begun:
        require_food([stage.scenario for stage in stages])
    if check:
        check(scenario)
    return stages


def _check_command(command: BaseCommand, key: str, scenario: Scenario) -> None:
    """Refuse a timed command that would fail on every seed."""
    try:
        command.check(scenario)
        fits = command.newcomers <= scenario.limits.population
        require(fits, "count", "is over limits.population. Spawn fewer, or raise that.")
    except SettingError as error:
        raise SettingError((*key.split("."), *error.key), error.problem) from None


def _after(command: Configure, key: str, scenario: Scenario) -> Scenario:
    try:
        later = reconfigured(scenario, command.overrides)
    except WildkinError as error:
        problem = str(error).removeprefix("override: ")
        raise SettingError(tuple(key.split(".")), f"can't be applied: {problem}") from None
    added = next(rows_lost(later, scenario), None)  # a run's tables keep one set of columns
    require(not added, key, f"adds {added}. Check its spelling, or have it there from the start.")
    return later


def _blamed(
    error: SettingError, layers: list[Layer], bases: int, check: Check | None, begun: bool
) -> str:
    """Name the layer that set the key, or the later one that made it wrong."""
    depth, setter = max(
        (depth_held(layer.settings, error.key), n) for n, layer in enumerate(layers)
    )
    suspects = range(setter if depth else bases - 1, len(layers))
    # Depths don't reach into a list, nor to the cause of what only `check` finds.
    if error.key[:1] == ("interventions",) or (check and _fault_in(layers, None, begun) is None):
        suspects = range(len(layers))
    first = bisect_left(
        suspects[:-1], True, key=lambda n: _fault_in(layers[: n + 1], check, begun) == error.key
    )
    culprit = suspects[first]
    origin, base = layers[culprit].origin, layers[setter].origin
    is_table = depth < max(2, len(error.key))  # which is not inherited as a whole
    if is_table or origin == base or culprit < setter:
        return f"{origin}: {error}"
    return f"{origin}: {error} {'.'.join(error.key)} is inherited from {base}."


def _fault_in(layers: list[Layer], check: Check | None, begun: bool) -> Key | None:
    settings: dict[str, Any] = {}
    for layer in layers:
        settings = laid_over(settings, layer)
    try:
        _validated(settings, layers, check, begun)
    except SettingError as error:
        return error.key
    return None


def _read_layers(source: str | os.PathLike[str]) -> list[Layer]:
    """The file and those that it extends, the most basic first."""
    path = _locate(source, Path(), "")
    chain = [path.resolve()]
    layers = [read_file(path)]
    layers[0].settings.setdefault("name", composed(path.stem))
    layers[0].settings.setdefault("about", "")
    while (base := layers[0].settings.pop("extends", None)) is not None:
        where = f"{layers[0].origin}: extends"
        if not isinstance(base, str):
            raise WildkinError(f"{where} must be one name or path in quotes, not {show(base)}.")
        path = _locate(base, path.parent, f"{where} ")
        if path.resolve() in chain:
            raise WildkinError(f"{where} {show(base)}, which leads back to it. Break the circle.")
        if len(chain) > MAX_EXTENDS:
            raise WildkinError(f"{where} goes over {MAX_EXTENDS} files deep. Merge some of them.")
        chain.append(path.resolve())
        layers.insert(0, read_file(path))
    return layers


def _locate(source: str | os.PathLike[str], folder: Path, context: str) -> Path:
    if source in shipped_names():
        return SHIPPED / f"{source}.toml"
    path = files.path_from(folder, source, context)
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
    if zipfile.is_zipfile(path) or is_baked(path):
        raise WildkinError(
            f"{origin}: is a save, not a scenario. Open it with wildkin.load({origin!r})."
        )
    return Layer(origin, read_toml(path, origin), path.parent, path.parent != SHIPPED, path)
