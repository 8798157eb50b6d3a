"""`wildkin run --code`: one run with the setup, logs and measures that a sweep would give it."""

import warnings
from pathlib import Path
from typing import Any

from wildkin.lab.code.functions import CodeFile
from wildkin.lab.code.notation import Window
from wildkin.lab.runs.opening import bare, warn_of_left_out
from wildkin.lab.runs.request import Request
from wildkin.lab.sweep.columns import outcomes
from wildkin.lab.sweep.experiment import Experiment
from wildkin.lab.sweep.measures import Measures
from wildkin.lab.sweep.trial import ending
from wildkin.records.user_logs import Cell
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.fields import LONG
from wildkin.scenario.schema import Scenario
from wildkin.simulation import Simulation
from wildkin.storage import saves
from wildkin.storage.snapshot import Snapshot
from wildkin.world import World, simulation_of, world_of


class RunCode:
    def __init__(self, path: Path, request: Request) -> None:
        self._path, file = path, CodeFile(path)
        scenario = request.scenario or saves.read(Path(request.source)).scenario
        # A short run may be a trial, or be carried on, so no window is too late for it.
        self._measures = Measures(
            Experiment(minutes=LONG), None, file, outcomes(scenario), [scenario.model_dump()]
        )
        self._functions = self._measures.functions
        self.fingerprints = self._functions.fingerprints()

    def open(
        self, source: Scenario | Path, seed: int, overrides: dict[str, Any], threads: int
    ) -> World:
        """A save has had its setup already."""
        if isinstance(source, Scenario):
            self._functions.set_up(world := World(source, seed, threads=threads))
        else:
            world = self._revive(saves.read(source), threads)
            simulation_of(world).override(overrides)
        self._functions.start_logs(world)
        return world

    def _revive(self, saved: Snapshot, threads: int) -> World:
        """The setup is tried on a new world to find the functions, and that takes up the save."""
        if not (saved.systems or saved.logged):
            return world_of(Simulation.from_snapshot(saved, {}, threads))
        try:
            with warnings.catch_warnings(action="ignore"):
                simulation = Simulation(saved.scenario, saved.seed)
        except WildkinError:
            simulation = bare(Simulation, saved)
        self._functions.set_up(world := world_of(simulation))
        if missing := [name for name in saved.systems if name not in simulation.systems.functions]:
            raise WildkinError(
                f"{self._path}: adds no system {missing[0]!r}, which the save needs."
            )
        warn_of_left_out(simulation, saved)
        simulation.restore(saved, threads=threads)
        return world

    def measure(self, world: World) -> dict[str, Cell]:
        """They are taken of a copy, so that a measure can't change what is saved."""
        measures, whole_from = self._measures, world.complete_from()["history"]
        if not measures.asked:
            return {}
        for name, window in measures.read.items():
            if isinstance(window, Window) and window.since < whole_from:
                raise WildkinError(
                    f"The measure {name!r} needs history that has been thinned. Raise "
                    "limits.history and limits.census, or take it from the table that --out writes."
                )
        world = world.fork()
        logs = {"history": [world.history()], "census": [world.census()]}
        history, row = ending(world, logs, not world.population)
        found = measures.read_from(row, lambda: history)
        found |= self._functions.measure(world, {*measures.taken, *row})
        groups = (found.get(name, {name: row.get(name)}) for name in measures.asked)
        return {name: cell for group in groups for name, cell in group.items()}
