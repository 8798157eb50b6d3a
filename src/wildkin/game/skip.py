"""Skipping ahead: running a game until its chronicle has news."""

from collections.abc import Callable
from itertools import takewhile

from wildkin.game.game import Game
from wildkin.game.story import Entry

NEWS = ("species", "kill", "killer", "extinction")
MAX_SECONDS = 2 * 3600  # simulated


class Skip:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.began = game.world.tick
        self.limit = self.began + game.world.scenario.ticks(MAX_SECONDS)
        self.news: Entry | None = None
        self.is_over = False

    def advance(self, ticks: int, should_stop: Callable[[], bool]) -> int:
        """Run ticks and return how many ran. The chronicle lags, so a few run past the news."""
        game = self._game
        ticks = min(ticks, self.limit - game.world.tick)
        ran = game.advance(ticks, lambda: should_stop() or self._first_news() is not None)
        self.news = self._first_news()
        self.is_over = self.news is not None or game.world.tick >= self.limit
        return ran

    def _first_news(self) -> Entry | None:
        fresh = takewhile(lambda it: it.tick > self.began, reversed(self._game.story.chronicle))
        return min(filter(self._is_news, fresh), key=lambda it: it.tick, default=None)

    def _is_news(self, entry: Entry) -> bool:
        """A species that the player removed just before skipping is told of a tick later."""
        return entry.what in NEWS and (entry.what, entry.tick) != ("extinction", self.began + 1)
