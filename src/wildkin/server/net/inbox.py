"""A socket's requests, read as they come.

Pings and pongs queue behind any request that is unread, so a socket that went unread through a
long answer would be taken for dead, by either end.
"""

import asyncio
import re

from starlette.types import Message
from starlette.websockets import WebSocket

from wildkin.server.protocol import limits
from wildkin.server.protocol.calls import REQUESTS
from wildkin.server.protocol.requests import Action
from wildkin.server.turns import TURNS

_OVERHEAD_BYTES = 256  # of each message, so that empty ones count
_ACTIONS = "|".join(ask for ask, request in REQUESTS.items() if issubclass(request, Action))
_ACTION = re.compile(rf'"ask"\s*:\s*"({_ACTIONS})"')


class Inbox:
    def __init__(self, socket: WebSocket) -> None:
        self._messages: asyncio.Queue[Message] = asyncio.Queue()
        self._bytes, self._taken = 0, asyncio.Event()
        self._actions, self._took_action = 0, False
        self._reading = asyncio.create_task(self._read(socket))

    def close(self) -> None:
        self._reading.cancel()
        TURNS.hurried_by.discard(self)

    def has_action(self) -> bool:
        """Whether the last message taken is an action, or has one waiting behind it."""
        return self._took_action or self._actions > 0

    async def take(self) -> tuple[Message, bool]:
        """The next message, and whether it had come before the last reply went."""
        is_ahead, self._took_action = not self._messages.empty(), False
        if not self._actions:
            TURNS.hurried_by.discard(self)
        await asyncio.sleep(0)  # in which other clients have their turn, however many wait here
        message = await self._messages.get()
        self._bytes -= _size(message)
        self._took_action = _is_action(message)
        self._actions -= self._took_action
        self._taken.set()
        return message, is_ahead

    async def _read(self, socket: WebSocket) -> None:
        """Stop reading while too much is waiting, so that the client's socket holds it back."""
        while True:
            while self._bytes > limits.MAX_WAITING_BYTES:
                self._taken.clear()
                await self._taken.wait()
            message = await socket.receive()
            self._bytes += _size(message)
            if _is_action(message):
                self._actions += 1
                TURNS.hurried_by.add(self)
            self._messages.put_nowait(message)
            if message["type"] == "websocket.disconnect":
                return


def _is_action(message: Message) -> bool:
    """The message is not parsed, as the answer only decides who waits."""
    return bool(_ACTION.search(message.get("text") or ""))


def _size(message: Message) -> int:
    return _OVERHEAD_BYTES + len(message.get("text") or message.get("bytes") or "")
