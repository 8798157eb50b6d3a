"""One client's connection. Each reply is sent before the next is made, so none pile up."""

import asyncio
import json
import logging
from concurrent.futures import Future
from contextlib import suppress
from importlib.metadata import version

from starlette.websockets import WebSocket, WebSocketDisconnect

from wildkin.core.errors import WildkinError
from wildkin.server.answers import answer
from wildkin.server.lobby import Lobby
from wildkin.server.protocol import VERSION, calls, requests
from wildkin.server.protocol.replies import Hello, Reply
from wildkin.server.protocol.tables import LAYOUTS, Tables
from wildkin.server.room import Room

_MOST_ERROR_LETTERS = 1000
log = logging.getLogger(__name__)


class Session:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._room: Room | None = None

    async def serve(self, socket: WebSocket) -> None:
        try:
            with suppress(WebSocketDisconnect):
                await socket.accept()
                hello = Hello(protocol=VERSION, wildkin=version("wildkin"), layouts=LAYOUTS)
                await socket.send_json({"hello": hello.model_dump()})
                while (message := await socket.receive())["type"] != "websocket.disconnect":
                    reply = await self._reply(message.get("text"))
                    form = "bytes" if isinstance(reply, bytes) else "text"
                    await socket.send({"type": "websocket.send", form: reply})
        finally:
            self._leave()

    async def _reply(self, message: str | None) -> str | bytes:
        ref = None
        try:
            fields = calls.parse(message)
            ref = fields.get("ref", 0) if isinstance(fields.get("ref", 0), int) else None
            request = calls.validate(fields)
            reply = await self._answer(request)
            if isinstance(reply, bytes):
                return reply
            return f'{{"ref":{request.ref},"reply":{reply.model_dump_json()}}}'
        except WildkinError as error:
            problem = str(error)[:_MOST_ERROR_LETTERS]
        except Exception:
            log.exception("A request could not be answered.")
            problem = "The server met a fault. Its terminal has the details."
        return json.dumps({"ref": ref, "error": problem})

    async def _answer(self, request: requests.Request) -> Reply | bytes:
        lobby = self._lobby
        match request:
            case requests.GetLibrary():
                return await lobby.library()
            case requests.Forget():
                await lobby.forget(request.game)
                return await lobby.library()
            case requests.Start():
                game_id = await lobby.start(request.scenario, request.seed, request.ticks)
                return await self._join(game_id)
            case requests.Join():
                return await self._join(request.game or lobby.latest)
        if not (room := self._room):
            raise WildkinError('Join a game first, with {"ask": "join"}.')

        def job() -> Reply | bytes:
            reply = answer(room, self, request)
            # Columns may be views of the world, so they are copied out before it steps again.
            return reply.encode(request.ref) if isinstance(reply, Tables) else reply

        return await asyncio.wrap_future(room.submit(job))

    async def _join(self, game_id: str) -> Reply | bytes:
        room = await self._lobby.enter(game_id, self)
        if room is not self._room and (leaving := self._leave()):
            await asyncio.wrap_future(leaving)
        self._room = room
        return await self._answer(requests.GetSetting(ask="setting"))

    def _leave(self) -> Future[None] | None:
        room = self._room
        return room.submit(lambda: room.leave(self)) if room else None
