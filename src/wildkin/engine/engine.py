"""One world's tables, together: what every system is given."""

from collections.abc import Callable
from typing import Any

import numpy as np

from wildkin.engine.build import build_model
from wildkin.engine.codes import NO_ACTOR
from wildkin.engine.feature import Features
from wildkin.engine.layout import Owner, layouts, owned_by
from wildkin.engine.names import Names
from wildkin.engine.scratch import new_scratch
from wildkin.engine.state import Counters, State
from wildkin.runtime.errors import TargetGoneError, WildkinError
from wildkin.runtime.memory import require_free
from wildkin.runtime.tables import Array, as_bytes, only_row, resized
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
        self.terms = {name: code for code, name in enumerate(names.terms)}
        self.model = build_model(features, scenario, names, seed)
        self.thinkers = 0  # how many think in this tick
        self.couples = 0  # the rows in use of `Scratch.couples`
        self.immigrants = 0  # how many arrived in this tick; they are the last rows
        self.misplaced: list[str] = []  # what this seed's land had no place for, at the start
        self.feature_things = sum(it.most_things(scenario) for it in self.enabled)  # in one tick
        self._feature_creatures = sum(it.most_creatures(scenario) for it in self.enabled)
        self._most_drops = int(self.model.spawners["most"].max(initial=0))
        self._largest_litter = scenario.largest_litter
        state = features.blank_state(scenario, names)
        grids = (it for name, it in state._asdict().items() if name not in layouts(State))
        self.grid_bytes = sum(grid.nbytes for grid in grids)  # of the features
        blanks = (
            as_bytes(layouts(state)[name].blank(1, *getattr(state, name).shape[1:]))
            for name in owned_by(state, "creatures")
        )
        self._blank_creature = [row if row.any() else None for row in blanks]
        fields = len(self.model.gaits), 1 + len(self.names.places)
        distances = np.zeros((*fields, *state.terrain.shape), np.uint16)
        self.scratch = new_scratch(self.model, state, distances)
        self.adopt(state)

    def adopt(self, state: State, spare: int = 0) -> None:
        """All is allocated first: kernels would overrun a scratch that is short of its state."""
        scratch = new_scratch(self.model, state, self.scratch.distances)
        counters: Counters = only_row(state.counters)
        creature_bytes, thing_bytes = _row_bytes(state, "creatures"), _row_bytes(state, "things")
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
        wanted = dict.fromkeys(owned_by(state, "creatures"), creatures)
        wanted |= dict.fromkeys(owned_by(state, "things"), things)
        longer: dict[str, Any] = {
            name: resized(getattr(state, name), rows * 3 // 2)
            for name, rows in wanted.items()
            if rows > len(getattr(state, name))
        }
        self.adopt(state._replace(**longer), spare)

    def runs(self, system: Callable[..., None]) -> bool:
        """Whether a system is the core's, or its feature is on."""
        return all(it in self.enabled for it in self.features if system in it.systems)

    def allocate(self, table: str) -> None:
        """Give each creature its row in a table that is `on_demand`, unless they have them."""
        rows = getattr(self.state, table)
        if not rows.shape[1]:
            self.state = self.state._replace(**{table: np.zeros((len(rows), 1), rows.dtype)})
            self.creature_bytes = _row_bytes(self.state, "creatures")

    def prepare_rows(self, count: int) -> None:
        """Give the declared defaults to the next free rows, for creatures about to be added."""
        first = int(self.counters.creatures)
        for rows, blank in zip(self.creature_bytes, self._blank_creature, strict=True):
            if blank is not None:
                rows[first : first + count] = blank

    def most_added(self, creatures: int) -> tuple[int, int]:
        """In one tick: the litters and immigrants; and each carcass, drop and feature's thing."""
        born = creatures // 2 * self._largest_litter + self._feature_creatures
        drops = len(self.state.spawners) * self._most_drops
        return born, creatures + born + drops + self.feature_things

    def in_parallel(self, stage: Callable[..., None], rows: int, *more: Any) -> None:
        """Run a kernel that writes only to its own creatures, over ranges of `rows`."""
        model, state, scratch = self.model, self.state, self.scratch
        if self.pool.in_use == 1:  # a small world's tick is mostly calls
            stage(model, state, scratch, 0, rows, *more)
        else:
            self.pool.run(rows, lambda *span: stage(model, state, scratch, *span, *more))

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
            raise TargetGoneError(
                f"Creature {creature_id} is dead. world.deaths() has its cause.",
                "That creature is dead.",
            )
        return int(rows[0])


def _row_bytes(state: State, owner: Owner) -> tuple[Array, ...]:
    return tuple(as_bytes(getattr(state, name)) for name in owned_by(state, owner))
