"""One run of a sweep, as a worker does it. It reads and writes no file."""

import io
import json
from dataclasses import dataclass
from typing import Any, NamedTuple

import polars as pl

from wildkin.engine.state import in_use
from wildkin.lab.measures.life_history import generation_time
from wildkin.lab.measures.living import diversity
from wildkin.lab.runs.record import versions
from wildkin.lab.sweep.columns import COUNTS, EVERYONE, outcomes
from wildkin.records import tables
from wildkin.records.history import take_samples
from wildkin.runtime.errors import WildkinError
from wildkin.scenario.schema import Scenario
from wildkin.simulation import Simulation
from wildkin.world import World, simulation_of, world_of

OUTCOME = "wildkin.outcome"  # the key, in the metadata of a run's history, of its row as JSON
LOOK_SECONDS = 1  # between looks for an extinction
_DECIMALS = 9  # the last bits of a sum depend on the worker's threads


class Failure(NamedTuple):
    error: str
    versions: str


@dataclass(frozen=True)
class Trial:
    scenario: dict[str, Any]
    seed: int
    ticks: int
    stop_on_extinction: str | None
    labels: dict[str, int]  # the first columns of its history

    def __call__(self) -> bytes | Failure:
        """Return the run's error, or else a Parquet file of its history and its outcome."""
        try:
            return self._run()
        except WildkinError as error:
            return Failure(str(error), _versions())
        except Exception as error:
            return Failure(f"{type(error).__name__}: {error}", _versions())

    def _run(self) -> bytes:
        scenario = Scenario(**self.scenario)
        simulation = StrictSimulation(scenario, self.seed)
        world = world_of(simulation)
        forgotten: list[pl.DataFrame] = []
        simulation.spill_log("history", forgotten.append)
        extinct = self._advance(world)
        history = pl.concat([*forgotten, simulation.log_tail("history")])
        last = tables.history(simulation.engine, *take_samples(simulation.engine)["history"])
        if history["time"][-1] < world.time:
            history = pl.concat([history, last])
        found = last.row(0, named=True) | _measures(world) | {"extinct": extinct}
        row = {name: found[name] for name in outcomes(scenario)}
        row |= {"tick": world.tick, "digest": world.digest(), "versions": _versions()}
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
            world.step(self.ticks)
            return not world.population
        have_lived = False
        while True:
            alive = world.population if who == EVERYONE else _count(world, who)
            have_lived |= alive > 0
            if (have_lived and not alive) or world.tick == self.ticks:
                return have_lived and not alive
            world.step(min(world.scenario.ticks(LOOK_SECONDS), self.ticks - world.tick))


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
        **{name: value and round(value, _DECIMALS) for name, value in real.items()},
        **{f"kind_{name}": _count(world, name) for name in world.scenario.kinds},
    }
