"""What a user's system sees of the world, and how its changes get back in."""

import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from wildkin.commands import Command, validated
from wildkin.engine.codes import FIRST_USER_STREAM
from wildkin.engine.columns import Column, named_actors
from wildkin.engine.dataframes import seconds
from wildkin.engine.engine import Engine
from wildkin.engine.state import in_use
from wildkin.features.seasons.date import Date, date_in
from wildkin.records.columns import read, world_columns
from wildkin.records.user_state import Extras, places_of, require_finite
from wildkin.runtime.errors import WildkinError, suggest
from wildkin.runtime.rng import uniforms
from wildkin.runtime.tables import Array
from wildkin.sim.land.light import light
from wildkin.sim.land.places import tiles_under
from wildkin.simulation.view.options import Options

MAX_COMMANDS = 100_000  # from one call


class View:
    """Columns of all creatures, in no particular order, valid for one call.

    They are copies. What may be changed is checked and written back when the call returns, so a
    system that fails changes nothing.
    """

    def __init__(self, engine: Engine, extras: Extras, name: str, phase: str) -> None:
        self._engine, self._extras, self._name, self._phase = engine, extras, name, phase
        self._tables, self._tick = in_use(engine.state), int(engine.counters.tick)
        self._is_over = False
        self._commands: list[Command] = []
        # Each of these is made when it is first asked for.
        self._columns: dict[str, Array] = {}
        self._options: Options | None = None
        self._state: dict[str, Any] | None = None

    def __len__(self) -> int:
        return len(self._tables.creatures)

    @property
    def ids(self) -> Array:
        return self["id"]

    @property
    def columns(self) -> list[str]:
        return list({**self._built_in, **self._extras.columns})

    @property
    def tick(self) -> int:
        return self._tick

    @property
    def time(self) -> float:
        """Simulated seconds since the start."""
        return float(seconds(self._engine, self._tick))

    @property
    def dt(self) -> float:
        """Simulated seconds in a tick."""
        return self._engine.model.dt

    @property
    def light(self) -> float:
        """From 0 at midnight to 1 at noon."""
        self._require_current()
        return float(light(self._engine.model, self._engine.state))

    @property
    def date(self) -> Date:
        """The year, the season, the day of the season and the hour."""
        self._require_current()
        return date_in(self._engine)

    @property
    def state(self) -> dict[str, Any]:
        """This system's own numbers and arrays, which are saved with the world."""
        self._require_current()
        if self._state is None:
            self._state = self._extras.state_of(self._name)
        return self._state

    @state.setter
    def state(self, state: dict[str, Any]) -> None:
        self._require_current()
        self._state = dict(state)

    def __getitem__(self, column: str) -> Array:
        self._require_current()
        if column not in self._columns:
            is_own = column in self._extras.columns
            values = np.array(self._own.columns[column]) if is_own else self._read(column)
            values.flags.writeable = is_own or self._is_falling_need(column)
            self._columns[column] = values
        return self._columns[column].view()  # so that its shape and flags can't be changed

    def __setitem__(self, column: str, values: Array | float) -> None:
        if not self[column].flags.writeable:
            raise WildkinError(f"{column} can't be changed by a system. Use a command for it.")
        self[column][:] = values

    def find(self, ids: Array) -> Array:
        """The position of each id in the columns, or -1 if that creature is not alive."""
        return places_of(np.asarray(ids), self.ids)

    def tiles(self) -> tuple[Array, Array]:
        """The row and column of the tile under each creature: an index into any [y, x] array."""
        self._require_current()
        return tiles_under(self._tables.creatures)

    def apply(self, command: Command) -> None:
        """Have a command carried out as soon as this tick is whole."""
        self._require_current()
        if len(self._commands) >= MAX_COMMANDS:
            raise WildkinError(f"A system may give at most {MAX_COMMANDS:,} commands in a tick.")
        self._commands.append(validated(command))

    def random(self, draw: int = 0) -> Array:
        """A number in [0, 1) for each creature, keyed by seed, tick, id, system and `draw`."""
        stream = FIRST_USER_STREAM + zlib.crc32(f"{self._name} {draw}".encode())
        return uniforms(self._engine.model.seed, self.tick, self.ids, stream, 1)[:, 0]

    @property
    def options(self) -> Options:
        self._require_current()
        if self._phase != "score":
            raise WildkinError('Options exist only for a system added with after="score".')
        if self._options is None:
            self._options = Options(self._engine)
        return self._options

    def _require_current(self) -> None:
        if self._is_over:
            raise WildkinError("A view lasts for one call. Keep what you need in view.state.")

    @cached_property
    def _own(self) -> Extras:
        return self._extras.of(self._tables.creatures["id"])

    @cached_property
    def _built_in(self) -> dict[str, Column]:
        return world_columns(self._engine, "view")

    def _read(self, name: str) -> Array:
        if name not in self._built_in:
            raise WildkinError(f"{name!r} is not a column. {suggest(str(name), self.columns)}")
        column = self._built_in[name]
        values = read(self._engine, column, np.arange(len(self)))
        if column.type == "word":
            values = np.array(column.words_in(self._engine.names))[values]
        elif column.type == "actor":
            codes, names = named_actors(self._engine, values)
            values = np.array(names)[codes]
        return np.array(values)

    def _is_falling_need(self, column: str) -> bool:
        return column.startswith("need_") and bool(self._falls_by_kind(column).any())

    def _falls_by_kind(self, column: str) -> Array:
        """For each kind, whether this need falls by itself. A system may change only those."""
        params = self._engine.model.needs[:, self._engine.names.needs.index(column[5:])]
        return np.asarray(params["present"] & params["falls"])

    def _write_back(self) -> Extras:
        """Check every change, then write them all. Return the user's updated state."""
        kinds, extras = self._tables.creatures["kind"], self._extras
        needs = filter(self._is_falling_need, self._columns)
        rows = {column: self._falls_by_kind(column)[kinds] for column in needs}
        changed = {column: self._columns[column][falling] for column, falling in rows.items()}
        own = {c: values.copy() for c, values in self._columns.items() if c in extras.columns}
        if self._options is not None:
            changed["options.score"] = self._options.score
        for column, values in (changed | own).items():
            require_finite(column, values)
        if own:
            extras = replace(self._own, columns=self._own.columns | own)
        if self._state is not None:
            extras = extras.with_state(self._name, self._state)

        if self._options is not None:  # first, as it may be refused memory
            self._options._write_back()
        for column, falling in rows.items():
            need = self._engine.names.needs.index(column[5:])
            self._tables.needs[falling, need] = np.clip(changed[column], 0, 1)
        return extras


UserSystem = Callable[[View], object]


def call(
    system: UserSystem, name: str, phase: str, engine: Engine, extras: Extras
) -> tuple[Extras, list[Command]]:
    """Show a system the world and take in its changes. Returns what it keeps, and its commands."""
    view = View(engine, extras, name, phase)
    try:
        system(view)
    finally:
        view._is_over = True
    return view._write_back(), view._commands
