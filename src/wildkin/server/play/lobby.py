"""The games that each player can play, and the rooms of those that are open."""

import asyncio
import math
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import cache, partial
from time import time
from typing import Protocol, TypeVar
from weakref import WeakSet, WeakValueDictionary

from wildkin.engine.names import code_of
from wildkin.game.game import Game
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.interrupts import deferred_interrupt
from wildkin.scenario.loader import load_scenario, shipped_names
from wildkin.scenario.schema import Scenario
from wildkin.server.identity import HOST
from wildkin.server.library.autosaves import AutosaveStore, InUseError, new_game_id, no_such_game
from wildkin.server.library.cards import Card
from wildkin.server.play.game_room import GameRoom
from wildkin.server.play.opening import Opening, new_game, new_garden, origin_of
from wildkin.server.protocol.replies import GameCard, Library, ScenarioCard, Stray
from wildkin.server.turns import TURNS
from wildkin.server.views.world_info import challenge_card

# Idle rooms keep their timelines, and other games are read from their autosaves again.
MAX_IDLE_ROOMS = 3  # or as many as are being played, if that is more
MAX_ROOMS = 64
MAX_GAMES = 100  # that one player owns. The host may have any number.
_MAX_MAKERS = 2  # games being made or read at once, so that one slow one holds up no class

Result = TypeVar("Result")


class Client(Hashable, Protocol):
    async def leave_if_put_out(self) -> None: ...


@cache
def _shipped() -> dict[str, Scenario]:
    return {name: load_scenario(name) for name in shipped_names()}


