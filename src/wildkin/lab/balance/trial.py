"""One seed of a balance, as a worker runs it.

Its figures come from counts taken in every tick and from the state's running totals, so they stay
exact however the world's logs are thinned.
"""

import sys
from collections import Counter
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from wildkin.engine.codes import NONE, Flow, labels
from wildkin.engine.state import in_use
from wildkin.lab.runs.opening import SystemsFile
from wildkin.lab.sweep.trial import StrictSimulation
from wildkin.records.extinctions import extinctions
from wildkin.records.tables import cause_words
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array
from wildkin.scenario.schema import Scenario
from wildkin.simulation import Simulation
from wildkin.world import world_of

LOOK_SECONDS = 5  # between looks at generations and at the totals of deaths
SPREAD = {"low": 0.05, "usual": 0.5, "high": 0.95}  # quantiles of a kind's numbers over time
TOO_FEW_BIRTHS = "too_few_births"

Row = dict[str, Any]


class Outcome(NamedTuple):
    """One seed's rows of each table."""

    runs: list[Row]
    diets: list[Row]
    causes: list[Row]


@dataclass(frozen=True)
class Trial:
    scenario: dict[str, Any]
    seed: int
    ticks: int
    systems: Path | None = None

    def __call__(self) -> Outcome | str:
        """Return the seed's outcome, or else its error."""
        try:
            simulation = StrictSimulation(Scenario(**self.scenario), self.seed)
            with redirect_stdout(sys.stderr):  # what a system prints is no part of the report
                if self.systems:
                    SystemsFile(self.systems).add_to(world_of(simulation))
                return follow(simulation, self.ticks)
        except WildkinError as error:
            return str(error)


def follow(simulation: Simulation, ticks: int) -> Outcome:
    survey = _Survey(simulation)
    between_looks = simulation.scenario.ticks(LOOK_SECONDS)
    for tick in range(1, ticks + 1):
        simulation.step()
        survey.count()
        if tick % between_looks == 0 or tick == ticks:
            survey.look()
    return survey.outcome()


class _Look(NamedTuple):
    population: int
    time: float
    flows: Array  # the kind's totals of births and deaths


@dataclass
class _Kind:
    founders: int = 0
    population: int = 0
    ticks_at: Counter[int] = field(default_factory=Counter)  # by population, from its first tick
    ticks_gone: int = 0  # which join those only if it comes back
    generations: float | None = None
    # Each has fewer creatures than the one before, so the last look with any number is among them.
    looks: list[_Look] = field(default_factory=list)
    loss: Row = field(default_factory=dict)  # its first
    last_deaths: Counter[tuple[str, str | None]] = field(default_factory=Counter)

    def count(self, population: int) -> None:
        self.population = population
        if not population:
            self.ticks_gone += bool(self.ticks_at)
            return
        self.ticks_at[population] += 1
        if self.ticks_gone:
            self.ticks_at[0] += self.ticks_gone
            self.ticks_gone = 0

    def quantile(self, share: float) -> int:
        numbers, ticks = np.array(sorted(self.ticks_at.items()) or [(0, 1)]).T
        return int(numbers[np.searchsorted(ticks.cumsum(), share * ticks.sum())])


