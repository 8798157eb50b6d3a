"""What is to be measured and logged, checked before the first run."""

import inspect
import warnings
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any

import polars as pl

from wildkin.lab.code.functions import CodeFile, Functions, OfWorld
from wildkin.lab.code.notation import BuiltIn, Window, parse
from wildkin.lab.sweep.columns import LABELS, is_in_history
from wildkin.lab.sweep.experiment import Experiment
from wildkin.records.user_logs import Cell
from wildkin.runtime.errors import WildkinError, suggest
from wildkin.scenario.problems import SettingError, show
from wildkin.scenario.schema import Scenario
from wildkin.simulation import Simulation
from wildkin.world import World, world_of

_RELIED_ON = ("time", "extinct", "refused_births")  # by a sweep's charts and cautions


class Measures:
    """Functions are called by the workers. Columns and windows are read from their results.

    One that is named like a built-in or logged column takes its place in runs.parquet.
    """

    def __init__(
        self,
        experiment: Experiment,
        setup: OfWorld | None,
        file: CodeFile | None,
        outcomes: Collection[str],
        scenarios: Sequence[dict[str, Any]],
    ) -> None:
        self._outcomes, self._scenarios = outcomes, scenarios
        self._seconds = 60 * experiment.minutes
        self.asked, log = experiment.measures, experiment.log
        if file:
            if setup and file.setup:
                raise WildkinError(f"{file.path}: has a setup, and so has this call. Drop one.")
            try:
                own = Experiment(measures=file.measures, log=file.log)
            except SettingError as error:
                raise WildkinError(f"{file.path}: {error}") from None
            setup = setup or file.setup
            self.asked, log = _joined(own.measures, self.asked), _joined(own.log, log)
        if setup is not None:
            _require_function("setup", setup)
        self.functions = Functions(setup)
        self.read: dict[str, str | Window] = {}
        self.logged: list[str] = []  # the columns that the logs may have
        self._reserved = {*_RELIED_ON, *LABELS, *experiment.vary}
        for name, given in log.items():
            with _about("log", name, given):
                self._add_log(name, parse(given) if isinstance(given, str) else given)
        for name, given in self.asked.items():
            with _about("measures", name, given):
                self._add(name, parse(given) if isinstance(given, str) else given)

    @property
    def taken(self) -> frozenset[str]:
        """The names that a setup's logs, and a function's further columns, can't have."""
        return frozenset((*self._reserved, *self._outcomes, *(self.read.keys() - self.logged)))

    def source_of(self, measure: str) -> str | None:
        """The column that a measure is, or is a window over. A function has none."""
        if measure in self.functions.measures:
            return None
        source = self.read.get(measure, measure)
        return source.column if isinstance(source, Window) else source

    def read_from(
        self, row: Mapping[str, Cell], history: Callable[[], pl.DataFrame]
    ) -> dict[str, dict[str, Cell]]:
        """Return the columns that need no function, in the form of `Functions.measure`."""
        history = cache(history)
        return {
            name: {name: it.of(history()) if isinstance(it, Window) else row.get(it)}
            for name, it in self.read.items()
        }

    def _add_log(self, name: str, measure: Any) -> None:
        if isinstance(measure, Window):
            raise WildkinError("a window is taken as a run ends. Put it in measures.")
        if name in self.taken:
            raise WildkinError(f"{name} is already a column. Choose another name.")
        if not isinstance(measure, str):
            self._check_function(measure)
        # Only the setup knows its own columns, and users' functions are left to the workers.
        is_column = isinstance(measure, str) and not self.functions.setup
        self._try(lambda world: world.add_log(name, measure if is_column else lambda _: None))
        kinds = (kind for world in self._worlds for kind in world.scenario.kinds)
        self.logged += [name, *(f"{name}_{kind}" for kind in kinds if isinstance(measure, str))]
        self.functions.log[name] = measure

    def _add(self, name: str, measure: Any) -> None:
        columns = [*self._outcomes, *self.logged]
        if isinstance(measure, str) and measure not in columns:
            raise WildkinError(not_a_measure(measure, columns) + self._log_hint())
        if measure == name:
            return
        if name in self._reserved:
            raise WildkinError(f"{name} is a column that every sweep needs. Choose another name.")
        if isinstance(measure, Window):
            self._check_window(measure)
        if isinstance(measure, str | Window):
            self.read[name] = measure
        else:
            self._check_function(measure)
            self.functions.measures[name] = measure

    def _check_window(self, window: Window) -> None:
        known = [*filter(is_in_history, self._outcomes), *self.logged]
        if window.column not in known:
            known += [name for world in self._worlds for name in world.history().columns]
        if window.column not in known:
            hint = suggest(window.column, dict.fromkeys(known)) + self._log_hint()
            raise WildkinError(f"{window.column} is not a column of history. {hint}")
        self._check_since(window.since)

    def _check_function(self, function: Any) -> None:
        if isinstance(function, BuiltIn):
            self._try(function.check)
            self._check_since(function.arguments.get("since", 0))
        else:
            _require_function("it", function)

    def _check_since(self, since: float) -> None:
        if since > self._seconds:
            raise WildkinError(
                f"since is {since:g} s, and a run ends at {self._seconds:g} s. Lower it."
            )

    def _log_hint(self) -> str:
        return " If the setup adds it, name it in log too." * bool(self.functions.setup)

    def _try(self, check: Callable[[World], object]) -> None:
        """It is enough to pass in one world, as settings may differ in their kinds and genes."""
        errors = []
        for world in self._worlds:
            try:
                check(world)
            except (WildkinError, TypeError, ValueError, pl.exceptions.PolarsError) as error:
                errors.append(error)
        if len(errors) == len(self._worlds):
            raise WildkinError(str(errors[0]))

    @cached_property
    def _worlds(self) -> list[World]:
        """The first setting and the last, as they begin."""
        with warnings.catch_warnings(action="ignore"):
            ends = self._scenarios[:: max(1, len(self._scenarios) - 1)]
            return [world_of(Simulation(Scenario(**settings), 0)) for settings in ends]


def not_a_measure(name: object, known: Collection[str]) -> str:
    alike = [it for it in known if str(name) in it] or known
    return f"{show(name)} is not a measure. {suggest(str(name), alike)}"


def _joined(first: dict[str, Any], more: dict[str, Any]) -> dict[str, Any]:
    """A bare name refers to what the first table has."""
    return first | {name: it for name, it in more.items() if it != name or name not in first}


def _require_function(who: str, function: Any) -> None:
    if not callable(function) or inspect.iscoroutinefunction(function):
        raise WildkinError(f"{who} must be a function of the world, not {function!r:.60}.")
    try:
        inspect.signature(function).bind(None)
    except TypeError as error:
        raise WildkinError(f"{who} must take one argument, the world ({error}).") from None
    except ValueError:  # it is compiled, and has no signature to check
        pass


@contextmanager
def _about(table: str, name: str, given: object) -> Iterator[None]:
    try:
        yield
    except WildkinError as error:
        if table == "measures" and given == name and "(" not in name:
            raise
        raise WildkinError(f"{table}: {show(name)}: {error}") from None
