"""An experiment as it is asked for: in a TOML file, in options, or in both."""

import os
import re
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from wildkin.runtime.errors import WildkinError
from wildkin.scenario.fields import LONG, Document, Maybe, Whole, require, setting
from wildkin.scenario.files import path_from
from wildkin.scenario.fitting import arrays_as_text
from wildkin.scenario.loader import ScenarioSource, read_file, shipped_names
from wildkin.scenario.problems import SettingError, show

MAX_RUNS = 100_000
MAX_SETTINGS = 10_000
MAX_KEYS = 32
_NUMBER = r"\s*([-+]?\d{1,15}(?:\.\d+)?(?:[eE][-+]?\d{1,2})?)\s*"
SPAN = re.compile(rf"{_NUMBER}\.\.{_NUMBER}")


class Experiment(Document):
    vary: dict[str, Any] = setting({}, 'By key, a list of values or a span, "LOW..HIGH".')
    samples: Maybe[Whole] = setting(None, "Points of a Latin hypercube.", (1, MAX_SETTINGS))
    overrides: dict[str, Any] = setting({}, "Changes for every run, by key.")
    replicates: Whole = setting(10, "Runs of each setting.", (1, MAX_RUNS))
    minutes: float = setting(10, "Simulated minutes a run.", (0, LONG))
    seed: Whole = setting(0, "From which the runs' seeds are made.", (0, 2**63 - 1))
    paired: bool = setting(False, "Whether all settings are run on the same seeds.")
    stop_on_extinction: Maybe[str] = setting(None, "all, a guild in the plural, or a kind.")
    measures: list[str] = setting([], "Columns of runs.parquet for the report to show.")

    def _check(self) -> None:
        require(len(self.vary) <= MAX_KEYS, "vary", f"has over {MAX_KEYS} keys, the limit.")
        for key in self.vary:
            require(key not in self.overrides, key, "is both set and varied. Leave one out.")


class _ExperimentFile(Experiment):
    scenario: Any = setting(None, "A shipped name, or a path from this file.")


def is_experiment(source: object) -> bool:
    """An experiment's file names its scenario, which a scenario's file never does."""
    if not isinstance(source, str | os.PathLike) or source in shipped_names():
        return False
    if not os.path.isfile(source) or zipfile.is_zipfile(source):  # noqa: PTH113 - long names
        return False
    return any(key.lower() in ("scenario", "vary") for key in read_file(Path(source)).settings)


def read_experiment(
    source: ScenarioSource, options: Mapping[str, Any]
) -> tuple[ScenarioSource, Experiment, dict[str, Path]]:
    """The scenario, the experiment on it, and the file of each key that a file sets or varies.

    Options that aren't None go over a file's own.
    """
    settings: dict[str, Any] = {}
    files: dict[str, Path] = {}
    if isinstance(source, str | os.PathLike) and is_experiment(source):
        source, settings = _read(path := Path(source))
        files = dict.fromkeys([*settings.get("vary", ()), *settings.get("overrides", ())], path)
    for name, value in options.items():
        if name in ("vary", "overrides") and isinstance(value, Mapping):
            given = {key: _as_kept(it, key, name == "vary") for key, it in value.items()}
            settings[name] = settings.get(name, {}) | given
            files = {key: file for key, file in files.items() if key not in given}
        elif value is not None:
            settings[name] = value
    return source, Experiment(**settings), files


def _as_kept(value: Any, key: str, is_varied: bool) -> Any:
    value = list(value) if isinstance(value, range) else value
    if not is_varied:
        return arrays_as_text(value, key)
    is_sequence = isinstance(value, list | tuple) or getattr(value, "ndim", 0) > 0
    return [arrays_as_text(it, key) for it in value] if is_sequence else value


def _read(path: Path) -> tuple[str, dict[str, Any]]:
    settings = read_file(path).settings
    scenario = settings.pop("scenario", None)
    for name in ("vary", "overrides"):
        if isinstance(settings.get(name), dict):
            settings[name] = dict(_dotted(settings[name]))
    try:
        _ExperimentFile(**settings)
        require(
            isinstance(scenario, str) and bool(scenario),
            "scenario",
            'must come first, as a shipped name or a path in quotes: scenario = "wild"'
            + ("." if scenario is None else f", not {show(scenario)}."),
        )
    except SettingError as error:
        raise WildkinError(f"{path}: {error}") from None
    if scenario not in shipped_names():
        scenario = str(path_from(path.parent, scenario, f"{path}: scenario "))
    return scenario, settings


def _dotted(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads a.b = 1 as tables. A key in quotes, "a.b", keeps its value whole."""
    for key, value in table.items():
        if isinstance(value, dict) and "." not in key:
            yield from _dotted(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value
