"""A player's connection, which may move from game to game."""

import asyncio
from concurrent.futures import Future
from functools import partial
from urllib.parse import urlencode

from wildkin.runtime.errors import WildkinError
from wildkin.server.library.autosaves import no_such_game
from wildkin.server.net.session import Session, in_turns
from wildkin.server.play.answers import answer
from wildkin.server.play.comparison import compare
from wildkin.server.play.game_room import GameRoom
from wildkin.server.play.lobby import Lobby
from wildkin.server.protocol import requests
from wildkin.server.protocol.host_requests import HostRequest
from wildkin.server.protocol.limits import MAX_PLAYER_BYTES
from wildkin.server.protocol.replies import Reply, Shared, Watching


class PlayerSession(Session):
    def __init__(self, lobby: Lobby, player: str, token: str | None) -> None:
        super().__init__(MAX_PLAYER_BYTES)
        self._lobby, self._player, self._token = lobby, player, token
        self._room: GameRoom | None = None
        self._why_no_room = 'Join a game first, with {"ask": "join"}.'
        self._is_watching = True

    async def leave_if_put_out(self) -> None:
        if (room := self._room) and not self._lobby.owners.may_play(self._player, room.id):
            self._why_no_room = str(no_such_game(room.id))
            await self._move_to(None)

    async def _answer(self, request: requests.Request) -> Reply | bytes:
        lobby, player = self._lobby, self._player
        match request:
            case HostRequest():
                raise WildkinError("That request is for a host game, which `wildkin serve` serves.")
            case requests.GetLibrary():
                return await lobby.library(player)
            case requests.Forget():
                await lobby.forget(player, request.game)
                return await lobby.library(player)
            case requests.NameGame():
                await lobby.visit(player, request.game, lambda room: room.rename(request.name))
                return await lobby.library(player)
            case requests.Compare():
                return await compare(lobby, player, request)
            case requests.Watch():
                self._is_watching = request.watching
                if room := self._room:
                    room.submit(partial(room.watch, self, request.watching))
                return Watching(watching=request.watching)
            case requests.Start():
                if request.scenario is None:
                    raise WildkinError("scenario is missing. Give a name from the library.")
                game_id = await lobby.start(player, request.scenario, request.seed, request.ticks)
                return await self._join(game_id)
            case requests.Share():
                invite = await lobby.share(player, request.game, request.shared)
                query = {"token": self._token} if self._token else {}
                link = (
                    invite and f"?{urlencode({**query, 'world': request.game, 'invite': invite})}"
                )
                return Shared(link=link)
            case requests.Join():
                if request.game and request.invite:
                    await asyncio.to_thread(
                        lobby.owners.admit, player, request.game, request.invite
                    )
                return await self._join(request.game or await lobby.usual_game(player))
        if not (room := self._room):
            raise WildkinError(self._why_no_room)
        return await in_turns(room, request.ref, answer(room, self, request), self._is_urgent)

    async def _join(self, game_id: str) -> Reply | bytes:
        room = await self._lobby.enter(self._player, game_id, self, self._is_watching)
        await self._move_to(room)
        return await self._answer(requests.GetWorldInfo(ask="setting"))

    async def _move_to(self, room: GameRoom | None) -> None:
        leaving = None if room is self._room else self._leave()
        self._room = room
        if leaving:
            await asyncio.wrap_future(leaving)

    def _leave(self) -> Future[None] | None:
        room, self._room = self._room, None
        return room.submit(lambda: room.leave(self)) if room else None
