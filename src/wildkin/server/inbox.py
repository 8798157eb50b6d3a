"""A socket's requests, read as they come.

Pings and pongs queue behind any request that is unread, so a socket that went unread through a
long answer would be taken for dead, by either end.
"""

import asyncio
import re

from starlette.types import Message
from starlette.websockets import WebSocket

from wildkin.server.protocol import limits

_OVERHEAD_BYTES = 256  # of each message, so that empty ones count
_COMMAND = re.compile(r'"ask"\s*:\s*"(apply|speed|step|seek|undo|redo|fork|unfork|rename)"')


class Inbox:
    def __init__(self, socket: WebSocket) -> None:
        self._messages: asyncio.Queue[Message] = asyncio.Queue()
        self._bytes, self._taken = 0, asyncio.Event()
        self._commands, self._took_command = 0, False
        self._reading = asyncio.create_task(self._read(socket))

    def close(self) -> None:
        self._reading.cancel()

    def has_command(self) -> bool:
        """Whether the last message taken is one, or one waits behind it: replies go in order."""
        return self._took_command or self._commands > 0

    async def take(self) -> tuple[Message, bool]:
        """The next message, and whether it had come before the last reply went."""
        is_ahead = not self._messages.empty()
        await asyncio.sleep(0)  # in which other clients have their turn, however many wait here
        message = await self._messages.get()
        self._bytes -= _size(message)
        self._took_command = _is_command(message)
        self._commands -= self._took_command
        self._taken.set()
        return message, is_ahead

    async def _read(self, socket: WebSocket) -> None:
        """Past the limit, the client is held back by its own socket."""
        while True:
            while self._bytes > limits.MAX_WAITING_BYTES:
                self._taken.clear()
                await self._taken.wait()
            message = await socket.receive()
            self._bytes += _size(message)
            self._commands += _is_command(message)
            self._messages.put_nowait(message)
            if message["type"] == "websocket.disconnect":
                return


def _is_command(message: Message) -> bool:
    """Whether it changes a world. This is judged unparsed, as it only decides who waits."""
    return bool(_COMMAND.search(message.get("text") or ""))


def _size(message: Message) -> int:
    return _OVERHEAD_BYTES + len(message.get("text") or message.get("bytes") or "")
