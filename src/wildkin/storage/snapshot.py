"""A world set down as plain data, and brought back: the heart of saves and forks."""

import hashlib
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any

from wildkin.commands import Command
from wildkin.engine.engine import Engine
from wildkin.engine.names import Names
from wildkin.engine.state import State, in_use
from wildkin.records.backlog import Backlog
from wildkin.records.journal import Journal
from wildkin.records.user_logs import Logged
from wildkin.records.user_state import Extras
from wildkin.runtime.tables import Array
from wildkin.scenario.schema import Scenario
from wildkin.sim.land.survey import survey
from wildkin.tick import FEATURES


@dataclass(frozen=True)
class Snapshot:
    scenario: Scenario
    names: Names
    seed: int
    state: State  # without spare rows
    logs: dict[str, list[Array]]
    commands: Iterable[tuple[int, Command]]
    complete_from: dict[str, int]  # a tick for each log, and for the commands
    systems: dict[str, str]  # the phase of each of the user's systems, by name
    extras: Extras  # what they keep, with columns in the order of the creatures' rows
    backlogs: dict[str, Backlog] = field(default_factory=dict)  # in a game
    logged: Logged = field(default_factory=dict)  # the user's columns of history

    @property
    def tick(self) -> int:
        return int(self.state.counters[0].tick)

    def is_same_moment(self, other: "Snapshot") -> bool:
        """Whether both have one seed and one state, whatever their settings and logs."""
        pairs = zip(self.state, other.state, strict=True)
        return self.seed == other.seed and all(a.tobytes() == b.tobytes() for a, b in pairs)


def capture(engine: Engine, journal: Journal, systems: dict[str, str], extras: Extras) -> Snapshot:
    """The arrays are views, so use the snapshot before the world steps again."""
    return Snapshot(
        scenario=engine.scenario,
        names=engine.names,
        seed=engine.model.seed,
        state=in_use(engine.state),
        logs={name: log.columns for name, log in journal.logs.items()},
        commands=copy(journal.commands),
        complete_from=journal.complete_from(),
        systems=systems,
        extras=extras,
        backlogs={name: log.backlog for name, log in journal.logs.items() if log.backlog},
    )


def frozen(snapshot: Snapshot) -> Snapshot:
    """Return a copy that later ticks won't change. A log never rewrites rows, so it is shared."""
    return replace(snapshot, state=_copy(snapshot.state))


def _copy(state: State) -> State:
    copies: list[Any] = [rows.copy() for rows in state]
    return type(state)(*copies)


def revive(snapshot: Snapshot, threads: int) -> tuple[Engine, Journal]:
    engine = Engine(FEATURES, snapshot.scenario, snapshot.names, snapshot.seed, threads)
    journal = Journal(engine)
    engine.adopt_copy(snapshot.state)
    engine.run(survey)
    for name, log in journal.logs.items():
        log.restore(snapshot.complete_from[name], *snapshot.logs[name])
    for name, backlog in snapshot.backlogs.items():
        journal.logs[name].keep_whole(backlog, engine.model.genes["present"])
    journal.commands.restore(snapshot.complete_from["commands"], snapshot.commands)
    return engine, journal


def digest(engine: Engine, extras: Extras) -> str:
    hashed = hashlib.sha256(str(engine.model.seed).encode())
    for rows in in_use(engine.state):
        hashed.update(str(rows.shape).encode())
        hashed.update(rows.tobytes())
    for name, values in extras.arrays():
        hashed.update(str((name, values.dtype.str, values.shape)).encode())
        hashed.update(values.tobytes())
    return hashed.hexdigest()[:32]
