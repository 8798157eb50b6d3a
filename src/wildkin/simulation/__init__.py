"""Simulation: the engine's one API, which World, the lab, the game and the server all use."""

import copy
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from wildkin import tick
from wildkin.commands import Command, Configure, validated
from wildkin.engine import dataframes
from wildkin.engine.engine import Engine
from wildkin.engine.names import Names as Names
from wildkin.records import tables, user_logs
from wildkin.records.frames.events import EventReader
from wildkin.records.frames.frame import Frame
from wildkin.records.frames.picture import Area, picture
from wildkin.records.genomes import changed_rows
from wildkin.records.history import take_samples
from wildkin.records.journal import Journal
from wildkin.records.user_state import Extras
from wildkin.runtime.backend.linking import CAN_LINK
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.interrupts import deferred_interrupt
from wildkin.runtime.numbers import whole
from wildkin.runtime.schedule import Profile, Schedule, run_tick, run_timed
from wildkin.runtime.tables import Array
from wildkin.scenario.advice import lack_of_water
from wildkin.scenario.commands import Added
from wildkin.scenario.schema import Scenario
from wildkin.scenario.timetable import Timetable
from wildkin.sim import invariants
from wildkin.sim.land.light import light
from wildkin.simulation.explanation import Explanation, explain
from wildkin.simulation.headroom import make_room_for, reserve, reserve_for_frames
from wildkin.simulation.loggers import Logger, Loggers
from wildkin.simulation.reconfigure import reconfigure
from wildkin.simulation.user_systems import Outcome, Systems
from wildkin.simulation.view import UserSystem
from wildkin.storage import attachments, saves
from wildkin.storage.snapshot import Snapshot, capture, digest, frozen, revive

if TYPE_CHECKING:
    import polars as pl

_ROWS_A_STEP = 4_000_000  # for each thread, over all its ticks, so that Ctrl-C never waits for long
_TILES_A_ROW = 16  # in the cost of a tick


_Pickled = tuple[Snapshot, dict[str, UserSystem], int, Mapping[str, Logger]]


