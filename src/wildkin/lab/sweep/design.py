"""An experiment worked out in full: its settings, every one validated, and each run's seed."""

import hashlib
import json
import math
import os
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import combinations, product
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from wildkin.lab.code.functions import CodeFile, OfWorld
from wildkin.lab.sweep.columns import COUNTS, EVERYONE, LABELS, outcomes
from wildkin.lab.sweep.experiment import MAX_RUNS, Experiment, decimal_comma, settings_of
from wildkin.lab.sweep.measures import Measures
from wildkin.lab.words import duration, flags, quoted
from wildkin.runtime.errors import WildkinError, suggest
from wildkin.runtime.words import counted
from wildkin.scenario.effects import Effects, Reasons, messages
from wildkin.scenario.layers import leaves_of
from wildkin.scenario.loader import Resolved, ScenarioSource, resolve, warn_of
from wildkin.scenario.problems import Key, show
from wildkin.scenario.reference import as_toml
from wildkin.scenario.schema import Scenario
from wildkin.scenario.timetable import Timetable

RESOLVED = "resolved.toml"  # the scenario with its overrides, in the folder of results
NO_COMMAND = "# No command repeats this run, as its setup is a function in Python."
MAX_HISTORY = 100_000  # rows a run
_TITLES = ("name", "about")  # varied on purpose, to see what chance alone does
_SEED_BYTES = 6  # under 15 digits, all that a spreadsheet keeps


class Run(NamedTuple):
    setting: int
    replicate: int


class Probe(NamedTuple):
    """The last setting, but for one key, which has the first value that differs."""

    value: Any
    scenario: dict[str, Any]


