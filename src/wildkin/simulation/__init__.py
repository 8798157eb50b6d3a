"""What drives a World: its ticks, the commands between them, and taking up a snapshot."""

import warnings
from collections.abc import Mapping
from typing import Any, Self

import numpy as np

from wildkin import tick
from wildkin.commands import Command, Configure, Edit, validated
from wildkin.engine.engine import Engine
from wildkin.engine.names import Names
from wildkin.records.genomes import changed_rows
from wildkin.records.journal import Journal
from wildkin.records.user_state import Extras
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.interrupts import deferred_interrupt
from wildkin.runtime.numbers import whole
from wildkin.runtime.schedule import Profile, run_tick, run_timed
from wildkin.scenario.interventions import timetable
from wildkin.scenario.schema import Scenario
from wildkin.simulation.headroom import reserve
from wildkin.simulation.reconfigure import reconfigure
from wildkin.simulation.user_systems import Outcome, Systems
from wildkin.simulation.view import UserSystem
from wildkin.storage.snapshot import Snapshot, capture, revive


class Simulation:
    """All of a World that changes it. Configure and a rewind put new parts in the same object."""

    _profile: Profile | None = None

    def __init__(self, scenario: Scenario, seed: int, threads: int) -> None:
        engine = Engine(scenario, Names.of(scenario, {}), seed, threads)
        for stage in tick.GENESIS:
            stage(engine)
        self._begin(engine, Journal(engine), Extras())
        for problem in engine.misplaced:
            self._report_refusal(f"{scenario.name}: with seed {seed}, {problem}")
        self._intervene()

    def _begin(self, engine: Engine, journal: Journal, extras: Extras) -> None:
        self._engine, self._journal = engine, journal
        self._schedule = tick.schedule(engine, journal)
        self._timetable = timetable(engine.scenario)
        self._systems = Systems(engine, extras)
        self._mid_tick = False

    @property
    def tick(self) -> int:
        return int(self._engine.counters.tick)

    def step(self, ticks: int = 1) -> None:
        """Ctrl-C, or an error in one of your systems, stops this only once the tick is whole."""
        ticks = whole("ticks", ticks)
        self._require_between_ticks("step")
        with deferred_interrupt() as interrupted:
            for _ in range(ticks):
                self._tick_once()
                if interrupted.is_set():
                    break

    def _tick_once(self) -> None:
        # With the interventions that it ends on, as a save of that tick must have had them.
        due = self._timetable.get(self.tick + 1, {}).values()
        reserve(self._engine, self._journal, due, after_tick=bool(due))
        self._mid_tick, self._systems.tick = True, self.tick
        run_tick(self._schedule, self._profile)
        self._mid_tick = False
        outcome = self._systems.take_outcome()
        try:
            run_timed("commands.apply", lambda: self._follow_up(outcome), self._profile)
        finally:
            outcome.raise_failures()

    def _follow_up(self, outcome: Outcome) -> None:
        outcome.carry_out(lambda: self._engine, self._carry_out)
        self._intervene()

    def apply(self, command: Command) -> list[int]:
        """Make a change now, and log it. Returns the ids of any creatures that it added."""
        self._require_between_ticks("apply")
        command = validated(command)
        with deferred_interrupt():
            added = self._carry_out(command)
            self._journal.commands.file((self.tick, command))
        return added

    def _override(self, overrides: Mapping[str, Any] | None) -> None:
        """Of a save that has just been opened. If there are none, it is as it was saved."""
        if overrides:
            self.apply(Configure(overrides=dict(overrides)))

    def _carry_out(self, command: Command) -> list[int]:
        reserve(self._engine, self._journal, [command])
        return self._change(command)

    def _change(self, command: Command) -> list[int]:
        if not isinstance(command, Configure):
            first_id = self._engine.counters.next_id
            command.check(self._engine.scenario)
            command.execute(self._engine)
            added = list(range(first_id, self._engine.counters.next_id))
            self._journal.file_events(self._engine)
            if added:
                rows = np.arange(-len(added), 0) + self._engine.counters.creatures
                self._journal.file_genomes(self._engine, rows)
            elif isinstance(command, Edit) and command.genes:
                rows = np.array([self._engine.row_of(command.id)])
                self._journal.file_genomes(self._engine, rows)
            return added
        logs, before = self._journal.logs, self._snapshot("apply")
        amended = reconfigure(before, command.overrides)
        self._resume(amended, self._systems.functions, self._engine.pool.threads)
        for name, log in logs.items():
            self._journal.logs[name].spill = log.spill
        rows = changed_rows(before.state.genes, amended.state.genes)
        self._journal.file_genomes(self._engine, rows)
        return []

    def _intervene(self) -> None:
        """Called on reaching a tick, so every snapshot of that tick has had its interventions.

        They are not logged: a replay has them from the scenario.
        """
        refusals = []
        for key, command in self._timetable.get(self.tick, {}).items():
            try:
                self._change(command)
            except WildkinError as error:  # such as a tree where this seed has put a lake
                refusals.append(f"{key} was left out: {error}")
        if refusals:
            self._report_refusal(" ".join(refusals))

    def _report_refusal(self, message: str) -> None:
        warnings.warn(message, RuntimeWarning, stacklevel=1)

    def __getstate__(self) -> tuple[Snapshot, dict[str, UserSystem], int]:
        return self._snapshot("fork"), self._systems.functions, self._engine.pool.threads

    def __setstate__(self, state: tuple[Snapshot, dict[str, UserSystem], int]) -> None:
        self._resume(*state)

    @classmethod
    def _of(cls, saved: Snapshot, systems: Mapping[str, UserSystem] = {}, threads: int = 1) -> Self:
        world = cls.__new__(cls)
        world._resume(saved, systems, threads)
        return world

    def _resume(self, saved: Snapshot, systems: Mapping[str, UserSystem], threads: int) -> None:
        self._begin(*revive(saved, threads), saved.extras)
        for name, phase in saved.systems.items():
            self._systems.add(self._schedule, systems[name], name, phase, None)

    def _snapshot(self, verb: str) -> Snapshot:
        self._require_between_ticks(verb)
        phases, extras = dict(self._systems.phases), self._systems.current()
        return capture(self._engine, self._journal, phases, extras)

    def _require_between_ticks(self, verb: str) -> None:
        if self._mid_tick:
            raise WildkinError(
                f"world.{verb}() can't be called in the middle of a tick. A system gives commands "
                "with view.apply(). If the tick itself broke off, go on from a save or a fork."
            )