class Simulation:
    """A running world. Read its parts freely, but change it only through its methods.

    Don't keep a part: a Configure command and `restore` replace them all.
    """

    engine: Engine  # the rules and the state
    journal: Journal  # the logs, and the commands applied so far
    schedule: Schedule  # a tick's systems in order, with the user's
    systems: Systems  # the user's systems, and what they keep
    loggers: Loggers  # the user's logs, and what they have given
    timetable: Timetable  # of the scenario's interventions
    is_mid_tick: bool  # it stays true if a tick breaks off
    profile: Profile | None = None  # while one is set, each system is timed

    def __init__(self, scenario: Scenario, seed: int, threads: int = 1) -> None:
        seed = whole("seed", seed)
        engine = Engine(tick.FEATURES, scenario, tick.FEATURES.names(scenario, {}), seed, threads)
        tick.genesis(engine)
        self._begin(engine, Journal(engine), Extras())
        for problem in engine.misplaced:
            self._report_refusal(f"{scenario.name}: with seed {seed}, {problem}")
        self._intervene()
        for note in lack_of_water(scenario):  # unless an intervention has painted some
            if self.engine.names.terrain.index("water") not in self.engine.state.terrain:
                warnings.warn(note, RuntimeWarning, stacklevel=3)

    @classmethod
    def from_snapshot(
        cls, saved: Snapshot, systems: Mapping[str, UserSystem] = {}, threads: int = 1
    ) -> Self:
        """`systems` has the function for each of the user's systems that the snapshot names."""
        simulation = cls.__new__(cls)
        simulation.restore(saved, systems, threads, loggers={})
        return simulation

    def _begin(self, engine: Engine, journal: Journal, extras: Extras) -> None:
        self.engine, self.journal = engine, journal
        self.schedule = tick.schedule(engine, journal.file)
        self.timetable = Timetable(engine.scenario)
        self.systems = Systems(engine, extras)
        self.loggers = Loggers(engine, journal)
        self.is_mid_tick = False

    @cached_property
    def opened(self) -> set[str | None]:
        """The fingerprints of the games that this world may be saved over."""
        return set()

    @cached_property
    def _reported(self) -> set[str]:
        """The keys of repeating interventions that have been left out, and said to be."""
        return set()

    @property
    def tick(self) -> int:
        return int(self.engine.counters.tick)

    @property
    def scenario(self) -> Scenario:
        return self.engine.scenario

    @property
    def seed(self) -> int:
        return self.engine.model.seed

    @property
    def time(self) -> float:
        return float(dataframes.seconds(self.engine, self.tick))

    @property
    def light(self) -> float:
        return float(light(self.engine.model, self.engine.state))

    @property
    def population(self) -> int:
        return int(self.engine.counters.creatures)

    def step(self, ticks: int = 1) -> None:
        """Ctrl-C, or an error in a user's system, stops this only once the tick is whole."""
        ticks = whole("ticks", ticks)
        self.require_between_ticks("step")
        with deferred_interrupt() as interrupted:
            last = self.tick + ticks
            while self.tick < last and not interrupted.is_set():
                self._advance(last - self.tick)

    def _advance(self, most: int) -> None:
        """Run one tick system by system, or else several in the compiled step."""
        engine, now = self.engine, self.tick
        # With the interventions that it ends on, as a save of that tick must have had them.
        due = [it.command for it in self.timetable.due(now + 1)]
        reserve(engine, self.journal, due, after_tick=bool(due))
        self.is_mid_tick, self.systems.tick = True, now
        if self.profile or self.schedule.has_guests or not CAN_LINK:
            run_tick(self.schedule, self.profile)
        else:
            until = self.timetable.next_after(now) - now - 1
            if self.loggers.functions:
                until = min(until, engine.model.sample_ticks - now % engine.model.sample_ticks)
            state = engine.state
            rows = len(state.creatures) + len(state.things) + state.terrain.size // _TILES_A_ROW
            brief = _ROWS_A_STEP * engine.pool.team // (rows + 100)
            engine.step(self.schedule.kernels, max(1, min(most, brief, until)))
            self.journal.file(engine)
        self.is_mid_tick = False
        if not (due or self.systems.functions or self.profile or self.loggers.functions):
            return
        outcome = self.systems.take_outcome()
        if self.tick % engine.model.sample_ticks == 0:
            self.loggers.sample(self._ask, outcome)
        try:
            run_timed("commands.apply", lambda: self._follow_up(outcome), self.profile)
        finally:
            outcome.raise_failures()

    def _follow_up(self, outcome: Outcome) -> None:
        outcome.carry_out(self.tick - 1, self._carry_out)
        self._intervene()

    def add_logger(self, name: str, logger: Logger) -> None:
        self.require_between_ticks("add_log")
        self.loggers.add(name, logger, self._ask)

    def _ask(self, logger: Logger) -> Sequence[float]:
        self.is_mid_tick = True  # so that it can only read the world
        try:
            return logger.function(self)
        finally:
            self.is_mid_tick = False

    def apply(self, command: Command) -> Added:
        """Make a change now, and log it. Returns the ids of any creatures that it added."""
        self.require_between_ticks("apply")
        command = validated(command)
        with deferred_interrupt():
            added = self._carry_out(command)
            self.journal.commands.file((self.tick, command))
        return added

    def override(self, overrides: Mapping[str, Any] | None) -> None:
        """Change the settings of a save that has just been opened, if any are given."""
        if overrides:
            self.apply(Configure(overrides=dict(overrides)))

    def _carry_out(self, command: Command) -> Added:
        reserve(self.engine, self.journal, [command])
        return self._change(command)

    def _change(self, command: Command) -> Added:
        if not isinstance(command, Configure):
            first_id = self.engine.counters.next_id
            command.check(self.engine.scenario)
            taken = command.execute(self.engine)
            self.schedule.review()
            added = Added(range(first_id, self.engine.counters.next_id))
            added.taken = taken
            self.journal.file_events(self.engine)
            return added
        logs, before = self.journal.logs, self._capture("apply")
        amended = reconfigure(before, command.overrides)
        self.restore(amended)
        for name, log in logs.items():
            self.journal.logs[name].spill = log.spill
        rows = changed_rows(before.state.genes, amended.state.genes)
        self.journal.file_genomes(self.engine, rows)
        return Added()

    def _intervene(self) -> None:
        """Called on reaching a tick, so every snapshot of that tick has had its interventions.

        They are not logged: a replay has them from the scenario.
        """
        refusals = []
        for due in self.timetable.due(self.tick):
            try:
                make_room_for(self.engine, due.command)  # an earlier one may have used a tick's
                self._change(due.command)
            except WildkinError as error:  # such as a tree where this seed has put a lake
                if due.key not in self._reported:
                    refusals.append(f"{due.key} was left out: {error}")
                    if due.last > self.tick:
                        refusals.append("It will be tried at each repeat, with no more warnings.")
                        self._reported.add(due.key)
        if refusals:
            self._report_refusal(" ".join(refusals))

    def _report_refusal(self, message: str) -> None:
        warnings.warn(message, RuntimeWarning, stacklevel=1)

    def explain(self, creature_id: int) -> Explanation:
        return explain(self.engine, self.engine.row_of(creature_id))

    def prepare_for_frames(self) -> None:
        """Do now the slow things that would otherwise hold up a host's later frame."""
        reserve_for_frames(self.engine)
        if CAN_LINK:
            self.engine.link(self.schedule.kernels)

    def frame(self, area: Area, share: float, reader: EventReader) -> Frame:
        """What to draw at a share of the last tick, with the events that are new to `reader`."""
        events, missed = reader.take(self.engine, self.journal)
        frame = picture(self.engine, area, share, events)
        frame.missed_events = missed
        return frame

    def log(self, name: str) -> "pl.DataFrame":
        """The rows that a log holds, as the user's table."""
        return self._table(name, *self.journal.logs[tables.log_of(name)].columns)

    def spill_log(self, name: str, write: Callable[["pl.DataFrame"], None]) -> None:
        """Hand over, in order and once each, the rows of a log that come before its `log_tail`."""
        log = self.journal.logs[tables.log_of(name)]
        self._writers[name], log.spill = write, partial(self._spill, tables.log_of(name))
        if len(log.head[0]):
            write(self._table(name, *log.head))

    @cached_property
    def _writers(self) -> dict[str, Callable[["pl.DataFrame"], None]]:
        """By table, as one log may give several."""
        return {}

    def _spill(self, log: str, *columns: Array) -> None:
        for name, write in self._writers.items():
            if tables.log_of(name) == log:
                write(self._table(name, *columns))

    def log_tail(self, name: str) -> "pl.DataFrame":
        """The latest rows of a log, which `spill_log` has not handed over."""
        return self._table(name, *self.journal.logs[tables.log_of(name)].tail)

    def present(self, name: str) -> "pl.DataFrame":
        """The rows that a sample of this moment would add to history or to the census."""
        if name == "history" and self.tick % self.engine.model.sample_ticks:
            self.loggers.sample(self._ask, outcome := Outcome())
            outcome.raise_failures()
        return self._table(name, *take_samples(self.engine)[name])

    def _table(self, name: str, *columns: Array) -> "pl.DataFrame":
        rows = tables.OF_LOG[name](self.engine, *columns)
        if name == "history" and self.loggers.logged:
            return user_logs.beside(rows, columns[0]["tick"], self.loggers.logged)
        return rows

    def check(self) -> None:
        """Raise if an invariant is broken."""
        self.require_between_ticks("check")
        invariants.check(self.engine.enabled, self.engine.model, self.engine.state)

    def digest(self) -> str:
        return digest(self.engine, self.systems.current())

    def snapshot(self) -> Snapshot:
        """The world as plain data, which shares nothing that later ticks will change."""
        return frozen(self._capture("save"))

    def restore(
        self,
        saved: Snapshot,
        systems: Mapping[str, UserSystem] | None = None,
        threads: int | None = None,
        loggers: Mapping[str, Logger] | None = None,
    ) -> None:
        """Become a snapshot's world, by default with the present systems, threads and logs."""
        systems = self.systems.functions if systems is None else systems
        threads = self.engine.pool.threads if threads is None else threads
        loggers = self.loggers.functions if loggers is None else loggers
        self._begin(*revive(saved, threads), saved.extras)
        self.loggers.functions, self.loggers.logged = loggers, saved.logged
        for name, phase in saved.systems.items():
            self.systems.add(self.schedule, systems[name], name, phase, None)

    def write(self, path: Path, attached: dict[str, bytes]) -> None:
        """Write a save with these attachments. The caller checks what it would replace."""
        saved = self._capture("save")
        saves.require_sound(self.engine.model, saved)
        attachments.write(path, saved, attached)
        if attached:
            self.opened.add(attachments.fingerprint(path))

    def fork(self) -> Self:
        """An independent copy, with the same systems."""
        twin = copy.copy(self)
        twin.opened = self.opened
        return twin

    def __getstate__(self) -> _Pickled:
        threads = self.engine.pool.threads
        return self._capture("fork"), self.systems.functions, threads, self.loggers.functions

    def __setstate__(self, state: _Pickled) -> None:
        self.restore(*state)

    def _capture(self, verb: str) -> Snapshot:
        """A snapshot of views, to be used before the next tick. `verb` is for the error."""
        self.require_between_ticks(verb)
        phases, extras = dict(self.systems.phases), self.systems.current()
        saved = capture(self.engine, self.journal, phases, extras)
        return replace(saved, logged=self.loggers.logged)

    def require_between_ticks(self, verb: str) -> None:
        if self.is_mid_tick:
            raise WildkinError(
                f"world.{verb}() can't be called in the middle of a tick. A system gives commands "
                "with view.apply(). If the tick itself broke off, go on from a save or a fork."
            )
