"""Keeps other sites' pages, and other machines without the token, away from the game."""

import re
import secrets
from ipaddress import ip_address

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "connect-src 'self' data: blob:; worker-src 'self' blob:; frame-ancestors 'none'"
)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guard:
    """Without a token, it answers only to a loopback name, which a hostile DNS can't supply."""

    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app, self._token = app, token
        # Browsers share cookies among ports, so each server names its own.
        self._cookie = f"wildkin_{secrets.token_hex(4)}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if objection := self._objection(HTTPConnection(scope)):
            is_page = scope["type"] == "http"
            refusal = PlainTextResponse(objection, 403) if is_page else WebSocketClose(1008)
            return await refusal(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _POLICY
                headers["Cache-Control"] = "no-cache"
                headers["X-Content-Type-Options"] = "nosniff"
                if self._token:
                    headers["Set-Cookie"] = (
                        f"{self._cookie}={self._token}; HttpOnly; SameSite=Strict"
                    )
            await send(message)

        return await self._app(scope, receive, send_with_headers)

    def _objection(self, connection: HTTPConnection) -> str | None:
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        if origin is not None and origin not in (f"http://{host}", f"https://{host}"):
            return "Wildkin does not answer pages from other sites."
        if self._token is None:
            name = re.sub(r":\d+$", "", host).strip("[]")
            return None if is_loopback(name) else "Open Wildkin at the address that it printed."
        given = connection.query_params.get("token") or connection.cookies.get(self._cookie, "")
        if not secrets.compare_digest(given.encode(), self._token.encode()):
            return "Open Wildkin at the whole address that it printed, with its token."
        return None
