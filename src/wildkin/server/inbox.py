"""A socket's requests, read as they come.

Pings and pongs queue behind any request that is unread, so a socket that went unread through a
long answer would be taken for dead, by either end.
"""

import asyncio

from starlette.types import Message
from starlette.websockets import WebSocket

from wildkin.server.protocol import limits

_OVERHEAD_BYTES = 256  # of each message, so that empty ones count


class Inbox:
    def __init__(self, socket: WebSocket) -> None:
        self._messages: asyncio.Queue[Message] = asyncio.Queue()
        self._bytes, self._taken = 0, asyncio.Event()
        self._reading = asyncio.create_task(self._read(socket))

    def close(self) -> None:
        self._reading.cancel()

    async def take(self) -> tuple[Message, bool]:
        """The next message, and whether it had come before the last reply went."""
        is_ahead = not self._messages.empty()
        await asyncio.sleep(0)  # in which other clients have their turn, however many wait here
        message = await self._messages.get()
        self._bytes -= _size(message)
        self._taken.set()
        return message, is_ahead

    async def _read(self, socket: WebSocket) -> None:
        """Past the limit, the client is held back by its own socket."""
        while True:
            while self._bytes > limits.MOST_WAITING_BYTES:
                self._taken.clear()
                await self._taken.wait()
            message = await socket.receive()
            self._bytes += _size(message)
            self._messages.put_nowait(message)
            if message["type"] == "websocket.disconnect":
                return


def _size(message: Message) -> int:
    return _OVERHEAD_BYTES + len(message.get("text") or message.get("bytes") or "")
