"""What a user's system sees of the world, and how its changes get back in."""

import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from wildkin.core.errors import WildkinError, suggest
from wildkin.core.rng import uniforms
from wildkin.core.rows import Array
from wildkin.habitat.light import light
from wildkin.life.health import health
from wildkin.model.codes import FIRST_USER_STREAM, IDLE, Guild, labels
from wildkin.model.engine import Engine
from wildkin.model.state import in_use
from wildkin.records.extras import Extras, places_of, require_finite
from wildkin.records.tables import STAGES, positions, seconds, stages
from wildkin.scenario.commands import Command, vetted

MOST_COMMANDS = 100_000  # from one call
_NUMBERS = ("id", "species", "x", "y", "generation", "energy", "body", "comfort")
_STORED = (*_NUMBERS, "held", "controlled", "parent_a", "parent_b")
GROUND_COLUMNS = ("terrain", "elevation")  # a view has these, and the table of creatures doesn't


class Options:
    """This tick's options, an entry each. Only `score` may be changed."""

    __slots__ = ("_columns",)

    def __init__(self, columns: dict[str, Array]) -> None:
        self._columns = columns

    @property
    def creature(self) -> Array:
        """Positions in the view's columns."""
        return _lent(self._columns["creature"])

    @property
    def action(self) -> Array:
        return _lent(self._columns["action"])

    @property
    def target(self) -> Array:
        """An id, or -1."""
        return _lent(self._columns["target"])

    @property
    def distance(self) -> Array:
        return _lent(self._columns["distance"])

    @property
    def score(self) -> Array:
        return _lent(self._columns["score"])

    @score.setter
    def score(self, values: Array | float) -> None:
        self._columns["score"][:] = values


def _kept(values: Array, is_writable: bool = False) -> Array:
    copy = np.array(values)
    copy.flags.writeable = is_writable
    return copy


def _lent(kept: Array) -> Array:
    """The borrower can't change the shape, the type or the flags of what is kept."""
    return kept.view()


class View:
    """Columns of all creatures, in no particular order, valid for one call.

    They are copies. What may be changed is checked and written back when the call returns, so a
    system that fails changes nothing.
    """

    def __init__(self, engine: Engine, extras: Extras, name: str, phase: str) -> None:
        self._engine, self._extras, self._name, self._phase = engine, extras, name, phase
        self._tables, self._tick = in_use(engine.state), int(engine.tally.tick)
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
        names = self._engine.names
        needs, genes = (f"need_{n}" for n in names.needs), (f"gene_{n}" for n in names.genes)
        about = (*_STORED, "health", "age", "stage", "kind", "guild", "action", *GROUND_COLUMNS)
        return [*about, *needs, *genes, *self._extras.columns]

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
            if column not in self.columns:
                advice = suggest(str(column), self.columns)
                raise WildkinError(f"{column!r} is not a column. {advice}")
            self._columns[column] = _kept(self._read(column), self._is_writable(column))
        return _lent(self._columns[column])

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
        rows = self._tables.creatures
        return rows["y"].astype(np.intp), rows["x"].astype(np.intp)

    def apply(self, command: Command) -> None:
        """Have a command carried out as soon as this tick is whole."""
        self._require_current()
        if len(self._commands) >= MOST_COMMANDS:
            raise WildkinError(f"A system may give at most {MOST_COMMANDS:,} commands in a tick.")
        self._commands.append(vetted(command))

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
            self._options = self._read_options()
        return self._options

    def _read_options(self) -> Options:
        scratch = self._engine.scratch
        options = scratch.options[self._slots]
        columns = {
            "creature": scratch.thinkers[self._slots[0]],
            "action": np.array(self._engine.names.actions)[options["action"]],
            "target": options["target_id"],
            "distance": options["distance"] * self._engine.scenario.map.scale,
            "score": options["score"],
        }
        return Options({name: _kept(values, name == "score") for name, values in columns.items()})

    @cached_property
    def _slots(self) -> tuple[Array, ...]:
        scratch = self._engine.scratch
        counts = scratch.option_counts[: self._engine.thinkers]
        return np.nonzero(np.arange(scratch.options.shape[1]) < counts[:, None])

    def _require_current(self) -> None:
        if self._is_over:
            raise WildkinError("A view lasts for one call. Keep what you need in view.state.")

    @cached_property
    def _own(self) -> Extras:
        return self._extras.of(self._tables.creatures["id"])

    def _read(self, column: str) -> Array:
        names, rows = self._engine.names, self._tables.creatures
        words = {"kind": names.kinds, "guild": labels(Guild), "action": (*names.actions, IDLE)}
        if column in ("x", "y"):
            return positions(self._engine, rows["x"], rows["y"])[column]
        if column in _STORED:
            return rows[column]
        if column == "health":
            return health(self._engine.model, self._tables)
        if column in self._extras.columns:
            return self._own.columns[column]
        if column == "terrain":
            return np.array(names.terrain)[self._tables.terrain[self.tiles()]]
        if column == "elevation":
            return self._tables.elevation[self.tiles()]
        if column == "stage":
            return np.array(STAGES)[stages(self._engine, rows)]
        if column in words:
            return np.array(words[column])[rows[column]]
        if column == "age":
            return np.asarray(seconds(self._engine, self.tick - rows["born"]))
        table, name = f"{column[:4]}s", column[5:]
        code = getattr(names, table).index(name)
        present = getattr(self._engine.model, table)["present"][rows["kind"], code]
        return np.where(present, getattr(self._tables, table)[:, code], np.nan)

    def _kinds_where_it_falls(self, column: str) -> Array:
        laws = self._engine.model.needs[:, self._engine.names.needs.index(column[5:])]
        return np.asarray(laws["present"] & laws["falls"])

    def _is_falling_need(self, column: str) -> bool:
        return column.startswith("need_") and bool(self._kinds_where_it_falls(column).any())

    def _is_writable(self, column: str) -> bool:
        return column in self._extras.columns or self._is_falling_need(column)

    def _write_back(self) -> Extras:
        """Everything is checked before anything is written. Returns the extras as they now are."""
        kinds, extras = self._tables.creatures["kind"], self._extras
        needs = filter(self._is_falling_need, self._columns)
        rows = {column: self._kinds_where_it_falls(column)[kinds] for column in needs}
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

        for column, falling in rows.items():
            need = self._engine.names.needs.index(column[5:])
            self._tables.needs[falling, need] = np.clip(changed[column], 0, 1)
        if "options.score" in changed:
            self._engine.scratch.options["score"][self._slots] = changed["options.score"]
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
