"""What a user's system sees of the world, and how its changes get back in."""

import zlib
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple, get_args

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
from wildkin.scenario.commands import Command

MOST_COMMANDS = 100_000  # from one call
_COMMANDS = get_args(Command)[0]
_NUMBERS = ("id", "species", "x", "y", "generation", "energy", "body", "comfort")
_STORED = (*_NUMBERS, "held", "controlled", "parent_a", "parent_b")
GROUND_COLUMNS = ("terrain", "elevation")  # a view has these, and the table of creatures doesn't


class Options(NamedTuple):
    """This tick's options, an entry each. Only `score` may be changed."""

    creature: Array  # positions in the view's columns
    action: Array
    target: Array  # an id, or -1
    distance: Array
    score: Array


class View:
    """Columns of all creatures, in no particular order, valid for one call.

    They are copies. What may be changed is checked and written back when the call returns, so a
    system that fails changes nothing.
    """

    def __init__(self, engine: Engine, extras: Extras, name: str, phase: str) -> None:
        self._engine, self._extras, self._name, self._phase = engine, extras, name, phase
        self._commands: list[Command] = []
        self._is_over = False
        self._state = in_use(engine.state)
        self._columns: dict[str, Array] = {}
        self.tick = int(engine.tally.tick)
        self.time = float(seconds(engine, self.tick))
        self.dt = engine.model.dt

    def __enter__(self) -> "View":
        return self

    def __exit__(self, *_: object) -> None:
        self._is_over = True

    def __len__(self) -> int:
        return len(self._state.creatures)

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
    def light(self) -> float:
        """From 0 at midnight to 1 at noon."""
        self._require_current()
        return float(light(self._engine.model, self._engine.state))

    @cached_property
    def state(self) -> dict[str, Any]:
        """This system's own numbers and arrays, which are saved with the world."""
        return self._extras.state_of(self._name)

    def __getitem__(self, column: str) -> Array:
        self._require_current()
        if column not in self._columns:
            if column not in self.columns:
                raise WildkinError(f"{column!r} is not a column. {suggest(column, self.columns)}")
            self._columns[column] = np.array(self._read(column))
            self._columns[column].flags.writeable = self._is_writable(column)
        return self._columns[column]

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
        rows = self._state.creatures
        return rows["y"].astype(np.intp), rows["x"].astype(np.intp)

    def apply(self, command: Command) -> None:
        """Have a command carried out as soon as this tick is whole."""
        self._require_current()
        if not isinstance(command, _COMMANDS):
            raise WildkinError(f"{command!r} is not a command. Use one from wildkin.commands.")
        if len(self._commands) >= MOST_COMMANDS:
            raise WildkinError(f"A system may give at most {MOST_COMMANDS:,} commands in a tick.")
        self._commands.append(command)

    def random(self, draw: int = 0) -> Array:
        """A number in [0, 1) for each creature, keyed by seed, tick, id, system and `draw`."""
        stream = FIRST_USER_STREAM + zlib.crc32(f"{self._name} {draw}".encode())
        return uniforms(self._engine.model.seed, self.tick, self.ids, stream, 1)[:, 0]

    @cached_property
    def options(self) -> Options:
        self._require_current()
        if self._phase != "score":
            raise WildkinError('Options exist only for a system added with after="score".')
        scratch = self._engine.scratch
        options = scratch.options[self._slots]
        fixed = (
            scratch.thinkers[self._slots[0]],
            np.array(self._engine.names.actions)[options["action"]],
            np.array(options["target_id"]),
            options["distance"] * self._engine.scenario.map.scale,
        )
        for column in fixed:
            column.flags.writeable = False
        return Options(*fixed, np.array(options["score"]))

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
        return self._extras.of(self._state.creatures["id"])

    def _read(self, column: str) -> Array:
        names, rows = self._engine.names, self._state.creatures
        words = {"kind": names.kinds, "guild": labels(Guild), "action": (*names.actions, IDLE)}
        if column in ("x", "y"):
            return positions(self._engine, rows["x"], rows["y"])[column]
        if column in _STORED:
            return rows[column]
        if column == "health":
            return health(self._engine.model, self._state)
        if column in self._extras.columns:
            return self._own.columns[column]
        if column == "terrain":
            return np.array(names.terrain)[self._state.terrain[self.tiles()]]
        if column == "elevation":
            return self._state.elevation[self.tiles()]
        if column == "stage":
            return np.array(STAGES)[stages(self._engine, rows)]
        if column in words:
            return np.array(words[column])[rows[column]]
        if column == "age":
            return np.asarray(seconds(self._engine, self.tick - rows["born"]))
        table, name = f"{column[:4]}s", column[5:]
        code = getattr(names, table).index(name)
        present = getattr(self._engine.model, table)["present"][rows["kind"], code]
        return np.where(present, getattr(self._state, table)[:, code], np.nan)

    def _kinds_where_it_falls(self, column: str) -> Array:
        laws = self._engine.model.needs[:, self._engine.names.needs.index(column[5:])]
        return np.asarray(laws["present"] & laws["falls"])

    def _is_falling_need(self, column: str) -> bool:
        return column.startswith("need_") and bool(self._kinds_where_it_falls(column).any())

    def _is_writable(self, column: str) -> bool:
        return column in self._extras.columns or self._is_falling_need(column)

    def _write_back(self) -> Extras:
        """Everything is checked before anything is written. Returns the extras as they now are."""
        kinds, extras = self._state.creatures["kind"], self._extras
        needs = filter(self._is_falling_need, self._columns)
        rows = {column: self._kinds_where_it_falls(column)[kinds] for column in needs}
        changed = {column: self._columns[column][falling] for column, falling in rows.items()}
        own = {c: values.copy() for c, values in self._columns.items() if c in extras.columns}
        if "options" in vars(self):
            changed["options.score"] = self.options.score
        for column, values in (changed | own).items():
            require_finite(column, values)
        if own:
            extras = replace(self._own, columns=self._own.columns | own)
        if "state" in vars(self):
            extras = extras.with_state(self._name, self.state)

        for column, falling in rows.items():
            need = self._engine.names.needs.index(column[5:])
            self._state.needs[falling, need] = np.clip(changed[column], 0, 1)
        if "options.score" in changed:
            self._engine.scratch.options["score"][self._slots] = changed["options.score"]
        return extras


UserSystem = Callable[[View], object]
