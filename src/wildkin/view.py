"""What a user's system sees of the world, and how its changes get back in."""

import zlib
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from wildkin.core.errors import WildkinError, suggest
from wildkin.core.rng import uniforms
from wildkin.core.rows import Array
from wildkin.model.codes import FIRST_USER_STREAM, IDLE, Guild, labels
from wildkin.model.engine import Engine
from wildkin.model.state import in_use
from wildkin.records.tables import positions, seconds

_NUMBERS = ("id", "species", "x", "y", "generation", "energy", "body", "comfort")


class Options(NamedTuple):
    """This tick's options, an entry each. Only `score` may be changed."""

    creature: Array  # positions in the view's columns
    action: Array
    target: Array  # an id, or -1
    distance: Array
    score: Array


class View:
    """Columns of all creatures, in no particular order, valid for one call.

    They are copies. Needs that fall by themselves and the options' scores may be changed. Those
    are checked and written back when the call returns, so a system that fails changes nothing.
    """

    def __init__(self, engine: Engine, name: str, phase: str) -> None:
        self._engine, self._name, self._phase = engine, name, phase
        self._state = in_use(engine.state)
        self._columns: dict[str, Array] = {}
        self.tick = int(engine.tally.tick)
        self.time = float(seconds(engine, self.tick))
        self.dt = engine.model.dt

    def __len__(self) -> int:
        return len(self._state.creatures)

    @property
    def ids(self) -> Array:
        return self["id"]

    @property
    def columns(self) -> list[str]:
        names = self._engine.names
        needs, genes = (f"need_{n}" for n in names.needs), (f"gene_{n}" for n in names.genes)
        return [*_NUMBERS, "age", "kind", "guild", "action", *needs, *genes]

    def __getitem__(self, column: str) -> Array:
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

    def random(self, draw: int = 0) -> Array:
        """A number in [0, 1) for each creature, keyed by seed, tick, id, system and `draw`."""
        stream = FIRST_USER_STREAM + zlib.crc32(f"{self._name} {draw}".encode())
        return uniforms(self._engine.model.seed, self.tick, self.ids, stream, 1)[:, 0]

    @cached_property
    def options(self) -> Options:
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

    def _read(self, column: str) -> Array:
        names, rows = self._engine.names, self._state.creatures
        words = {"kind": names.kinds, "guild": labels(Guild), "action": (*names.actions, IDLE)}
        if column in ("x", "y"):
            return positions(self._engine, rows["x"], rows["y"])[column]
        if column in _NUMBERS:
            return rows[column]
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

    def _is_writable(self, column: str) -> bool:
        return column.startswith("need_") and bool(self._kinds_where_it_falls(column).any())

    def _write_back(self) -> None:
        kinds = self._state.creatures["kind"]
        rows = {
            c: self._kinds_where_it_falls(c)[kinds] for c in self._columns if self._is_writable(c)
        }
        changed = {column: self._columns[column][falling] for column, falling in rows.items()}
        if "options" in vars(self):
            changed["options.score"] = self.options.score
        for column, values in changed.items():
            if not np.isfinite(values).all():
                raise WildkinError(f"{column} was left with a value that is not finite.")
        for column, falling in rows.items():
            need = self._engine.names.needs.index(column[5:])
            self._state.needs[falling, need] = np.clip(changed[column], 0, 1)
        if "options.score" in changed:
            self._engine.scratch.options["score"][self._slots] = changed["options.score"]


UserSystem = Callable[[View], object]


def run_system(engine: Engine, system: UserSystem, name: str, phase: str) -> None:
    view = View(engine, name, phase)
    system(view)
    view._write_back()