class _Survey:
    def __init__(self, simulation: Simulation) -> None:
        self._simulation, self._names = simulation, simulation.engine.names.kinds
        self._kinds = [_Kind() for _ in self._names]
        self._species = self._peak = 0
        self.count()
        self.look()

    def count(self) -> None:
        lineages = self._simulation.engine.lineages
        now = stayed = self._heads(lineages)
        if len(lineages) > self._species:  # newcomers in the tick of a loss found a new species
            stayed, self._species = self._heads(lineages[: self._species]), len(lineages)
        self._peak = max(self._peak, sum(now))
        tick = self._simulation.tick
        may_found = not tick or self._simulation.timetable.due(tick)
        for code, kind in enumerate(self._kinds):
            if may_found and not kind.ticks_at:
                kind.founders = now[code]
            if not stayed[code] and kind.population and not kind.loss:
                self._explain_loss(code)
            kind.count(now[code])

    def _heads(self, lineages: Array) -> list[int]:
        heads = np.bincount(lineages["kind"], lineages["population"], len(self._kinds))
        return [int(it) for it in heads.tolist()]

    def look(self) -> None:
        state = in_use(self._simulation.engine.state)
        sums = np.bincount(state.creatures["kind"], state.ancestry["generation"], len(self._kinds))
        for code, kind in enumerate(self._kinds):
            if kind.population:
                kind.generations = round(float(sums[code]) / kind.population, 2)
                while kind.looks and kind.looks[-1].population <= kind.population:
                    kind.looks.pop()
                flows = self._flows(code, Flow.BIRTH, Flow.DEATH)
                kind.looks.append(_Look(kind.population, self._simulation.time, flows))

    def _flows(self, code: int, *wanted: Flow) -> Array:
        state = in_use(self._simulation.engine.state)
        is_ours = state.lineages["kind"][state.flows["species"]] == code
        return np.asarray(state.flows[is_ours & np.isin(state.flows["flow"], wanted)])

    def _kind_of(self, species: int | None) -> str | None:
        if species is None or species == NONE:
            return None
        return self._names[int(self._simulation.engine.lineages["kind"][species])]

    def _deaths(self, flows: Array) -> Counter[tuple[str, str | None]]:
        """By cause and killer."""
        words, deaths = cause_words(self._simulation.engine), Counter[tuple[str, str | None]]()
        for row in flows[flows["flow"] == Flow.DEATH]:
            deaths[str(words[row["subject"]]), self._kind_of(row["other"])] += int(row["amount"])
        return deaths

    def _explain_loss(self, code: int) -> None:
        """Its decline began when it last had its usual numbers."""
        simulation, kind = self._simulation, self._kinds[code]
        now, usual = self._flows(code, Flow.BIRTH, Flow.DEATH), kind.quantile(0.5)
        earlier = [look for look in kind.looks if look.population >= usual] or kind.looks[:1]
        then = earlier[-1].flows if earlier else now[:0]
        kind.last_deaths = self._deaths(now) - self._deaths(then)
        # Of its species, the one that had most of those deaths speaks for it.
        lineages = simulation.engine.lineages
        tolls = [
            np.bincount(it["species"], it["amount"] * (it["flow"] == Flow.DEATH), len(lineages))
            for it in (now, then)
        ]
        chief = int(((tolls[0] - tolls[1]) * (lineages["merged_into"] == NONE)).argmax())
        [why] = extinctions(simulation.engine, simulation.journal, [chief]).to_dicts()
        is_barren = why["fell"] == "births"
        kind.loss = {
            "lost": simulation.time,
            "cause": TOO_FEW_BIRTHS if is_barren else why["cause"],
            "killer": None if is_barren else self._kind_of(why["killer_species"]),
            "decline": round(simulation.time - earlier[-1].time, 9) if earlier else None,
            "last_births": _births(now) - _births(then),
            "last_deaths": kind.last_deaths.total(),
        }

    def outcome(self) -> Outcome:
        found = Outcome([], [], [])
        for code, kind in enumerate(self._kinds):
            key = {"seed": self._simulation.seed, "kind": self._names[code]}
            flows = self._flows(code, Flow.BIRTH, Flow.DEATH)
            births, deaths = _births(flows), self._deaths(flows)
            # Whoever is neither a founder nor born here was brought, by whatever means.
            immigrants = kind.population + deaths.total() - births - kind.founders
            found.runs.append(
                key
                | kind.loss
                | {name: kind.quantile(share) for name, share in SPREAD.items()}
                | {
                    "lasted": bool(kind.founders and not kind.loss and not immigrants),
                    "founders": kind.founders,
                    "immigrants": immigrants,
                    "births": births,
                    "deaths": deaths.total(),
                    "population": kind.population,
                    "least": 0 if kind.loss else min(kind.ticks_at, default=0),
                    "greatest": max(kind.ticks_at, default=0),
                    "generations": kind.generations,
                    "world_greatest": self._peak,
                }
            )
            for (cause, killer), count in deaths.items():
                last = kind.last_deaths[cause, killer]
                row = {"cause": cause, "killer": killer, "deaths": count, "last_deaths": last}
                found.causes.append(key | row)
            found.diets.extend(key | meal for meal in self._meals(code))
        return found

    def _meals(self, code: int) -> list[Row]:
        foods = (*self._simulation.engine.names.things, None)
        sums: dict[tuple[str, str | None, str | None], float] = {}
        for row in self._flows(code, Flow.PLANT, Flow.CARRION, Flow.KILL):
            meal = labels(Flow)[row["flow"]], foods[row["subject"]], self._kind_of(row["other"])
            sums[meal] = sums.get(meal, 0) + float(row["amount"])
        return [
            {"source": source, "food": food, "prey": prey, "energy": energy}
            for (source, food, prey), energy in sums.items()
            if energy > 0
        ]


def _births(flows: Array) -> int:
    return int(flows["amount"][flows["flow"] == Flow.BIRTH].sum())
