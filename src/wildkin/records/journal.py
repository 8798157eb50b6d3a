"""A world's memory of its past. None of it affects what happens next."""

from collections import deque

from wildkin.model.engine import Engine
from wildkin.records.history import take_census, take_sample
from wildkin.records.log import Log
from wildkin.scenario.commands import Command, PlaceActor, Steer


class Journal:
    def __init__(self, engine: Engine) -> None:
        limits, news = engine.scenario.limits, engine.scratch.news
        self.logs = {
            "history": Log(limits.history, *take_sample(engine)),
            "census": Log(limits.census, take_census(engine)),
            "births": Log(limits.births_and_deaths, news.births[:0], news.genomes[:0]),
            "deaths": Log(limits.births_and_deaths, news.deaths[:0]),
            "events": Log(limits.events, news.events[:0]),
        }
        self.commands: deque[tuple[int, Command]] = deque(maxlen=limits.commands)
        self.commands_complete_from = 0
        self._filed = 0  # commands, since the start
        self._moves: dict[object, int] = {}  # which of those last moved each actor or creature
        self._sample_ticks = engine.scenario.ticks(engine.scenario.time.history_interval)

    def close_tick(self, engine: Engine) -> None:
        self.file_news(engine)
        self._moves.clear()
        engine.tally.tick += 1
        if engine.tally.tick % self._sample_ticks == 0:
            self.logs["history"].extend(*take_sample(engine))
            self.logs["census"].extend(take_census(engine))

    def file_news(self, engine: Engine) -> None:
        news = engine.scratch.news
        events, births, deaths = news.counts.item()
        news.counts.fill(0)
        if events:
            self.logs["events"].extend(news.events[:events])
        if births:
            self.logs["births"].extend(news.births[:births], news.genomes[:births])
        if deaths:
            self.logs["deaths"].extend(news.deaths[:deaths])

    def file_command(self, tick: int, command: Command) -> None:
        """A move takes the place of a like one in the same tick, if only moves came between."""
        if not isinstance(command, PlaceActor | Steer):
            self._moves.clear()
        elif self._replaces_move(tick, command):
            return
        self._filed += 1
        if len(self.commands) == self.commands.maxlen:
            self.commands_complete_from = self.commands[0][0] + 1
        self.commands.append((tick, command))

    def _replaces_move(self, tick: int, move: PlaceActor | Steer) -> bool:
        mover = move.id if isinstance(move, Steer) else move.name
        back = self._filed - self._moves.get(mover, self._filed)
        if 0 < back <= len(self.commands):
            then, earlier = self.commands[-back]
            if then == tick and vars(earlier) | {"x": move.x, "y": move.y} == vars(move):
                self.commands[-back] = (tick, move)
                return True
        self._moves[mover] = self._filed
        return False

    def complete_from(self) -> dict[str, int]:
        """The tick from which each record is whole."""
        ticks = {name: log.complete_from for name, log in self.logs.items()}
        return ticks | {"commands": self.commands_complete_from}
