"""Enforcing the limits on a client's rate of requests, and on sockets and file transfers."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import suppress
from time import perf_counter
from weakref import WeakValueDictionary

from starlette.status import WS_1013_TRY_AGAIN_LATER
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from wildkin.runtime.errors import WildkinError
from wildkin.server.identity import HOST
from wildkin.server.protocol import limits


class RateLimiter:
    """A token bucket that holds one second's worth of requests."""

    def __init__(self, per_second: int, now: Callable[[], float] = perf_counter) -> None:
        self._per_second, self._now = per_second, now
        self._left, self._filled = float(per_second), now()

    def spend(self) -> None:
        before, self._filled = self._filled, self._now()
        self._left = min(self._per_second, self._left + (self._filled - before) * self._per_second)
        if self._left < 1:
            raise WildkinError(
                f"Over {self._per_second:,} requests a second came without waiting for replies, "
                "so this one was not done. Wait for each reply, or send fewer."
            )
        self._left -= 1


class SharedLimit:
    """A limit for everyone together, and a lower one for each player but the host."""

    def __init__(self, in_all: int, each: int) -> None:
        self.all = asyncio.Semaphore(in_all)
        self._in_all, self._each = in_all, each
        self._shares: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    def share_of(self, player: Hashable) -> asyncio.Semaphore:
        most = self._in_all if player == HOST else self._each
        return self._shares.setdefault(player, asyncio.Semaphore(most))


class ConnectionLimiter:
    """Middleware that refuses sockets past the limits, and queues file transfers."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._sockets = SharedLimit(limits.MAX_SOCKETS, limits.MAX_PLAYER_SOCKETS)
        self._transfers = SharedLimit(limits.MAX_TRANSFERS, limits.MAX_PLAYER_TRANSFERS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            limit = self._sockets
            if objection := self._objection(scope["player"]):
                socket = WebSocket(scope, receive, send)
                return await turn_away(socket, objection, WS_1013_TRY_AGAIN_LATER)
        elif scope["type"] == "http" and scope["path"].startswith("/api/"):
            limit = self._transfers
        else:
            return await self._app(scope, receive, send)
        share = limit.share_of(scope["player"])
        async with share, limit.all:
            return await self._app(scope, receive, send)

    def _objection(self, player: Hashable) -> str | None:
        if self._sockets.all.locked():
            most = limits.MAX_SOCKETS
            return f"This server has {most} clients, which is its limit. Try again later."
        if self._sockets.share_of(player).locked():
            most = limits.MAX_PLAYER_SOCKETS
            return f"You have Wildkin open in {most} tabs, which is one player's limit. Close one."
        return None


async def turn_away(socket: WebSocket, words: str, code: int) -> None:
    """The error takes the hello's place, as browsers show nothing of a refused handshake."""
    with suppress(WebSocketDisconnect):
        await socket.accept()
        await socket.send_json({"ref": None, "error": words})
        await socket.close(code)