class Design:
    def __init__(
        self,
        source: ScenarioSource,
        experiment: Experiment,
        files: Mapping[str, Path],
        setup: OfWorld | None = None,
        code: CodeFile | None = None,
    ) -> None:
        """`files` has the file of each key that came from one."""
        self.experiment, self._source, self._files = experiment, source, files
        with self._naming_the_file():
            base = resolve(source, experiment.overrides)
            self.base = base.scenario
            self.settings = settings_of(experiment, self.base)
        if len(self) > MAX_RUNS:
            raise WildkinError(
                f"This makes {len(self):,} runs, and the limit is {MAX_RUNS:,}. "
                "Use fewer values or replicates."
            )
        # Each setting's, as plain data. No file is read after this, so all may then be edited.
        self.scenarios: list[dict[str, Any]] = []
        self.outcomes: dict[str, type[pl.DataType]] = {}
        kinds: dict[str, None] = {}
        parts: dict[bytes, Any] = {}
        in_time: dict[str, bool] = {}  # by intervention, whether any run goes past it
        timings, fingerprint = set(), hashlib.sha256()
        idle_keys = _IdleKeys(self.settings, base)
        for setting, resolved in enumerate(map(self._load, self.settings)):
            scenario = resolved.scenario
            idle_keys.see(resolved)
            self.scenarios.append(_interned(scenario.model_dump(), parts))
            self._check_history(scenario, self.ticks(setting))
            fingerprint.update(_hashed(scenario.model_dump_json()))
            self.outcomes |= outcomes(scenario)
            kinds |= dict.fromkeys(scenario.kinds)
            timings.add(frozenset(row.minute for row in scenario.interventions))
            for it in Timetable(scenario).in_order():
                in_time[it.key] = in_time.get(it.key) or it.first < self.ticks(setting)
        self.probes = {} if self.is_paired_grid else dict(self._probes(parts))
        if resolve(source, experiment.overrides).scenario != self.base:
            raise WildkinError(f"{source}: changed while it was being read. Repeat the sweep.")
        self.fingerprint = fingerprint.hexdigest()
        shared = frozenset.intersection(*timings)  # minutes at which every setting intervenes
        self.turning_points = sorted(it for it in shared if 0 < it < experiment.minutes)
        self._check_names(list(kinds))
        with self._naming_the_file():
            idle_keys.report()
        self.measures = Measures(experiment, setup, code, self.outcomes, self.scenarios)
        self._code, self._has_own_setup = code and code.path, setup is not None
        # Both now, so that they are of the same values.
        self.packed = self.measures.functions.packed()
        self.code_fingerprints = self.measures.functions.fingerprints()
        if late := [key for key, reached in in_time.items() if not reached]:
            warnings.warn(
                f"The runs end at minute {experiment.minutes:g}, too soon to show the effect of "
                f"{', '.join(late)}. Raise minutes.",
                RuntimeWarning,
                stacklevel=3,
            )

    def __len__(self) -> int:
        return len(self.settings) * self.experiment.replicates

    def __str__(self) -> str:
        experiment, runs = self.experiment, counted(len(self), "run")
        return (
            f"{runs} of {duration(60 * experiment.minutes)} in {self.base.name} "
            f"(settings {len(self.settings):,}, replicates {experiment.replicates:,})"
        )

    @property
    def is_resolved(self) -> bool:
        """Whether the scenario has no name or file but its copy in the folder of results."""
        return isinstance(self._source, Scenario)

    @property
    def is_paired_grid(self) -> bool:
        return self.experiment.paired and not self.experiment.samples

    @property
    def compared(self) -> list[str]:
        """The varied keys that should change an outcome."""
        return [
            key for key in self.experiment.vary if self.experiment.minutes and key not in _TITLES
        ]

    def runs(self) -> Iterator[Run]:
        """Replicate by replicate, so that a sweep that is cut short has tried every setting."""
        pairs = product(range(self.experiment.replicates), range(len(self.settings)))
        return (Run(setting, replicate) for replicate, setting in pairs)

    def seed(self, run: Run) -> int:
        """A run's seed depends on its setting's values, but not on their order or on the rest."""
        experiment, values = self.experiment, self.settings[run.setting]
        parts: list[Any] = [experiment.seed, run.replicate]
        if not experiment.paired:
            parts += sorted(assignments(values))
            parts += [run.setting] if experiment.samples else []  # two samples may be alike
        return int.from_bytes(_hashed(json.dumps(parts))[:_SEED_BYTES])

    def controls(self, key: str | None) -> list[int]:
        """For each setting of a grid, the one that differs only in having the key's first value.

        With no key, the first setting.
        """
        if key is None:
            return [0] * len(self.settings)
        vary = self.experiment.vary
        if self.experiment.samples:
            raise WildkinError("against needs a grid, as no two samples differ in one key alone.")
        if key not in vary:
            raise WildkinError(f"{show(key)} was not varied. {suggest(str(key), vary)}")
        stride = math.prod(len(vary[later]) for later in list(vary)[list(vary).index(key) + 1 :])
        return [it - it // stride % len(vary[key]) * stride for it in range(len(self.settings))]

    def ticks(self, setting: int) -> int:
        tick: float = self.scenarios[setting]["time"]["tick"]
        return round(self.experiment.minutes * 60 / tick)

    def command(self, run: Run, ticks: int, shareable: bool = False) -> str:
        """The command that repeats one run. A shareable one has a relative path."""
        if self._has_own_setup:
            return NO_COMMAND
        changes, source = self.settings[run.setting], RESOLVED
        code = self._code and _from(self._code, shareable, is_absolute=self.is_resolved)
        if not isinstance(self._source, Scenario):
            changes = self.experiment.overrides | changes
            source = _from(self._source, shareable)
        # A user's function may tell 1.0 from 1.
        exact = [f"{k}={as_toml(it, k.startswith('parameters'))}" for k, it in changes.items()]
        words = flags(seed=self.seed(run), ticks=ticks, set=exact, code=code)
        return quoted("wildkin", "run", source, *words)

    def table(self) -> pl.DataFrame:
        """A row for each setting. Values that are lists, tables or of mixed types are in TOML."""
        columns = [pl.Series("setting", range(len(self.settings)))]
        for key in self.experiment.vary:
            values = [setting[key] for setting in self.settings]
            types = set(map(type, values))
            if types in ({bool}, {str}):
                columns.append(pl.Series(key, values))
            elif types <= {int, float}:  # 1 and 1.0 must give the same table
                whole = all(it % 1 == 0 and abs(it) < 2**53 for it in values)
                numbers = pl.Series(key, values, pl.Float64)
                columns.append(numbers.cast(pl.Int64) if whole else numbers)
            else:
                columns.append(pl.Series(key, list(map(as_toml, values))))
        return pl.DataFrame(columns)

    def _probes(self, parts: dict[bytes, Any]) -> Iterator[tuple[str, Probe]]:
        """A probe for each key. They vary the last setting, as the first often has features off."""
        last = self.settings[-1]
        for key in self.compared:
            for value in [it[key] for it in self.settings if it[key] != last[key]][:1]:
                with suppress(WildkinError):  # the values of two samples need not go together
                    scenario = self._load(last | {key: value}).scenario
                    yield key, Probe(value, _interned(scenario.model_dump(), parts))

    def _load(self, values: dict[str, Any]) -> Resolved:
        """Load a setting from the source, as `wildkin run` would: some defaults follow others."""
        with self._naming_the_file():
            try:
                return resolve(self._source, self.experiment.overrides | values)
            except WildkinError as error:
                where = ", ".join(f"{key}={show(value)}" for key, value in values.items())
                problem, vary = _problem(error), self.experiment.vary
                mends = (decimal_comma(key, vary[key], self.base) for key in vary if key in problem)
                mend = next(filter(None, mends), "")
                raise WildkinError(f"With {where}: {problem} {mend}".rstrip()) from None

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        """Begin an error with the experiment's file, if it is about a key from that file."""
        try:
            yield
        except WildkinError as error:
            if file := next((it for key, it in self._files.items() if key in str(error)), None):
                raise WildkinError(f"{file}: {_problem(error)}") from None
            raise

    def _check_history(self, scenario: Scenario, ticks: int) -> None:
        rows = math.ceil(ticks / scenario.ticks(scenario.time.history_interval))
        if rows > MAX_HISTORY:
            raise WildkinError(
                f"Each run would have {rows:,} rows of history, and the limit is "
                f"{MAX_HISTORY:,}. Raise time.history_interval, or run for fewer minutes."
            )

    def _check_names(self, kinds: list[str]) -> None:
        for key in self.experiment.vary:
            if key in self.outcomes or key in LABELS:
                raise WildkinError(f"{key} is also a column of results. Vary the keys inside it.")
        who, known = self.experiment.stop_on_extinction, [EVERYONE, *COUNTS[1:], *kinds]
        if who is not None and who not in known:
            raise WildkinError(
                f"stop_on_extinction names {show(who)}, which is not all, a guild or a kind. "
                f"{suggest(who, known)}"
            )


def _from(path: str | os.PathLike[str], shareable: bool, is_absolute: bool = False) -> str:
    """A path as a word of a command. A shareable one names no more folders than it must."""
    word = os.fspath(Path(path).absolute() if is_absolute else path)
    if shareable and is_absolute:
        word = Path(word).name
    elif shareable and Path(word).is_absolute():
        with suppress(ValueError):  # on Windows, it may be on another drive
            word = os.path.relpath(word)
    return f"./{word}" if word.startswith("-") else word


def _problem(error: WildkinError) -> str:
    return str(error).removeprefix("override: ")


def _hashed(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def _interned(value: Any, parts: dict[bytes, Any]) -> Any:
    """An equal value, made of parts that were seen before, so that a heightmap is held once."""
    if (key := _hashed(repr(value))) not in parts:
        if isinstance(value, dict):
            value = {name: _interned(inner, parts) for name, inner in value.items()}
        parts[key] = value
    return parts[key]


def assignments(values: dict[str, Any]) -> list[str]:
    """The values as --set takes them."""
    return [f"{key}={as_toml(value)}" for key, value in values.items()]


class _IdleKeys:
    """Finds the keys of an experiment that have no effect in any of its settings."""

    def __init__(self, settings: list[dict[str, Any]], base: Resolved) -> None:
        self._varied = {key: _differing([it[key] for it in settings], key) for key in settings[0]}
        for (one, ours), (other, theirs) in combinations(self._varied.items(), 2):
            if shared := [key for key in ours if key in theirs]:
                raise WildkinError(f"{one} and {other} both vary {'.'.join(shared[0])}. Drop one.")
        self._unproven: dict[Key, Reasons] = {
            key: () for keys in self._varied.values() for key in keys
        }
        self._fixed = {key: it for key, it in base.idle().items() if key not in self._unproven}

    def see(self, setting: Resolved) -> None:
        """Clear the keys that have an effect in this setting."""
        effects = Effects(setting.stages, swept=True)
        self._unproven = {key: it for key in self._unproven if (it := effects.overruling(key))}
        if self._fixed:
            still = setting.idle()
            self._fixed = {key: it for key, it in self._fixed.items() if key in still}

    def report(self) -> None:
        """Refuse a varied key that can't make a difference, and warn of the rest."""
        for varied, keys in self._varied.items():
            if keys and all(key in self._unproven for key in keys):
                why = " ".join(messages({key: self._unproven[key] for key in keys}))
                raise WildkinError(f"{why} So a sweep of {varied} would show only chance.")
        warn_of(self._fixed | self._unproven)


def _differing(values: list[Any], dotted: str) -> list[Key]:
    """The key itself or, if its values are tables, the keys inside them that differ."""
    if not any(isinstance(value, dict) for value in values):
        return list(leaves_of({dotted: None}))
    tables = [leaves_of({dotted: value}) for value in values]
    keys = dict.fromkeys(key for table in tables for key in table)
    return [key for key in keys if any(it.get(key) != tables[0].get(key) for it in tables)]
