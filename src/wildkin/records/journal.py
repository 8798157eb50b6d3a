"""A world's memory of its past. None of it affects what happens next."""

import numpy as np

from wildkin.engine.codes import FIRST_NEED_CAUSE, GUILDS
from wildkin.engine.engine import Engine
from wildkin.engine.events import MAX_EVENTS, Birth, Death, Event
from wildkin.engine.names import Names
from wildkin.engine.state import State
from wildkin.records.command_log import CommandLog
from wildkin.records.flows import FlowSample, add_up, take_flows
from wildkin.records.genomes import GenomeSet, take_genomes
from wildkin.records.history import MEASURES, HeadCount, Sample, take_census, take_sample
from wildkin.records.log import Log
from wildkin.records.sample_log import SampleLog, SpeciesLog
from wildkin.records.species_history import SpeciesSample, take_species
from wildkin.runtime.tables import Array, default_rows


def blank_logs(names: Names) -> dict[str, list[Array]]:
    """Return each log's columns, with one row of defaults."""
    genes = len(names.genes)
    moments = np.zeros((1, 2, GUILDS, len(MEASURES) + genes), np.float32)
    tolls = np.zeros((1, GUILDS, FIRST_NEED_CAUSE + len(names.causes)), np.uint32)
    return {
        "history": [default_rows(Sample, 1), moments, tolls],
        "census": [default_rows(HeadCount, 1)],
        "births": [default_rows(Birth, 1), np.zeros((1, genes), np.float32)],
        "deaths": [default_rows(Death, 1)],
        "events": [default_rows(Event, 1)],
        "genomes": [default_rows(GenomeSet, 1), np.zeros((1, genes), np.float32)],
        "species": [default_rows(SpeciesSample, 1), np.zeros((1, genes), np.float32)],
        "flows": [default_rows(FlowSample, 1)],
    }


def _history_row(engine: Engine) -> tuple[Array, ...]:
    """With the deaths so far by guild and cause. They wrap round, so use only their differences."""
    toll = engine.counters.deaths[None, :, : FIRST_NEED_CAUSE + len(engine.names.causes)]
    return *take_sample(engine), toll.astype(np.uint32)


class Journal:
    def __init__(self, engine: Engine) -> None:
        limits, blanks = engine.scenario.limits, blank_logs(engine.names)
        empty = {name: [column[:0] for column in columns] for name, columns in blanks.items()}
        history = SampleLog(limits.history, *_history_row(engine))
        history.follower = census = SampleLog(limits.census, take_census(engine))
        self.species = SpeciesLog(limits.census, *take_species(engine))
        self.flows = SpeciesLog(limits.census, take_flows(engine))
        founders = np.arange(engine.counters.creatures)[: limits.births_and_deaths]
        self.logs: dict[str, Log] = {
            "history": history,
            "census": census,
            "births": Log(limits.births_and_deaths, *empty["births"]),
            "deaths": Log(limits.births_and_deaths, *empty["deaths"]),
            "events": Log(limits.events, *empty["events"]),
            "genomes": Log(limits.births_and_deaths, *take_genomes(engine, founders)),
            "species": self.species,
            "flows": self.flows,
        }
        for name, log in self.logs.items():
            log.blank = blanks[name][0]
        self.commands = CommandLog(limits.commands)
        self._sample_ticks = engine.scenario.ticks(engine.scenario.time.history_interval)

    def close_tick(self, engine: Engine) -> None:
        self.file_events(engine)
        if engine.immigrants:
            self.file_genomes(engine, np.arange(-engine.immigrants, 0) + engine.counters.creatures)
        self.commands.close_tick()
        engine.counters.tick += 1
        if engine.counters.tick % self._sample_ticks == 0:
            self.logs["history"].extend(*_history_row(engine))
            self.logs["census"].extend(take_census(engine))
            self.species.extend(*take_species(engine))
            self.flows.extend(take_flows(engine))

    def file_events(self, engine: Engine) -> None:
        buffer = engine.scratch.buffer
        events, births, deaths, flows = buffer.counts.item()
        buffer.counts.fill(0)
        if flows:
            add_up(engine.state, buffer.flows[:flows])
        if events:
            self.logs["events"].extend(buffer.events[:events])
        if births:
            self.logs["births"].extend(buffer.births[:births], buffer.genomes[:births])
        if deaths:
            self.logs["deaths"].extend(buffer.deaths[:deaths])

    def file_genomes(self, engine: Engine, rows: Array) -> None:
        """Of these rows of creatures, which have just arrived or been changed."""
        if len(rows):
            self.logs["genomes"].extend(*take_genomes(engine, rows))

    def most_growth(self, state: State, creatures: int) -> int:
        """The bytes that filing one tick of so many creatures could allocate."""
        entries = {"history": 1, "births": creatures // 2, "events": MAX_EVENTS * creatures}
        entries["species"], entries["flows"] = (
            min(creatures, len(state.lineages)),
            state.counters[0].flows,
        )
        return sum(log.most_growth(entries.get(name, creatures)) for name, log in self.logs.items())

    def complete_from(self) -> dict[str, int]:
        """The tick from which each record is whole."""
        ticks = {name: log.complete_from for name, log in self.logs.items()}
        return ticks | {"commands": self.commands.complete_from}
