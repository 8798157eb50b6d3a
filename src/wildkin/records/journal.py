"""A world's memory of its past. None of it affects what happens next."""

from bisect import bisect_left

import numpy as np

from wildkin.engine.engine import Engine
from wildkin.engine.logs import LOGS, blank_rows
from wildkin.engine.names import Names
from wildkin.engine.state import State
from wildkin.records.command_log import CommandLog
from wildkin.records.genomes import take_genomes
from wildkin.records.genotypes import take_genotypes
from wildkin.records.history import Sample, take_samples
from wildkin.records.log import Log
from wildkin.records.sample_log import SampleLog, SpeciesLog
from wildkin.runtime.tables import Array
from wildkin.scenario.schema import Scenario
from wildkin.sim.recording import add_up


def blank_logs(scenario: Scenario, names: Names) -> dict[str, list[Array]]:
    """Return each log's columns, with one row of defaults."""
    blanks = blank_rows(Sample, scenario, names)
    return {log.name: [blanks[table] for table in log.tables] for log in LOGS}


class Journal:
    def __init__(self, engine: Engine) -> None:
        limits = {log.name: getattr(engine.scenario.limits, log.limit) for log in LOGS}
        first = {log.name: [engine.blanks[name][:0] for name in log.tables] for log in LOGS}
        first |= take_samples(engine)
        founders = np.arange(engine.counters.creatures)[: limits["genomes"]]
        first["genomes"] = [*take_genomes(engine, founders)]
        if engine.model.has_genotypes:
            first["genotypes"] = take_genotypes(engine)
        history, census = (SampleLog(limits[it], *first[it]) for it in ("history", "census"))
        history.follower = census
        self.species, self.flows = (
            SpeciesLog(limits[it], *first[it]) for it in ("species", "flows")
        )
        thinned = {
            "history": history,
            "census": census,
            "species": self.species,
            "flows": self.flows,
        }
        self.logs: dict[str, Log] = {}
        for name, tables, *_ in LOGS:
            self.logs[name] = thinned[name] if name in thinned else Log(limits[name], *first[name])
            self.logs[name].blank = engine.blanks[tables[0]]
        self.commands = CommandLog(engine.scenario.limits.commands)

    def file(self, engine: Engine) -> None:
        """Move what one or more ticks have left waiting into the logs."""
        self._move_rows(engine)
        self.commands.close_tick()

    def file_events(self, engine: Engine) -> None:
        """Likewise, for what a command has left."""
        if engine.scratch.buffer.counts["tallies"][0]:
            engine.run(add_up)
        self._move_rows(engine)

    def _move_rows(self, engine: Engine) -> None:
        """A log is trimmed after the tick that takes it past its limit, whatever the batch.

        The others are brought up to that tick first, as history thins the census with itself.
        """
        buffer = engine.scratch.buffer
        waiting = {
            self.logs[log.name]: [getattr(buffer, name)[:rows] for name in log.tables]
            for log, rows in zip(LOGS, buffer.counts.item(), strict=False)
            if rows
        }
        buffer.counts.fill(0)
        while passing := [
            int(rows["tick"][log.room])
            for log, (rows, *_) in waiting.items()
            if len(rows) > log.room
        ]:
            for stop in (min(passing), min(passing) + 1):
                for log, blocks in waiting.items():
                    if rows := bisect_left(blocks[0]["tick"], stop):
                        log.extend(*(block[:rows] for block in blocks))
                        blocks[:] = [block[rows:] for block in blocks]
        for log, blocks in waiting.items():
            if len(blocks[0]):
                log.extend(*blocks)

    def file_genomes(self, engine: Engine, rows: Array) -> None:
        """Of these rows of creatures, which a change of settings has just changed."""
        if len(rows):
            self.logs["genomes"].extend(*take_genomes(engine, rows))

    def most_growth(self, state: State, creatures: int) -> int:
        """The bytes that filing one batch of ticks, of so many creatures, could allocate."""
        return sum(self.logs[log.name].most_growth(log.rows(creatures, state)) for log in LOGS)

    def complete_from(self) -> dict[str, int]:
        """The tick from which each record is whole."""
        ticks = {name: log.complete_from for name, log in self.logs.items()}
        return ticks | {"commands": self.commands.complete_from}
