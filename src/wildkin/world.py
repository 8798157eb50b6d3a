"""World: the public face of the engine."""

from __future__ import annotations

import copy
import math
import os
import warnings
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from numbers import Real
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from wildkin.engine.names import code_of
from wildkin.features.actors import report
from wildkin.records import columns, fauna, feelings, invariants, tables
from wildkin.records.frames.events import EventReader
from wildkin.records.frames.frame import Frame
from wildkin.records.frames.pace import Pace
from wildkin.records.frames.picture import Area, in_tiles, picture
from wildkin.records.ledger import balance_sheet
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.numbers import whole
from wildkin.runtime.schedule import Profile
from wildkin.runtime.tables import Array
from wildkin.scenario.advice import lack_of_water
from wildkin.scenario.commands import Command
from wildkin.scenario.loader import ScenarioSource, load_scenario, shipped_names
from wildkin.scenario.schema import Scenario
from wildkin.sim.land.light import light
from wildkin.simulation import Simulation
from wildkin.simulation.explanation import Explanation, explain
from wildkin.simulation.view import UserSystem
from wildkin.storage import attachments, saves, snapshot, whole_logs
from wildkin.warmup import rehearse

if TYPE_CHECKING:
    import polars as pl


class World(Simulation):
    """A running ecosystem. The same scenario, seed and commands always give the same one."""

    def __init__(
        self,
        scenario: ScenarioSource = "wild",
        seed: int = 0,
        *,
        overrides: Mapping[str, Any] | None = None,
        threads: int = 1,
    ) -> None:
        """`scenario` is a shipped one's name, a TOML file's path, or a Scenario."""
        rules = load_scenario(scenario, overrides)
        super().__init__(rules, whole("seed", seed), threads)
        for note in lack_of_water(rules):
            if "water" not in self.terrain():  # an intervention may have painted some
                warnings.warn(note, RuntimeWarning, stacklevel=2)

    def __repr__(self) -> str:
        about = f"seed {self.seed}, tick {self.tick}, population {self.population}"
        return f"<World {self.scenario.name!r}: {about}>"

    def _repr_html_(self) -> str:
        from wildkin.lab.reports.notebook import card  # Matplotlib is slow to import

        return card(self)

    @property
    def scenario(self) -> Scenario:
        return self._engine.scenario

    @property
    def seed(self) -> int:
        return self._engine.model.seed

    @property
    def time(self) -> float:
        """Simulated seconds since the start."""
        return float(tables.seconds(self._engine, self.tick))

    @property
    def light(self) -> float:
        """From 0 at midnight to 1 at noon."""
        return float(light(self._engine.model, self._engine.state))

    @property
    def population(self) -> int:
        """Eggs are counted."""
        return int(self._engine.counters.creatures)

    @contextmanager
    def profile(self) -> Iterator[Profile]:
        """Time each system, yours too, in the ticks that run inside the block."""
        outer, self._profile = self._profile, Profile()
        try:
            yield self._profile
        finally:
            self._profile = outer

    def run(self, minutes: float) -> None:
        """Step through this much simulated time."""
        if not isinstance(minutes, Real) or not 0 <= minutes < math.inf:
            raise WildkinError(f"minutes must be a number, 0 or more, not {minutes!r}.")
        self.step(round(minutes * 60 / self.scenario.time.tick))

    def advance(
        self, seconds: float, area: Area | None = None, *, budget: float | None = None
    ) -> Frame:
        """Run the ticks that a game's frame makes due, and return what to draw in `area`.

        `budget` is in real seconds: by default a quarter of `seconds`. With math.inf, every tick
        that is due runs, so the result doesn't depend on the machine.
        """
        self._require_between_ticks("advance")
        area, (pace, reader) = in_tiles(self._engine, area), self._loop

        def one_tick() -> None:
            self.step()
            reader.collect(self._engine, self._journal)

        ticks, dropped = pace.run(seconds, budget, one_tick)
        frame = self._frame(area, pace.share, reader)
        frame.ticks, frame.dropped = ticks, dropped
        return frame

    def _frame(self, tiles: Area, share: float, reader: EventReader) -> Frame:
        frame = picture(self._engine, tiles, share)
        frame.events, frame.missed_events = reader.take(self._engine, self._journal)
        return frame

    @cached_property
    def _loop(self) -> tuple[Pace, EventReader]:
        rehearse()
        return Pace(self.scenario.time.tick), EventReader(self._engine, self._journal)

    def add_system(
        self,
        system: UserSystem,
        *,
        name: str | None = None,
        after: str = "score",
        state: Mapping[str, Any] | None = None,
    ) -> None:
        """Call `system(view)` in every tick, at the end of the phase `after`.

        `state` is what `view.state` begins as: numbers and NumPy arrays, by name.
        """
        self._require_between_ticks("add_system")
        label = str(name or getattr(system, "__name__", "system"))
        self._systems.add(self._schedule, system, label, after, state)

    def add_column(self, name: str, *, start: float = 0) -> None:
        """Give every creature, now and to come, a number for your systems to keep."""
        self._require_between_ticks("add_column")
        self._systems.extras = self._systems.extras.with_column(name, start)

    def system_state(self, name: str) -> dict[str, Any]:
        """A copy of what one of your systems keeps in `view.state`."""
        code_of(name, tuple(self._systems.functions), "one of your systems")
        return self._systems.extras.state_of(name)

    def creatures(self) -> pl.DataFrame:
        """A row for each creature or egg, with your own columns too."""
        return columns.creatures(self._engine, self._systems.current().columns)

    def food(self) -> pl.DataFrame:
        """A row for each piece of food on the map."""
        return tables.food(self._engine)

    def mushrooms(self) -> pl.DataFrame:
        """The pieces of food that are fungi, with their genes."""
        return tables.mushrooms(self._engine)

    def objects(self) -> pl.DataFrame:
        """A row for each toy, bed or other object, with its user."""
        return tables.objects(self._engine)

    def actors(self) -> pl.DataFrame:
        """The entities that the host has placed."""
        return report.actors(self._engine)

    def memories(self) -> pl.DataFrame:
        """The places that each creature knows of, where knowledge is limited."""
        return tables.memories(self._engine)

    def emotions(self) -> pl.DataFrame:
        """What each creature feels now, the strongest first, where emotions are enabled."""
        return feelings.emotions(self._engine)

    def calls(self) -> pl.DataFrame:
        """How many calls of each sort each living creature has made, and when it last did."""
        return feelings.calls(self._engine)

    def spawners(self) -> pl.DataFrame:
        """Where each spawner stands."""
        return tables.spawners(self._engine)

    def scent(self) -> pl.DataFrame:
        """The strongest mark in each scented cell, which x and y place by its north-west tile."""
        return tables.scent(self._engine)

    def species(self) -> pl.DataFrame:
        """A row for each species, living or not."""
        return tables.species(self._engine)

    def history(self) -> pl.DataFrame:
        """Counts and means by guild, every `time.history_interval`. Old rows are thinned."""
        return self._log("history")

    def census(self) -> pl.DataFrame:
        """Each living species' population, at each row of history."""
        return self._log("census")

    def births(self) -> pl.DataFrame:
        """A row for each birth or laid egg, with its parents and genes."""
        return self._log("births")

    def deaths(self) -> pl.DataFrame:
        """A row for each death, with its cause."""
        return self._log("deaths")

    def events(self) -> pl.DataFrame:
        """The latest births, meals, attacks and other happenings."""
        return self._log("events")

    def _log(self, name: str) -> pl.DataFrame:
        return tables.OF_LOG[name](self._engine, *self._journal.logs[name].columns)

    def _spill_to(self, name: str, write: Callable[[pl.DataFrame], None]) -> None:
        """Hand over, in order and once each, the rows of a log that come before its `_tail`."""
        log, to_frame = self._journal.logs[name], tables.OF_LOG[name]
        log.spill = lambda *columns: write(to_frame(self._engine, *columns))
        if len(log.head[0]):
            log.spill(*log.head)

    def _tail(self, name: str) -> pl.DataFrame:
        return tables.OF_LOG[name](self._engine, *self._journal.logs[name].tail)

    def commands(self) -> list[tuple[int, Command]]:
        """The commands applied so far, each with its tick. Interventions are not among them."""
        return list(self._journal.commands)

    def complete_from(self) -> dict[str, float]:
        """The time from which each log, and the list of commands, has every row."""
        ticks = self._journal.complete_from()
        return {name: float(tables.seconds(self._engine, first)) for name, first in ticks.items()}

    def death_toll(self) -> pl.DataFrame:
        """All deaths since the start, counted by guild and cause."""
        return tables.death_toll(self._engine)

    def ledger(self) -> dict[str, float]:
        """Energy since the start: grown and imported sum to the same as the other entries."""
        return balance_sheet(self._engine.state)

    def terrain(self) -> Array:
        """Each tile's terrain, by name, as [y, x]."""
        return np.array(self._engine.names.terrain, object)[self._engine.state.terrain]

    def elevation(self) -> Array:
        """Each tile's elevation from 0 to 1, as [y, x]."""
        return self._engine.state.elevation.copy()

    def explain(self, creature_id: int) -> Explanation:
        """A creature's needs, ranked options and plan. Print it to read them as sentences."""
        return explain(self._engine, self._engine.row_of(creature_id))

    def export(self, creature_id: int) -> dict[str, Any]:
        """A copy of a creature, as plain JSON data, for any world's `Release`."""
        return fauna.export(self._engine, creature_id).model_dump(mode="json")

    def fauna(self) -> dict[str, Any]:
        """The living species as a fauna pack, in plain JSON data."""
        return fauna.pack(self._engine).model_dump(mode="json")

    def check(self) -> None:
        """Raise if an invariant is broken."""
        self._require_between_ticks("check")
        invariants.check(self._engine.model, self._engine.state)

    def digest(self) -> str:
        """A hash of the whole state."""
        return snapshot.digest(self._engine, self._systems.current())

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole world to one file, which `wildkin.load` opens.

        It replaces only a save. Over the game that it was loaded from, it keeps the game's parts.
        """
        file = Path(path)
        if file.suffix.lower() == ".toml":
            raise WildkinError(f"{path}: is named like a scenario. End a save's name in .wildkin.")
        attachments.require_own_save(file, self._opened)
        self._write(file, attachments.to_keep(file, self._opened, self._systems.phases))

    def _write(self, path: Path, attached: dict[str, bytes]) -> None:
        saved = self._snapshot("save")
        saves.require_sound(self._engine.model, saved)
        attachments.write(path, saved, attached)
        if attached:
            self._opened.add(attachments.fingerprint(path))

    @cached_property
    def _opened(self) -> set[str | None]:
        """The fingerprints of the games that this world may be saved over."""
        return set()

    def fork(self) -> World:
        """An independent copy, with the same systems."""
        twin = copy.copy(self)
        twin._opened = self._opened
        return twin


def load(
    path: str | os.PathLike[str],
    *,
    systems: Mapping[str, UserSystem] | None = None,
    overrides: Mapping[str, Any] | None = None,
    threads: int = 1,
) -> World:
    """Open a save. `systems` gives the function for each system that the world had, by name."""
    _require_no_scenario(os.fspath(path))
    game = attachments.fingerprint(Path(path))
    saved, systems = saves.read(Path(path)), systems or {}
    if not isinstance(systems, Mapping):
        raise WildkinError('systems must be a dict of functions by name, such as {"panic": panic}.')
    if missing := [name for name in saved.systems if name not in systems]:
        raise WildkinError(
            f"{path}: needs the systems {', '.join(missing)}. "
            f"Open it from Python with wildkin.load(path, systems={{{missing[0]!r}: ...}})."
        )
    if extra := [name for name in systems if name not in saved.systems]:
        raise WildkinError(f"{path}: has no system {extra[0]!r}. Use add_system after loading.")
    world = World._of(whole_logs.with_rows_beside(saved, Path(path)), systems, threads)
    world._opened.add(game)
    world._override(overrides)
    return world


def _require_no_scenario(path: str) -> None:
    if (path.lower().endswith(".toml") or path in shipped_names()) and not zipfile.is_zipfile(path):
        raise WildkinError(
            f"{path}: is a scenario, and load opens saves. "
            f"Start a world of it with wildkin.World({path!r})."
        )
