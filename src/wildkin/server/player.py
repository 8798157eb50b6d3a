"""A player's connection, which may move from game to game."""

import asyncio
from concurrent.futures import Future
from functools import partial
from urllib.parse import urlencode

from wildkin.core.errors import WildkinError
from wildkin.server.answers import answer
from wildkin.server.game_room import GameRoom
from wildkin.server.lobby import Lobby
from wildkin.server.protocol import requests
from wildkin.server.protocol.host_requests import HostRequest
from wildkin.server.protocol.limits import MOST_PLAYER_BYTES
from wildkin.server.protocol.replies import Reply, Watching
from wildkin.server.protocol.replies.library import Shared
from wildkin.server.session import Session, in_turns
from wildkin.server.shelf import no_such_game


class PlayerSession(Session):
    def __init__(self, lobby: Lobby, player: str, token: str | None) -> None:
        super().__init__(MOST_PLAYER_BYTES)
        self._lobby, self._player, self._token = lobby, player, token
        self._room: GameRoom | None = None
        self._is_watching = True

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
                await lobby.rename(player, request.game, request.name)
                return await lobby.library(player)
            case requests.Compare():
                return await lobby.compare(player, request)
            case requests.Watch():
                self._is_watching = request.watching
                self._tell_room()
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
            raise WildkinError('Join a game first, with {"ask": "join"}.')
        if not lobby.owners.may_play(player, room.id):  # it is no longer shared
            self._leave()
            self._room = None
            raise no_such_game(room.id)
        return await in_turns(room, request.ref, answer(room, self, request), self._is_urgent)

    async def _join(self, game_id: str) -> Reply | bytes:
        room = await self._lobby.enter(self._player, game_id, self)
        if room is not self._room and (leaving := self._leave()):
            await asyncio.wrap_future(leaving)
        self._room = room
        self._tell_room()
        return await self._answer(requests.GetSetting(ask="setting"))

    def _tell_room(self) -> None:
        if room := self._room:
            room.submit(partial(room.watch, self, self._is_watching))

    def _leave(self) -> Future[None] | None:
        room = self._room
        return room.submit(lambda: room.leave(self)) if room else None
