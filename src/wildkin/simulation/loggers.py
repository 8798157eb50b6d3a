"""The user's logs: sampling them with history, and answering for their failures."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from wildkin.engine.engine import Engine
from wildkin.records import tables, user_logs
from wildkin.records.journal import Journal
from wildkin.runtime.errors import WildkinError
from wildkin.simulation.user_systems import Outcome, failure_of


class Logger(NamedTuple):
    """A user's function, and the columns of history for which it gives a number each."""

    columns: tuple[str, ...]
    function: Callable[[Any], Sequence[float]]  # of the Simulation


Ask = Callable[[Logger], Sequence[float]]


class Loggers:
    def __init__(self, engine: Engine, journal: Journal) -> None:
        self._engine, self._journal = engine, journal
        self.functions: Mapping[str, Logger] = {}  # never changed in place, as forks share it
        self.logged: user_logs.Logged = {}  # what they have given

    def add(self, name: str, logger: Logger, ask: Ask) -> None:
        """It is asked at once, and is not added if that fails."""
        history = tables.OF_LOG["history"](self._engine, *self._journal.logs["history"].columns)
        others = (it.columns for key, it in self.functions.items() if key != name)
        taken = set(history.columns).difference(self.logged).union(*others)
        for column in logger.columns:
            if column in taken or column.startswith("kind_"):
                raise WildkinError(f"{column} is already a column of history. Log another name.")
        if len({*self.logged, *logger.columns}) > user_logs.MAX_LOGGED:
            raise WildkinError(f"A world logs at most {user_logs.MAX_LOGGED:,} columns of yours.")
        self._file(logger.columns, ask(logger))
        self.functions = {**self.functions, name: logger}

    def sample(self, ask: Ask, outcome: Outcome) -> None:
        for name, logger in self.functions.items():
            try:
                values = ask(logger)
            except BaseException as error:  # as with a system, it waits until the tick is whole
                values = [math.nan] * len(logger.columns)
                message = f"The log {name!r} failed at tick {self._engine.counters.tick}:"
                outcome.failures.append((f"{message} {failure_of(error, 3)}", error))
            self._file(logger.columns, values)

    def _file(self, columns: Sequence[str], values: Sequence[float]) -> None:
        logged, history = self.logged, self._journal.logs["history"]
        tick = int(self._engine.counters.tick)
        if len(logged.get(columns[0], ())) > 2 * len(history):  # history has been thinned
            logged = user_logs.only_at(logged, np.append(history.columns[0]["tick"], tick))
        self.logged = user_logs.with_sample(logged, tick, dict(zip(columns, values, strict=True)))
