"""The games that can be played, and the rooms of those that are open."""

import asyncio
import math
import secrets
from collections.abc import Callable, Hashable
from functools import cache
from typing import TypeVar

from wildkin.core.errors import WildkinError
from wildkin.core.interrupts import deferred_interrupt
from wildkin.model.names import code_of
from wildkin.scenario.in_tiles import scenario_in_tiles
from wildkin.scenario.loader import load_scenario, shipped_names
from wildkin.scenario.schema import Scenario
from wildkin.server.game.game import Game, require_playable
from wildkin.server.game_room import GameRoom
from wildkin.server.protocol.replies.library import GameCard, Library, ScenarioCard
from wildkin.server.shelf import Shelf, new_game_id
from wildkin.server.views.setting import challenge_card
from wildkin.world import World

MOST_IDLE_ROOMS = 3  # these keep their timelines; others are read from their autosaves again
MOST_ROOMS = 32
_RANDOM_SEEDS = 100_000  # few enough digits to read out to a class

Result = TypeVar("Result")


def seed_for(scenario: Scenario, asked: int | None) -> int:
    if asked is not None:
        return asked
    return scenario.challenge.seed if scenario.challenge else secrets.randbelow(_RANDOM_SEEDS)


def new_game(scenario: Scenario, seed: int | None, ticks: int = 0) -> Game:
    require_playable(scenario)
    game = Game(World(scenario_in_tiles(scenario), seed_for(scenario, seed)))
    game.advance(ticks)
    return game


@cache
def _shipped() -> dict[str, Scenario]:
    return {name: load_scenario(name) for name in shipped_names()}


class Lobby:
    """Its coroutines run on the event loop, and do what is slow on other threads."""

    def __init__(self, shelf: Shelf, first: Game, game_id: str | None = None) -> None:
        self._shelf = shelf
        self.latest = game_id or new_game_id()
        # The least lately used comes first.
        self._rooms = {self.latest: GameRoom(self.latest, first, shelf)}
        self._scenarios = dict(_shipped())
        self._lock = asyncio.Lock()

    def offer(self, scenario: Scenario) -> None:
        """Let players start games of a scenario that is not shipped."""
        self._scenarios[scenario.name] = scenario

    async def library(self) -> Library:
        saved, strays = await asyncio.to_thread(self._shelf.survey)
        cards = {card.game: card for card in saved}
        cards |= {game_id: room.card for game_id, room in self._rooms.items()}
        latest_first = sorted(cards.values(), key=lambda card: -card.saved)
        games = [GameCard(**dict(card)) for card in latest_first]
        strays = [it for it in strays if it.game not in cards]  # opened, but not yet saved
        scenarios = [
            ScenarioCard(name=name, about=it.about, challenge=challenge_card(it))
            for name, it in sorted(self._scenarios.items(), key=lambda pair: _order(pair[1]))
        ]
        won = self._shelf.won() | {card.scenario for card in games if card.outcome == "won"}
        return Library(scenarios=scenarios, games=games, strays=strays, won=sorted(won))

    async def start(self, name: str, seed: int | None, ticks: int) -> str:
        code_of(name, tuple(self._scenarios), "a scenario in the library")
        return await self.add(lambda: new_game(self._scenarios[name], seed, ticks))

    async def add(self, make: Callable[[], Game]) -> str:
        """Returns the new game's id."""
        async with self._lock:
            return (await self._open(new_game_id(), make)).id

    async def enter(self, game_id: str, player: Hashable) -> GameRoom:
        async with self._lock:
            room = await self._room(game_id)
            await asyncio.wrap_future(room.submit(lambda: room.enter(player)))
            self.latest = game_id
            return room

    async def visit(self, game_id: str, job: Callable[[Game], Result]) -> Result:
        """Do something with a game without joining it."""
        async with self._lock:
            room = await self._room(game_id)
            return await asyncio.wrap_future(room.submit(lambda: job(room.game)))

    async def forget(self, game_id: str) -> None:
        async with self._lock:
            if game_id in self._rooms and self._rooms[game_id].players:
                raise WildkinError("That game is being played. Leave it first.")
            if room := self._rooms.pop(game_id, None):
                await asyncio.to_thread(room.close)
            self._shelf.remove(game_id)
            if game_id == self.latest:
                self.latest = next(reversed(self._rooms), game_id)

    def close(self) -> None:
        with deferred_interrupt():  # a second Ctrl-C must not cost the last autosaves
            while self._rooms:
                self._rooms.popitem()[1].close()

    async def _room(self, game_id: str) -> GameRoom:
        if game_id not in self._rooms:
            return await self._open(game_id, lambda: self._shelf.read(game_id))
        self._rooms[game_id] = self._rooms.pop(game_id)
        return self._rooms[game_id]

    async def _open(self, game_id: str, make: Callable[[], Game]) -> GameRoom:
        # A room whose autosave failed must stay open, as it has the only copy.
        idle = [room for room in self._rooms.values() if not (room.players or room.save_failure)]
        if len(self._rooms) - len(idle) >= MOST_ROOMS:
            raise WildkinError(
                f"{MOST_ROOMS} games are being played or can't be saved, which is the limit. "
                "Leave or delete one."
            )
        room = await asyncio.to_thread(lambda: GameRoom(game_id, make(), self._shelf))
        self._rooms[game_id] = room
        for old in idle[:-MOST_IDLE_ROOMS]:
            await asyncio.to_thread(self._rooms.pop(old.id).close)
        return room


def _order(scenario: Scenario) -> float:
    return scenario.challenge.order if scenario.challenge else -math.inf