class Lobby:
    """The lobby's coroutines run on the event loop, and do slow work on other threads.

    `player` is the id of whoever is asking. Every access to a game is checked by `require`.
    """

    def __init__(
        self,
        store: AutosaveStore,
        first: Game,
        game_id: str | None = None,
        opening: Opening | None = None,
    ) -> None:
        """`first` is the host's game, which began from the `opening` if there is one."""
        self.store, self.owners = store, store.owners
        self._scenarios = dict(_shipped())
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._clients: WeakSet[Client] = WeakSet()
        self._makers, self._being_opened = asyncio.Semaphore(_MAX_MAKERS), 0
        self.opening, self._began = opening, time()
        if opening and opening.scenario:
            self._scenarios[opening.scenario.name] = opening.scenario
        self.first = game_id or new_game_id()
        if opening or not game_id:
            self.owners.own(HOST, self.first, opening.origin if opening else None)
        # The open games, with the least recently used first.
        self.rooms = {self.first: GameRoom(self.first, first, store)}

    def require(self, player: str, game_id: str) -> None:
        """Refuse another player's game, with the same error as for one that doesn't exist."""
        if not self.owners.may_play(player, game_id):
            raise no_such_game(game_id)

    async def cards(self, player: str) -> tuple[list[Card], list[Stray]]:
        """Return the games that a player may play, in order, and for the host any stray files."""
        saved, strays = await asyncio.to_thread(self.store.survey)
        cards = {card.game: card for card in saved}
        cards |= {game_id: room.card for game_id, room in self.rooms.items()}
        # A stray file may have been opened as a game that is not yet saved.
        strays = [it for it in strays if player == HOST and it.game not in cards]
        return self.owners.in_order(player, cards.values()), strays

    async def library(self, player: str) -> Library:
        cards, strays = await self.cards(player)
        games = [self._shown_to(player, card) for card in cards]
        scenarios = [
            ScenarioCard(name=name, about=it.about, challenge=challenge_card(it))
            for name, it in sorted(self._scenarios.items(), key=lambda pair: _order(pair[1]))
        ]
        won = self.owners.won(player)
        won |= {it.scenario for it in self.owners.owned(player, cards) if it.outcome == "won"}
        return Library(
            scenarios=scenarios,
            games=games,
            strays=strays,
            won=sorted(won),
            player=self.owners.label(player),
            host=player == HOST,
        )

    def _shown_to(self, player: str, card: Card) -> GameCard:
        record = self.owners.record(card.game)
        owner, mine = self.owners.label(record.owner), record.owner == player
        return GameCard(**dict(card), owner=owner, mine=mine, shared=bool(record.invite))

    async def usual_game(self, player: str) -> str:
        """Return a player's last game. A newcomer gets a new one: the opening, or else a garden."""
        async with self._lock(player):  # or two tabs would make a game each
            own = choices = self.owners.owned(player, (await self.cards(player))[0])
            if opening := self.opening:
                # A game that they have chosen since `play` began comes before the opening.
                chosen = [it for it in own[:1] if self.owners.opened(player, it) > self._began]
                of_it = [it for it in own if opening.began(self.owners, it)]
                choices = chosen + of_it if of_it else []
            for card in choices:
                with suppress(InUseError):
                    await self.visit(player, card.game, lambda _: None)
                    return card.game
            if opening:
                return await self.add(player, opening.make, opening.origin)
            return await self.add(player, lambda: new_garden(is_first=not own))

    async def start(self, player: str, name: str, seed: int | None, ticks: int) -> str:
        code_of(name, tuple(self._scenarios), "a scenario in the library")
        scenario = self._scenarios[name]
        origin, make = origin_of(scenario), partial(new_game, scenario, seed, ticks)
        if (opening := self.opening) and opening.scenario and opening.name == name:
            origin = opening.origin
            make = partial(new_game, opening.scenario, seed, ticks, opening.systems)
        return await self.add(player, make, origin)

    def revise(self, scenario: Scenario) -> Opening:
        """Have new worlds begin from an edited scenario. Any thread may call this."""
        assert self.opening
        self.opening = self.opening.revised(scenario)
        self._scenarios = _shipped() | {scenario.name: scenario}
        return self.opening

    async def add(self, player: str, make: Callable[[], Game], origin: str | None = None) -> str:
        """Returns the new game's id."""
        if player != HOST:
            own = self.owners.owned(player, (await self.cards(player))[0])
            if len(own) >= MAX_GAMES:
                raise WildkinError(
                    f"You have {MAX_GAMES} worlds, which is one player's limit. Forget one first."
                )
        game_id = new_game_id()

        def make_owned() -> Game:
            game = make()
            # Record the owner first, as an autosave without a record belongs to the host.
            self.owners.own(player, game_id, origin)
            return game

        async with self._lock(game_id):
            return (await self._open(game_id, make_owned)).id

    async def enter(self, player: str, game_id: str, client: Client, is_watching: bool) -> GameRoom:
        self._clients.add(client)
        async with self._lock(game_id):
            room = await self._room(player, game_id)
            await asyncio.to_thread(self.owners.note_joining, player, game_id)
            await asyncio.wrap_future(room.submit(lambda: room.enter(client, is_watching)))
            return room

    async def visit(self, player: str, game_id: str, job: Callable[[GameRoom], Result]) -> Result:
        """Do a job on a game's thread, without joining the game."""
        async with self._lock(game_id):
            room = await self._room(player, game_id)
            return await asyncio.wrap_future(room.submit(lambda: job(room)))

    async def picture(self, player: str, game_id: str) -> bytes:
        """Return the thumbnail of a game's latest autosave, without opening the game."""
        self.require(player, game_id)
        if room := self.rooms.get(game_id):
            await asyncio.to_thread(room.wait_for_autosave)
        return await asyncio.to_thread(self.store.picture, game_id)

    async def share(self, player: str, game_id: str, is_shared: bool) -> str | None:
        """Returns the secret in the game's link, or None once it is not shared."""
        async with self._lock(game_id):
            await self._room(player, game_id)  # which refuses one that won't open
            if not self.owners.may_manage(player, game_id):
                raise WildkinError("Only its owner can share a world.")
            invite = await asyncio.to_thread(self.owners.share, game_id, is_shared)
            await self._put_out_former_guests()
            return invite

    async def forget(self, player: str, game_id: str) -> None:
        """Delete a game. A guest only takes it off their own list."""
        self.require(player, game_id)
        async with self._lock(game_id):
            if not self.owners.may_manage(player, game_id):
                await asyncio.to_thread(self.owners.dismiss, player, game_id)
                await self._put_out_former_guests()
                return
            if game_id in self.rooms and self.rooms[game_id].players:
                raise WildkinError(
                    "That game is being played. Leave it in every tab, and stop sharing it, first."
                )
            if room := self.rooms.pop(game_id, None):
                await asyncio.to_thread(room.close)
            await asyncio.to_thread(self.store.remove, game_id)

    def close(self) -> None:
        with deferred_interrupt():  # a second Ctrl-C must not cost the last autosaves
            while self.rooms:
                self.rooms.popitem()[1].close()
            self.owners.flush()

    def _lock(self, game_or_player: str) -> asyncio.Lock:
        """Each game and player has its own lock, so that slow work holds up no others."""
        return self._locks.setdefault(game_or_player, asyncio.Lock())

    async def _put_out_former_guests(self) -> None:
        """This can't wait for their next request, since a hidden tab sends none."""
        for client in list(self._clients):
            await client.leave_if_put_out()

    async def _room(self, player: str, game_id: str) -> GameRoom:
        if game_id not in self.rooms:
            await asyncio.to_thread(self.owners.reread, game_id)
        self.require(player, game_id)
        if game_id not in self.rooms:
            return await self._open(game_id, lambda: self.store.read(game_id))
        self.rooms[game_id] = self.rooms.pop(game_id)
        return self.rooms[game_id]

    async def _open(self, game_id: str, make: Callable[[], Game]) -> GameRoom:
        if len(self.rooms) - len(self._idle()) + self._being_opened >= MAX_ROOMS:
            raise WildkinError(
                f"{MAX_ROOMS} games are being played or can't be saved, which is the limit. "
                "Leave or delete one."
            )
        self._being_opened += 1
        try:
            await self._close_spare_rooms()
            async with self._makers:
                room = await in_a_turn(lambda: GameRoom(game_id, make(), self.store))
        finally:
            self._being_opened -= 1
        self.rooms[game_id] = room
        return room

    def _idle(self) -> list[GameRoom]:
        """A room whose autosave failed must stay open, as it has the only copy."""
        return [
            room
            for room in self.rooms.values()
            if not (room.players or room.save_failure or self._lock(room.id).locked())
        ]

    async def _close_spare_rooms(self) -> None:
        while len(idle := self._idle()) > max(MAX_IDLE_ROOMS, len(self.rooms) - len(idle)):
            async with self._lock((room := idle[0]).id):
                # Another may have been waiting for the lock, to join the game or to delete it.
                if self.rooms.get(room.id) is room and not room.players:
                    await asyncio.to_thread(self.rooms.pop(room.id).close)


async def in_a_turn(work: Callable[[], Result]) -> Result:
    """Do slow work on another thread, taking turns with the rooms."""
    return await asyncio.to_thread(TURNS.take()(work))


def _order(scenario: Scenario) -> float:
    return scenario.challenge.order if scenario.challenge else -math.inf
