"""The members of World that only read it: its clock, its tables and its explanations."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from wildkin.commands import Command
from wildkin.engine import dataframes
from wildkin.engine.engine import Engine
from wildkin.engine.ledger import balance_sheet
from wildkin.features.actors import report
from wildkin.features.calls.report import calls
from wildkin.features.emotions.report import emotions
from wildkin.features.fences.report import fences
from wildkin.features.fungi.report import mushrooms
from wildkin.features.memory.report import memories
from wildkin.features.scent.report import scent
from wildkin.features.seasons.date import Date, date_in
from wildkin.records import columns, fauna, food_web, genotypes, tables
from wildkin.records.extinctions import extinctions
from wildkin.records.species_history import history_by
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array
from wildkin.scenario.parameters import ParameterValues
from wildkin.scenario.schema import Scenario
from wildkin.simulation import Simulation
from wildkin.simulation.explanation import Explanation

if TYPE_CHECKING:
    import polars as pl


class ReadOnlyWorld:
    """Figures take this class and not World, so that a World can draw itself in a notebook."""

    def __init__(self, simulation: Simulation) -> None:
        self._simulation = simulation

    @property
    def _engine(self) -> Engine:
        return self._simulation.engine

    def __repr__(self) -> str:
        about = f"seed {self.seed}, tick {self.tick}, population {self.population}"
        return f"<World {self.scenario.name!r}: {about}>"

    @property
    def scenario(self) -> Scenario:
        return self._simulation.scenario

    @property
    def parameters(self) -> dict[str, Any]:
        """A copy of the scenario's `[parameters]`, which are your own."""
        return ParameterValues(self.scenario.parameters)

    @property
    def seed(self) -> int:
        return self._simulation.seed

    @property
    def tick(self) -> int:
        return self._simulation.tick

    @property
    def time(self) -> float:
        """Simulated seconds since the start."""
        return self._simulation.time

    @property
    def light(self) -> float:
        """From 0 at midnight to 1 at noon."""
        return self._simulation.light

    @property
    def date(self) -> Date:
        """The year, the season, the day of the season and the hour."""
        return date_in(self._engine)

    @property
    def population(self) -> int:
        """Eggs are counted."""
        return self._simulation.population

    def creatures(self) -> pl.DataFrame:
        """A row for each creature or egg, with your own columns too."""
        return columns.creatures(self._engine, self._simulation.systems.current().columns)

    def food(self) -> pl.DataFrame:
        """A row for each piece of food on the map."""
        return tables.food(self._engine)

    def plants(self) -> pl.DataFrame:
        """A row for each tile of ground cover, placed at the tile's middle."""
        return tables.plants(self._engine)

    def mushrooms(self) -> pl.DataFrame:
        """The pieces of food that are fungi, with their genes."""
        return mushrooms(self._engine)

    def objects(self) -> pl.DataFrame:
        """A row for each toy, bed or other object, with its user."""
        return tables.objects(self._engine)

    def actors(self) -> pl.DataFrame:
        """The entities that the host has placed."""
        return report.actors(self._engine)

    def memories(self) -> pl.DataFrame:
        """The places that each creature knows of, where knowledge is limited."""
        return memories(self._engine)

    def emotions(self) -> pl.DataFrame:
        """What each creature feels now, the strongest first, where emotions are enabled."""
        return emotions(self._engine)

    def calls(self) -> pl.DataFrame:
        """How many calls of each sort each living creature has made, and when it last did."""
        return calls(self._engine)

    def spawners(self) -> pl.DataFrame:
        """Where each spawner stands."""
        return tables.spawners(self._engine)

    def fences(self) -> pl.DataFrame:
        """Each tile's length of fence, by its two ends."""
        return fences(self._engine)

    def scent(self) -> pl.DataFrame:
        """The strongest mark in each scented cell, which x and y place by its north-west tile."""
        return scent(self._engine)

    def species(self) -> pl.DataFrame:
        """A row for each species, living or not, with its guild and trophic level."""
        return food_web.species(self._engine, self._simulation.journal.flows)

    def food_web(self, minutes: float = food_web.LATELY) -> pl.DataFrame:
        """The energy that each species took from each food and prey in the last so many minutes."""
        return food_web.food_web(self._engine, self._simulation.journal.flows, minutes)

    def extinctions(self) -> pl.DataFrame:
        """A row for each species that died out, with why in figures and in words."""
        return extinctions(self._engine, self._simulation.journal)

    def history(self, *, by: Literal["species", "kind"] | None = None) -> pl.DataFrame:
        """Counts and means, every `time.history_interval`. Old rows are thinned.

        A time has one row, with columns for each guild, or with `by` a row for each group.
        """
        if by is None:
            return self._simulation.log("history")
        journal = self._simulation.journal
        return history_by(by, self._engine, journal.species, journal.logs["history"])

    def census(self) -> pl.DataFrame:
        """Each living species' population, at each row of history."""
        return self._simulation.log("census")

    def births(self) -> pl.DataFrame:
        """A row for each birth or laid egg, with its parents and genes."""
        return self._simulation.log("births")

    def genotypes(self, *, ever: bool = False) -> pl.DataFrame:
        """A row for each creature, with its alleles, and its genes before any environment.

        With `ever`, it has the founders and every birth, as each began life.
        """
        return self._of_genotypes("genotypes", ever)

    def haplotypes(self, *, ever: bool = False) -> pl.DataFrame:
        """Like `genotypes`, with a row for each copy of a genome, and its alleles' origins."""
        return self._of_genotypes("haplotypes", ever)

    def _of_genotypes(self, name: str, ever: bool) -> pl.DataFrame:
        if not ever:
            return tables.OF_LOG[name](self._engine, *genotypes.take_genotypes(self._engine))
        if not self.scenario.has_genotypes:
            raise WildkinError(
                "This world logs no genotypes, as it has no diploids, loci or environment. "
                "world.births() has the genes of each birth."
            )
        return self._simulation.log(name)

    def allele_frequencies(self) -> pl.DataFrame:
        """The count and frequency of each allele in each kind, at each row of history."""
        return self._simulation.log("allele_frequencies")

    def deaths(self) -> pl.DataFrame:
        """A row for each death, with its cause and any killer."""
        return self._simulation.log("deaths")

    def events(self) -> pl.DataFrame:
        """The latest births, meals, attacks and other happenings."""
        return self._simulation.log("events")

    def commands(self) -> list[tuple[int, Command]]:
        """The commands applied so far, each with its tick. Interventions are not among them."""
        return list(self._simulation.journal.commands)

    def complete_from(self) -> dict[str, float]:
        """The time from which each log, and the list of commands, has every row."""
        ticks = self._simulation.journal.complete_from()
        return {
            name: float(dataframes.seconds(self._engine, first)) for name, first in ticks.items()
        }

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
        return self._simulation.explain(creature_id)

    def export(self, creature_id: int) -> dict[str, Any]:
        """A copy of a creature, as plain JSON data, for any world's `Release`."""
        return fauna.export(self._engine, creature_id).model_dump(mode="json")

    def fauna(self) -> dict[str, Any]:
        """The living species as a fauna pack, in plain JSON data."""
        return fauna.pack(self._engine).model_dump(mode="json")

    def digest(self) -> str:
        """A hash of the whole state."""
        return self._simulation.digest()


def simulation_of(world: ReadOnlyWorld) -> Simulation:
    """The way from a user's World to the engine's API."""
    return world._simulation  # noqa: SLF001
