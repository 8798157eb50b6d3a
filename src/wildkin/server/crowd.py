"""Keeps the sockets that are open, and the files that are in memory, to their limits."""

import asyncio
from contextlib import suppress

from starlette.status import WS_1013_TRY_AGAIN_LATER
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from wildkin.server.protocol import limits


class CrowdControl:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._sockets = asyncio.Semaphore(limits.MOST_SOCKETS)
        self._transfers = asyncio.Semaphore(limits.MOST_TRANSFERS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            if self._sockets.locked():
                return await _turn_away(WebSocket(scope, receive, send))
            places = self._sockets
        elif scope["type"] == "http" and scope["path"].startswith("/api/"):
            places = self._transfers
        else:
            return await self._app(scope, receive, send)
        async with places:
            return await self._app(scope, receive, send)


async def _turn_away(socket: WebSocket) -> None:
    """The error takes the hello's place, as browsers show nothing of a refused handshake."""
    words = f"This server has {limits.MOST_SOCKETS} clients, which is its limit. Try again later."
    with suppress(WebSocketDisconnect):
        await socket.accept()
        await socket.send_json({"ref": None, "error": words})
        await socket.close(WS_1013_TRY_AGAIN_LATER)
