"""One world's tables, together: what every system is given."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from wildkin.engine.build import build_model
from wildkin.engine.codes import NO_ACTOR, NONE
from wildkin.engine.directory import look_up
from wildkin.engine.events import known_actor
from wildkin.engine.feature import Features
from wildkin.engine.layout import OWNERS, owned_by
from wildkin.engine.logs import blank_rows
from wildkin.engine.names import Names
from wildkin.engine.scratch import Scratch, new_moves, new_scratch
from wildkin.engine.state import Actor, Counters, FlowTotal, Spawner, SpeciesRow, State, in_use
from wildkin.engine.step import ADDED_TO, most_added, step
from wildkin.engine.system import COMPILED, EVERY_ROW, System
from wildkin.engine.team import are_parallel, step_together
from wildkin.engine.workspace import new_workspace
from wildkin.runtime.backend.linking import addresses
from wildkin.runtime.errors import TargetGoneError, WildkinError
from wildkin.runtime.interrupts import deferred_interrupt
from wildkin.runtime.memory import require_free
from wildkin.runtime.tables import Array, Table, copy_rows, only_row, resized
from wildkin.runtime.threads import Pool
from wildkin.scenario.schema import Scenario


class Engine:
    def __init__(
        self, features: Features, scenario: Scenario, names: Names, seed: int, threads: int
    ) -> None:
        self.pool = Pool(threads)
        self.features = features
        self.enabled = features.on_in(scenario)
        self.scenario = scenario
        self.names = names
        self.model = build_model(features, scenario, names, seed)
        self._linked: tuple[object, Array] = None, np.empty(0)  # kernels, and their addresses
        self.blanks = blank_rows(features.sample, scenario, names)  # of the logs
        self.misplaced: list[str] = []  # what this seed's land had no place for, at the start
        state = features.blank_state(scenario, names)
        fields = len(self.model.gaits), 1 + len(self.names.places)
        distances = np.zeros((*fields, *state.terrain.shape), np.uint16)
        self.scratch = new_scratch(features.scratch, self.model, state, distances, self.blanks)
        self.adopt(state)

    def adopt(self, state: State, spare: int = 0) -> None:
        """All is allocated first: kernels would overrun a scratch that is short of its state."""
        sort, distances, threads = self.features.scratch, self.scratch.distances, self.pool.threads
        scratch = new_scratch(sort, self.model, state, distances, self.blanks, threads=threads)
        scratch.land.goals[:] = self.scratch.land.goals  # which go with the distances
        counters: Counters = only_row(state.counters)
        require_free(spare)
        self.state, self.scratch, self.counters = state, scratch, counters
        self._scratches = {0: scratch}  # by thread

    def make_room(self, spare: int = 0, **newcomers: int) -> None:
        """Make sure of room for so many more rows of each owner, and then for all that one tick
        can add, with `spare` bytes free beside. The pool is fitted to the population too.

        Kernels don't check bounds, so this is what keeps them inside their tables. It may replace
        the state and the scratch, so nothing may be waiting to be filed.
        """
        if longer := self._longer(self.state, self.counters, newcomers):
            self._grow(longer, spare)
        else:
            require_free(spare)

    def _grow(self, longer: dict[str, Any], spare: int) -> None:
        """Each old table is let go once it is copied, so that no more than one is held twice."""
        old = {name: rows for name, rows in in_use(self.state)._asdict().items() if name in longer}
        with deferred_interrupt():
            self.adopt(self.state._replace(**longer), spare)
            try:
                self._take_rows(old)
            finally:  # a program's own signal handler may raise, which must not leave zeros
                self._take_rows(old)

    def _take_rows(self, old: dict[str, Array]) -> None:
        for name in list(old):
            copy_rows(old[name], getattr(self.state, name)[: len(old[name])])
            del old[name]

    def adopt_copy(self, state: State) -> None:
        """Take a copy of a state, with room for a tick. No table is copied twice."""
        longer = self._longer(state, only_row(state.counters), {})
        for name, rows in longer.items():
            copy_rows(getattr(state, name), rows[: len(getattr(state, name))])
        others = {name: rows.copy() for name, rows in state._asdict().items() if name not in longer}
        self.adopt(state._replace(**longer, **others))

    def _longer(
        self, state: State, counters: Counters, newcomers: dict[str, int]
    ) -> dict[str, Any]:
        """Return zeros to replace the tables that are too short. They take no memory until used."""
        wanted = {it: int(getattr(counters, it)) + newcomers.get(it, 0) for it in OWNERS}
        self.pool.fit(wanted["creatures"])
        # Or each kind's first species would need a new scratch, and the heap would keep the old.
        wanted["lineages"] = max(wanted["lineages"], len(self.model.kinds))
        added = most_added(self.model, wanted["creatures"], wanted["spawners"], wanted["lineages"])
        for owner, rows in zip(ADDED_TO, added, strict=True):
            wanted[owner] += rows
        return {
            name: resized(getattr(state, name)[:0], rows * 3 // 2)
            for owner, rows in wanted.items()
            if rows > len(getattr(state, owner))
            for name in owned_by(state, owner)
        }

    # The rows in use of the tables that are often read alone. `in_use` gives those of all.

    @property
    def spawners(self) -> Table[Spawner]:
        return self.state.spawners[: self.counters.spawners]

    @property
    def lineages(self) -> Table[SpeciesRow]:
        return self.state.lineages[: self.counters.lineages]

    @property
    def centres(self) -> Array:
        return self.state.centres[: self.counters.lineages]

    @property
    def flows(self) -> Table[FlowTotal]:
        return self.state.flows[: self.counters.flows]

    @property
    def actors(self) -> Table[Actor]:
        return self.state.actors[: self.counters.actors]

    def runs(self, system: Callable[..., None]) -> bool:
        """Whether a system is the core's, or its feature is on."""
        return all(it in self.enabled for it in self.features if system in it.systems)

    def allocate(self, table: str) -> None:
        """Give each creature its row in a table that is `on_demand`, unless they have them."""
        rows = getattr(self.state, table)
        if not rows.shape[1]:
            self.reshape(self.state._replace(**{table: np.zeros((len(rows), 1), rows.dtype)}))

    def reshape(self, state: State) -> None:
        """Take a state that differs only in its on-demand tables."""
        self.state = state
        fresh = new_moves(state, "creatures")
        moves = self.scratch.creature_moves._replace(tables=fresh.tables, blanks=fresh.blanks)
        self.scratch = self.scratch._replace(creature_moves=moves)
        self._scratches = {0: self.scratch}

    @property
    def tables(self) -> tuple[Any, Any, Any]:
        """The model, the state and the scratch, as a kernel takes them."""
        return self.model, self.state, self.scratch

    def run(self, *systems: System) -> None:
        """Run some systems in order, each on as many threads as it can use."""
        for system in systems:
            kernel, is_parallel = COMPILED[system]
            if not is_parallel or self.pool.in_use == 1:
                kernel(self.model, self.state, self.scratch, 0, EVERY_ROW)
            elif rows := kernel(self.model, self.state, self.scratch, 0, 0):
                self.pool.run(rows, partial(self._run_on, kernel))

    def step(self, kernels: tuple[Callable[..., int], ...], ticks: int) -> None:
        """Run up to so many ticks of these systems in one call, and at least one."""
        systems = self.link(kernels)
        if self.pool.team == 1:
            step(self.model, self.state, self.scratch, systems, ticks)
        else:
            tables = [
                (self.model, self.state, self._scratch_of(it)) for it in range(self.pool.team)
            ]
            step_together(self.pool, tables, systems, are_parallel(kernels), ticks)

    def link(self, kernels: tuple[Callable[..., int], ...]) -> Array:
        """Load these systems' kernels, and return their addresses."""
        if kernels != self._linked[0]:
            self._linked = kernels, addresses(kernels, (*self.tables, 0, 0))
        return self._linked[1]

    def _run_on(self, kernel: Callable[..., int], thread: int, start: int, stop: int) -> None:
        kernel(self.model, self.state, self._scratch_of(thread), start, stop)

    def _scratch_of(self, thread: int) -> Scratch:
        if thread not in self._scratches:
            space = new_workspace(len(self.scratch.space.row))
            self._scratches[thread] = self.scratch._replace(space=space)
        return self._scratches[thread]

    def actor_name(self, number: int, tick: int) -> str | None:
        """The name of the actor that had a number in a tick, unless it is long gone."""
        if known_actor(self.state, number, tick) == NO_ACTOR:
            return None
        return self.state.actors[number - 1].name.decode()

    def row_of(self, creature_id: int) -> int:
        if not isinstance(creature_id, int | np.integer) or isinstance(creature_id, bool):
            raise WildkinError(f"An id is one whole number, not a {type(creature_id).__name__}.")
        if not 0 <= creature_id < self.counters.next_id:
            raise WildkinError(
                f"No creature has had the id {creature_id!r}. world.creatures() lists the living."
            )
        if (row := look_up(self.state, self.scratch.directory, int(creature_id), False)) == NONE:
            raise TargetGoneError(
                f"Creature {creature_id} is dead. world.deaths() has its cause.",
                "That creature is dead.",
            )
        return row
