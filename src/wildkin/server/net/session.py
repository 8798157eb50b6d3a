"""One client's connection. Each reply is sent before the next is made, so none pile up."""

import asyncio
import json
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from importlib.metadata import version
from time import perf_counter

from starlette.websockets import WebSocket, WebSocketDisconnect

from wildkin.runtime.errors import WildkinError
from wildkin.server.net.inbox import Inbox
from wildkin.server.net.limits import RateLimiter
from wildkin.server.protocol import VERSION, calls, limits, requests
from wildkin.server.protocol.replies import Hello, Reply
from wildkin.server.protocol.tables import LAYOUTS, Tables
from wildkin.server.room import Room

TURN_SECONDS = 0.1  # for which a request has the room to itself: longer than any frame's work
_SMALL_LETTERS = 4096  # a longer request is checked off the event loop

# The work of answering a request. It yields wherever the world is whole, so that
# others can have a turn, and returns the reply.
Work = Generator[None, None, Reply | Tables]
log = logging.getLogger(__name__)


class Session(ABC):
    def __init__(self, most_request_bytes: int) -> None:
        self._most_request_bytes = most_request_bytes
        self._rate_limiter = RateLimiter(limits.MAX_AHEAD)
        self._is_urgent: Callable[[], bool]  # of the request in hand

    async def serve(self, socket: WebSocket) -> None:
        try:
            with suppress(WebSocketDisconnect):
                await socket.accept()
                hello = Hello(protocol=VERSION, wildkin=version("wildkin"), layouts=LAYOUTS)
                await socket.send_json({"hello": hello.model_dump()})
                with closing(Inbox(socket)) as inbox:
                    await self._converse(socket, inbox)
        finally:
            self._leave()

    async def _converse(self, socket: WebSocket, inbox: Inbox) -> None:
        self._is_urgent = inbox.has_action
        while True:
            message, is_ahead = await inbox.take()
            if message["type"] == "websocket.disconnect":
                return
            reply = await self._reply(message.get("text"), is_ahead)
            form = "bytes" if isinstance(reply, bytes) else "text"
            await socket.send({"type": "websocket.send", form: reply})

    async def _reply(self, message: str | None, is_ahead: bool) -> str | bytes:
        ref = None
        try:
            fields = calls.parse(message, self._most_request_bytes)
            ref = calls.ref_of(fields)
            if is_ahead:
                self._rate_limiter.spend()
            if len(message or "") <= _SMALL_LETTERS:
                request = calls.validate(fields)
            else:
                request = await asyncio.to_thread(calls.validate, fields)
            reply = await self._answer(request)
            if isinstance(reply, bytes):
                return reply
            return f'{{"ref":{ref},"reply":{reply.model_dump_json()}}}'
        except calls.NoSuchGameError as error:
            return json.dumps({"ref": ref, "error": calls.in_brief(error), "code": "no_such_game"})
        except WildkinError as error:
            problem = calls.in_brief(error)
        except Exception:
            log.exception("A request could not be answered.")
            problem = "The server met a fault. Its terminal has the details."
        return json.dumps({"ref": ref, "error": problem})

    @abstractmethod
    async def _answer(self, request: requests.Request) -> Reply | bytes: ...

    @abstractmethod
    def _leave(self) -> object: ...


async def in_turns(
    room: Room, ref: int, work: Work, is_urgent: Callable[[], bool]
) -> Reply | bytes:
    """Do the work on the room's thread, a turn at a time, and return its reply."""

    def turn() -> Reply | bytes | None:
        end = perf_counter() + TURN_SECONDS
        try:
            next(work)
            while perf_counter() < end:
                next(work)
        except StopIteration as done:
            reply: Reply | Tables = done.value
            # Columns may be views of the world, so they are copied out before it steps again.
            return reply.encode(ref) if isinstance(reply, Tables) else reply
        return None

    while (reply := await asyncio.wrap_future(room.submit(turn, is_urgent))) is None:
        pass
    return reply
