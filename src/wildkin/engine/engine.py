"""One world's tables, together: what every system is given."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from wildkin.engine.build import build_model
from wildkin.engine.codes import NO_ACTOR
from wildkin.engine.names import Names
from wildkin.engine.scratch import new_scratch
from wildkin.engine.state import CREATURE_TABLES, Counters, State, empty_state
from wildkin.runtime.errors import CommandError, WildkinError
from wildkin.runtime.memory import require_free
from wildkin.runtime.tables import as_bytes, only_row, resized
from wildkin.runtime.threads import Pool
from wildkin.scenario.schema import Scenario


class Engine:
    def __init__(self, scenario: Scenario, names: Names, seed: int, threads: int) -> None:
        self.pool = Pool(threads)
        self.scenario = scenario
        self.names = names
        self.model = build_model(scenario, self.names, seed)
        self.thinkers = 0  # how many think in this tick
        self.couples = 0  # how many mated in it
        self.misplaced: list[str] = []  # what this seed's land had no place for, at the start
        self.limits_knowledge = bool(self.model.kinds["knowledge"]["limited"].any())
        self.plots = math.prod(scenario.plots_shape()) if scenario.fungi.food else 0
        self._most_drops = int(self.model.spawners["most"].max(initial=0))
        state = empty_state(scenario, self.names)
        distances = np.zeros((1 + len(self.names.places), *state.terrain.shape), np.uint16)
        self.scratch = new_scratch(self.model, state, distances)
        self.adopt(state)

    def adopt(self, state: State, spare: int = 0) -> None:
        """All is allocated first: kernels would overrun a scratch that is short of its state."""
        scratch = new_scratch(self.model, state, self.scratch.distances)
        counters: Counters = only_row(state.counters)
        creature_bytes = tuple(as_bytes(getattr(state, name)) for name in CREATURE_TABLES)
        thing_bytes = (as_bytes(state.things),)
        names = state.actors["name"].tolist()
        actor_numbers = {name.decode(): number for number, name in enumerate(names, 1)}
        require_free(spare)
        self.state, self.scratch, self.counters = state, scratch, counters
        self.creature_bytes, self.thing_bytes = creature_bytes, thing_bytes
        self.actor_numbers = actor_numbers

    def make_room(self, creatures: int = 0, things: int = 0, spare: int = 0) -> None:
        """Make sure of room for these newcomers, and then for all that one tick can add, with
        `spare` bytes free beside. The pool is fitted to the population too.

        Kernels don't check bounds, so this is what keeps them inside their tables.
        """
        state, creatures = self.state, int(self.counters.creatures) + creatures
        self.pool.fit(creatures)
        born, dropped = self.most_added(creatures)
        creatures, things = creatures + born, things + int(self.counters.things) + dropped
        if creatures <= len(state.creatures) and things <= len(state.things):
            require_free(spare)
            return
        wanted = dict.fromkeys(CREATURE_TABLES, creatures) | {"things": things}
        longer: dict[str, Any] = {
            name: resized(getattr(state, name), rows * 3 // 2)
            for name, rows in wanted.items()
            if rows > len(getattr(state, name))
        }
        self.adopt(state._replace(**longer), spare)

    def most_added(self, creatures: int) -> tuple[int, int]:
        """By one tick: a child for every couple; and everyone's carcass, food and mushrooms."""
        born = creatures // 2
        return born, creatures + born + len(self.state.spawners) * self._most_drops + self.plots

    def in_parallel(self, stage: Callable[..., None], rows: int, *more: Any) -> None:
        """Run a kernel that writes only to its own creatures, over ranges of `rows`."""
        model, state, scratch = self.model, self.state, self.scratch
        self.pool.run(rows, lambda start, stop: stage(model, state, scratch, start, stop, *more))

    def actor_name(self, number: int, tick: int) -> str | None:
        """The name of the actor that had a number in a tick, unless it is long gone."""
        if number == NO_ACTOR or tick < self.state.actors[number - 1].since:
            return None
        return self.state.actors[number - 1].name.decode()

    def row_of(self, creature_id: int) -> int:
        if not isinstance(creature_id, int | np.integer) or isinstance(creature_id, bool):
            raise WildkinError(f"An id is one whole number, not a {type(creature_id).__name__}.")
        if not 0 <= creature_id < self.counters.next_id:
            raise WildkinError(
                f"No creature has had the id {creature_id!r}. world.creatures() lists the living."
            )
        rows = np.flatnonzero(self.state.creatures["id"][: self.counters.creatures] == creature_id)
        if not len(rows):
            raise CommandError(
                f"Creature {creature_id} is dead. world.deaths() has its cause.",
                "That creature is dead.",
            )
        return int(rows[0])
