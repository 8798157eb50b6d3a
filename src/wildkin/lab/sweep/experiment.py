"""An experiment as it is asked for, in a TOML file or in options, and the settings it tries."""

import math
import os
import re
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import pairwise, product
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator

from wildkin.runtime.errors import WildkinError
from wildkin.scenario.fields import LONG, Document, Maybe, Whole, require, setting
from wildkin.scenario.files import path_from
from wildkin.scenario.fitting import arrays_as_text
from wildkin.scenario.loader import ScenarioSource, read_file, resolve, shipped_names
from wildkin.scenario.problems import DECIMAL_POINT, SettingError, show
from wildkin.scenario.reference import as_toml
from wildkin.scenario.schema import Scenario

MAX_RUNS = 100_000
MAX_SETTINGS = 10_000
MAX_KEYS = 32
_NUMBER = r"\s*([-+]?\d{1,15}(?:\.\d+)?(?:[eE][-+]?\d{1,2})?)\s*"
SPAN = re.compile(rf"{_NUMBER}\.\.{_NUMBER}")
_DIGITS = 6  # of a span's width, to which samples are rounded
_MAX_GUESSES = 8  # at a decimal comma, as each loads the scenario
MAX_MEASURES = 256
MAX_LETTERS = 200  # of a measure's name
_NAMED = re.compile(r"\s*(\w+)\s*=\s*(.*)", re.DOTALL)


def _by_name(given: Any) -> dict[str, Any]:
    """A list's entries are named by their text, by NAME= before it, or as their functions are."""
    if isinstance(given, str) or callable(given):
        given = [given]
    if not isinstance(given, list | dict):
        raise ValueError(f"must be a list or a table, not {given!r:.60}.")
    if len(given) > MAX_MEASURES:
        raise ValueError(f"has over {MAX_MEASURES} entries, the limit.")
    table: dict[str, Any] = {}
    for name, it in given.items() if isinstance(given, dict) else map(_entry, given):
        is_text = isinstance(name, str) and name.isprintable() and len(name) <= MAX_LETTERS
        if not (is_text and name[:1].isidentifier()):
            raise ValueError(
                f"can't have the name {name!r:.60}. Give a table of names, each of which begins "
                f"with a letter and has up to {MAX_LETTERS} characters."
            )
        if table.setdefault(name, it) is not it and table[name] != it:
            raise ValueError(f"has the name {name} twice. Rename one.")
    return table


def _entry(given: Any) -> tuple[Any, Any]:
    if not isinstance(given, str):
        return getattr(given, "__name__", given), given
    return (named[1], named[2]) if (named := _NAMED.fullmatch(given)) else (given, given)


ByName = Annotated[dict[str, Any], BeforeValidator(_by_name)]


class Experiment(Document):
    vary: dict[str, Any] = setting({}, 'By key, a list of values or a span, "LOW..HIGH".')
    samples: Maybe[Whole] = setting(None, "Points of a Latin hypercube.", (1, MAX_SETTINGS))
    overrides: dict[str, Any] = setting({}, "Changes for every run, by key.")
    replicates: Whole = setting(10, "Runs of each setting.", (1, MAX_RUNS))
    minutes: float = setting(10, "Simulated minutes a run.", (0, LONG))
    seed: Whole = setting(0, "From which the runs' seeds are made.", (0, 2**63 - 1))
    paired: bool = setting(False, "Whether all settings are run on the same seeds.")
    stop_on_extinction: Maybe[str] = setting(None, "all, a guild in the plural, or a kind.")
    measures: ByName = setting([], "What to measure as a run ends, and to report on.")
    log: ByName = setting([], "What to add to each run's history.")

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
        for key in ("code", "setup"):
            mend = "Give the Python file with --code FILE.py."
            require(key not in settings, key, f"can't be here, as this file runs no code. {mend}")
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


class Span(NamedTuple):
    low: float
    high: float
    whole: bool

    def at(self, share: float) -> float:
        width = self.high - self.low
        if self.whole:
            return int(self.low) + int(share * (width + 1))
        rounded = round(self.low + share * width, _DIGITS - math.ceil(math.log10(width)))
        return min(max(rounded, self.low), self.high)


def settings_of(experiment: Experiment, base: Scenario) -> list[dict[str, Any]]:
    axes = {key: _axis(key, given, base) for key, given in experiment.vary.items()}
    spans = [key for key, axis in axes.items() if isinstance(axis, Span)]
    if spans and not experiment.samples:
        raise WildkinError(f"{spans[0]} is given a span. Say how many samples, or list its values.")
    if experiment.samples:
        if not spans:
            raise WildkinError('samples needs a key with a span to sample, such as "0.1..0.5".')
        return _hypercube(axes, experiment.samples, experiment.seed)
    if (size := math.prod(map(len, axes.values()))) > MAX_SETTINGS:
        raise WildkinError(
            f"The grid has {size:,} settings, and the limit is {MAX_SETTINGS:,}. "
            "Use fewer values, or take samples."
        )
    return [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]


def _axis(key: str, given: Any, base: Scenario) -> Span | list[Any]:
    if isinstance(given, str) and (ends := SPAN.fullmatch(given)):
        low, high = map(float, ends.groups())
        if low >= high:
            raise WildkinError(f"{key}: the span {given} must go from a lower number to a higher.")
        return Span(low, high, low.is_integer() and high.is_integer() and _is_whole(key, low, base))
    if isinstance(given, str) and SPAN.fullmatch(given.replace(",", ".")):
        raise WildkinError(f"{key}: the span {given} has a decimal comma. {DECIMAL_POINT}")
    if not isinstance(given, list) or not given:
        raise WildkinError(
            f'{key} needs a list of values, or a span such as "0.1..0.5", not {show(given)}.'
        )
    seen = set()
    for value in given:
        try:
            text = as_toml(value)
        except (TypeError, ValueError):
            raise WildkinError(f"{key} can't be {value!r}, which TOML can't hold.") from None
        if text in seen:
            mend = decimal_comma(key, given, base) or "For more runs, raise replicates."
            raise WildkinError(f"{key} has {show(value)} twice. {mend}")
        seen.add(text)
    return given


def decimal_comma(key: str, given: Any, base: Scenario) -> str:
    """0,5 is read as two values. The mend, if the key would take them as one number."""
    for whole, part in pairwise(given[:_MAX_GUESSES] if isinstance(given, list) else []):
        if type(whole) is type(part) is int and part > 0:
            with suppress(WildkinError):
                resolve(base, {key: float(f"{whole}.{part}")})
                return f"If {whole},{part} has a decimal comma, write {whole}.{part}."
    return ""


def _is_whole(key: str, low: float, base: Scenario) -> bool:
    """0..1 may be either. Only the loader knows the type of every key, so ask it."""
    try:
        resolve(base, {key: low + 0.5})
    except WildkinError as error:
        return "must be a whole number" in str(error)
    return False


def _hypercube(axes: dict[str, Span | list[Any]], samples: int, seed: int) -> list[dict[str, Any]]:
    """A list's values get equal shares of the samples."""
    from scipy.stats import qmc  # slow to import

    def value(axis: Span | list[Any], share: float) -> Any:
        return axis.at(share) if isinstance(axis, Span) else axis[int(share * len(axis))]

    points = qmc.LatinHypercube(len(axes), seed=seed).random(samples).tolist()
    column = {key: place for place, key in enumerate(sorted(axes))}
    return [{key: value(axes[key], point[column[key]]) for key in axes} for point in points]
