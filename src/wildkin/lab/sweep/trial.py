"""One run of a sweep, as a worker does it. It reads and writes no file."""

import io
import json
import pickle
from dataclasses import dataclass
from typing import Any, NamedTuple

import polars as pl

from wildkin.engine.state import in_use
from wildkin.lab.code.functions import FunctionFailedError, Functions
from wildkin.lab.code.notation import DECIMALS
from wildkin.lab.measures.life_history import generation_time
from wildkin.lab.measures.living import diversity
from wildkin.lab.runs.record import versions
from wildkin.lab.sweep.columns import COUNTS, EVERYONE, outcomes
from wildkin.records.species_history import with_kinds
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.schema import Scenario
from wildkin.simulation import Simulation
from wildkin.world import World, simulation_of, world_of

OUTCOME = "wildkin.outcome"  # the key, in the metadata of a run's history, of its row as JSON
OWN = "own"  # the key, in that row, of the user's columns by measure
LOGGED = ""  # the logs' place among those measures
LOOK_SECONDS = 1  # between looks for an extinction


class Failure(NamedTuple):
    error: str
    versions: str
    place: tuple[str, int] | None = None  # the user's file and line


@dataclass(frozen=True)
class Trial:
    scenario: dict[str, Any]
    seed: int
    ticks: int
    stop_on_extinction: str | None
    labels: dict[str, int]  # the first columns of its history
    functions: bytes  # pickled, so that each run has copies of its own
    taken: frozenset[str]  # the columns of runs.parquet that a user's may not be named like

    def __call__(self) -> bytes | Failure:
        """Return the run's error, or else a Parquet file of its history and its outcome."""
        try:
            return self._run()
        except FunctionFailedError as error:
            return Failure(str(error), _versions(), error.place)
        except WildkinError as error:
            return Failure(str(error), _versions())
        except SystemExit as error:
            return Failure(f"One of your systems or logs called exit({error}).", _versions())
        except Exception as error:
            return Failure(f"{type(error).__name__}: {error}", _versions())

    def _run(self) -> bytes:
        scenario = Scenario(**self.scenario)
        simulation = StrictSimulation(scenario, self.seed)
        world = world_of(simulation)
        functions: Functions = pickle.loads(self.functions)
        older: dict[str, list[pl.DataFrame]] = {"history": [], "census": []}
        for name, parts in older.items():
            simulation.spill_log(name, parts.append)
        functions.set_up(world)
        functions.start_logs(world)
        if clashes := sorted(self.taken.intersection(simulation.loggers.logged)):
            raise WildkinError(f"The log {clashes[0]!r} is named like another column. Rename it.")
        extinct = self._advance(world)
        logs = {name: [*parts, simulation.log_tail(name)] for name, parts in older.items()}
        history, found = ending(world, logs, extinct)
        row = {name: found[name] for name in outcomes(scenario)}
        row |= {"tick": world.tick, "digest": world.digest(), "versions": _versions()}
        logged = {name: found[name] for name in simulation.loggers.logged}
        # Last, as a measure may change the world.
        if (measured := functions.measure(world, {*self.taken, *logged})) or logged:
            row[OWN] = {LOGGED: logged} | measured
        labels = {name: pl.lit(number, pl.Int64) for name, number in self.labels.items()}
        file = io.BytesIO()
        history.select(**labels, **{name: name for name in history.columns}).write_parquet(
            file, metadata={OUTCOME: json.dumps(row)}
        )
        return file.getvalue()

    def _advance(self, world: World) -> bool:
        """Whether the watched died out. Those that are yet to arrive have not."""
        who = self.stop_on_extinction
        if not who:
            world.step(max(0, self.ticks - world.tick))  # the setup may have taken some
            return not world.population
        have_lived = False
        while True:
            alive = world.population if who == EVERYONE else _count(world, who)
            have_lived |= alive > 0
            if (have_lived and not alive) or world.tick >= self.ticks:
                return have_lived and not alive
            world.step(min(world.scenario.ticks(LOOK_SECONDS), self.ticks - world.tick))


def ending(
    world: World, logs: dict[str, list[pl.DataFrame]], extinct: bool
) -> tuple[pl.DataFrame, dict[str, Any]]:
    """Return a run's history up to the present, and the built-in and logged values as it ends.

    `logs` has the history and the census, in parts.
    """
    now = {name: simulation_of(world).present(name) for name in logs}
    is_new = logs["history"][-1]["time"][-1] < world.time
    history, census = (
        pl.concat([*logs[name], *[now[name]] * is_new], how="diagonal_relaxed")
        for name in ("history", "census")
    )
    found = now["history"].row(0, named=True) | _measures(world) | {"extinct": extinct}
    return with_kinds(history, census, world.species(), world.scenario.kinds), found


class StrictSimulation(Simulation):
    def _report_refusal(self, message: str) -> None:
        """A run that missed its treatment must not be averaged with those that had it."""
        raise WildkinError(message)


def _versions() -> str:
    """The worker's own versions, which need not be the coordinator's."""
    return ", ".join(f"{name} {version}" for name, version in versions().items())


def _count(world: World, who: str) -> int:
    """Count the living of a kind or a guild, eggs included."""
    engine = simulation_of(world).engine
    creatures, kinds = in_use(engine.state).creatures, engine.names.kinds
    if who in kinds:
        return int((creatures["kind"] == kinds.index(who)).sum())
    return int((creatures["guild"] == COUNTS.index(who) - 1).sum()) if who in COUNTS else 0


def _measures(world: World) -> dict[str, Any]:
    variety = diversity(world).row(0, named=True)
    real = {name: variety[name] for name in ("shannon", "simpson", "genetic_diversity")}
    real["generation_time"] = None
    if not any(world.complete_from()[log] for log in ("births", "deaths")):
        real["generation_time"] = generation_time(world, by=None)["generation_time"][0]
    return {
        **{name: value and round(value, DECIMALS) for name, value in real.items()},
        **{f"kind_{name}": _count(world, name) for name in world.scenario.kinds},
    }
