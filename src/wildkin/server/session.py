"""One client's connection. Each reply is sent before the next is made, so none pile up."""

import asyncio
import json
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version

from starlette.websockets import WebSocket, WebSocketDisconnect

from wildkin.core.errors import WildkinError
from wildkin.server.protocol import MOST_MESSAGE_BYTES, VERSION, calls, requests
from wildkin.server.protocol.replies import Hello, Reply
from wildkin.server.protocol.tables import LAYOUTS, Tables
from wildkin.server.room import Room

_MOST_ERROR_LETTERS = 1000
log = logging.getLogger(__name__)


class Session(ABC):
    most_request_bytes = MOST_MESSAGE_BYTES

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
            fields = calls.parse(message, self.most_request_bytes)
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

    @abstractmethod
    async def _answer(self, request: requests.Request) -> Reply | bytes: ...

    @abstractmethod
    def _leave(self) -> object: ...

    @staticmethod
    async def _in_room(
        room: Room, request: requests.Request, answer: Callable[[], Reply | Tables]
    ) -> Reply | bytes:
        def job() -> Reply | bytes:
            reply = answer()
            # Columns may be views of the world, so they are copied out before it steps again.
            return reply.encode(request.ref) if isinstance(reply, Tables) else reply

        return await asyncio.wrap_future(room.submit(job))
