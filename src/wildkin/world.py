"""World: the public face of a Simulation."""

from __future__ import annotations

import math
import os
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property, partial
from numbers import Real
from pathlib import Path
from typing import Any

from wildkin.commands import Command
from wildkin.engine.names import code_of
from wildkin.records.frames.events import EventReader
from wildkin.records.frames.frame import Frame
from wildkin.records.frames.pace import Pace
from wildkin.records.frames.picture import Area, checked_area
from wildkin.records.user_logs import number_of
from wildkin.runtime.errors import WildkinError, suggest
from wildkin.runtime.schedule import Profile
from wildkin.scenario.commands import Added
from wildkin.scenario.loader import ScenarioSource, load_scenario, shipped_names
from wildkin.simulation import Simulation
from wildkin.simulation.loggers import Logger
from wildkin.simulation.read_only import ReadOnlyWorld
from wildkin.simulation.read_only import simulation_of as simulation_of
from wildkin.simulation.view import UserSystem
from wildkin.storage import attachments, saves, whole_logs
from wildkin.warmup import warm_up


class World(ReadOnlyWorld):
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
        super().__init__(Simulation(rules, seed, threads))

    def _repr_html_(self) -> str:
        from wildkin.lab.reports.notebook import card  # Matplotlib is slow to import

        return card(self._simulation)

    @contextmanager
    def profile(self) -> Iterator[Profile]:
        """Time each system, yours too, in the ticks that run inside the block."""
        outer, self._simulation.profile = self._simulation.profile, Profile()
        try:
            yield self._simulation.profile
        finally:
            self._simulation.profile = outer

    def step(self, ticks: int = 1) -> None:
        """Ctrl-C, or an error in one of your systems, stops this only once the tick is whole."""
        self._simulation.step(ticks)

    def apply(self, command: Command) -> Added:
        """Make a change now, and log it. Returns the ids of any creatures that it added.

        The list's attribute `taken` says what Harvest or RemoveThing took.
        """
        return self._simulation.apply(command)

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
        self._simulation.require_between_ticks("advance")
        area, (pace, reader) = checked_area(area), self._loop

        def one_tick() -> None:
            self.step()
            reader.collect(self._engine, self._simulation.journal)

        ticks, dropped = pace.run(seconds, budget, one_tick)
        frame = self._simulation.frame(area, pace.share, reader)
        frame.ticks, frame.dropped = ticks, dropped
        return frame

    @cached_property
    def _loop(self) -> tuple[Pace, EventReader]:
        warm_up("wild", for_host=True)
        self._simulation.prepare_for_frames()
        return Pace(self.scenario.time.tick), EventReader(self._engine, self._simulation.journal)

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
        self._simulation.require_between_ticks("add_system")
        label = str(name or getattr(system, "__name__", "system"))
        self._simulation.systems.add(self._simulation.schedule, system, label, after, state)

    def add_column(self, name: str, *, start: float = 0) -> None:
        """Give every creature, now and to come, a number for your systems to keep."""
        self._simulation.require_between_ticks("add_column")
        self._simulation.systems.extras = self._simulation.systems.extras.with_column(name, start)

    def add_log(self, name: str, measure: Callable[[World], object] | str | None = None) -> None:
        """Add a column to history, from now on: a function of the world that returns a number.

        Or name a column of `creatures()`, by default `name` itself. Its mean is logged as `name`,
        and its mean in each kind as `name_KIND`.
        """
        if not (isinstance(name, str) and name.isidentifier() and len(name) <= 40):
            raise WildkinError(f"{name!r} must be a name: up to 40 letters, digits and _.")
        if callable(measure):
            logger = Logger((name,), partial(_ask, measure))
        else:
            column, kinds = name if measure is None else measure, tuple(self.scenario.kinds)
            types = self.creatures().schema.items()
            known = [key for key, it in types if it.is_numeric() or it.to_python() is bool]
            if column not in known:
                hint = suggest(str(column), known)
                raise WildkinError(f"Creatures have no column of numbers named {column!r}. {hint}")
            columns = (name, *(f"{name}_{kind}" for kind in kinds))
            logger = Logger(columns, partial(_means, column, kinds))
        self._simulation.add_logger(name, logger)

    def system_state(self, name: str) -> dict[str, Any]:
        """A copy of what one of your systems keeps in `view.state`."""
        code_of(name, tuple(self._simulation.systems.functions), "one of your systems")
        return self._simulation.systems.extras.state_of(name)

    def check(self) -> None:
        """Raise if an invariant is broken."""
        self._simulation.check()

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole world to one file, which `wildkin.load` opens.

        It replaces only a save. Over the game that it was loaded from, it keeps the game's parts.
        """
        file = Path(path)
        if file.suffix.lower() == ".toml":
            raise WildkinError(f"{path}: is named like a scenario. End a save's name in .wildkin.")
        simulation = self._simulation
        attachments.require_own_save(file, simulation.opened)
        kept = attachments.to_keep(file, simulation.opened, simulation.systems.phases)
        simulation.write(file, kept)

    def fork(self) -> World:
        """An independent copy, with the same systems."""
        twin = object.__new__(type(self))
        twin.__setstate__(self._simulation.fork())
        return twin

    def __getstate__(self) -> Simulation:
        return self._simulation

    def __setstate__(self, simulation: Simulation) -> None:
        self._simulation = simulation

    def __copy__(self) -> World:
        return self.fork()


def _ask(measure: Callable[[World], object], simulation: Simulation) -> list[float]:
    return [number_of(measure(world_of(simulation)))]


def _means(column: str, kinds: tuple[str, ...], simulation: Simulation) -> list[float]:
    rows = world_of(simulation).creatures().select("kind", value=column).drop_nulls()
    values, of_kind = rows["value"].to_numpy().astype(float), rows["kind"]
    groups = (values, *(values[(of_kind == kind).to_numpy()] for kind in kinds))
    return [math.fsum(it) / len(it) if len(it) else math.nan for it in groups]


def world_of(simulation: Simulation) -> World:
    """The public face of a simulation, which it shares."""
    world = World.__new__(World)
    world.__setstate__(simulation)
    return world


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
    saved = whole_logs.with_rows_beside(saved, Path(path))
    simulation = Simulation.from_snapshot(saved, systems, threads)
    simulation.opened.add(game)
    simulation.override(overrides)
    return world_of(simulation)


def _require_no_scenario(path: str) -> None:
    if (path.lower().endswith(".toml") or path in shipped_names()) and not zipfile.is_zipfile(path):
        raise WildkinError(
            f"{path}: is a scenario, and load opens saves. "
            f"Start a world of it with wildkin.World({path!r})."
        )
