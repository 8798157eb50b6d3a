"""Keeps other sites' pages and machines without the token away, and tells who is asking."""

import re
import secrets
from ipaddress import ip_address

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketClose

from wildkin.runtime.errors import WildkinError
from wildkin.server.identity import HOST, new_secret, player_id
from wildkin.server.net.limits import turn_away

_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; style-src 'self' 'unsafe-inline'; "
    "connect-src 'self' data: blob:; worker-src 'self' blob:; frame-ancestors 'none'"
)
_PLAYER_COOKIE = "wildkin_player"
# Lax, or a link on a school's site would come without the player's cookie, and get a new one.
# Browsers keep none for over 400 days, so each load of the page renews them.
_LASTING = f"Path=/; HttpOnly; SameSite=Lax; Max-Age={400 * 24 * 3600}"
_FOR_A_SESSION = "HttpOnly; SameSite=Strict"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guard:
    """Middleware for access. With no token it admits only loopback names, against DNS rebinding.

    With the host's key it has players, and puts the id of the one who asks in `scope["player"]`.
    Without it, as under `wildkin serve`, whoever is let in is the host.
    """

    def __init__(self, app: ASGIApp, token: str | None, key: str | None) -> None:
        self._app, self._token, self._key = app, token, key

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection, app = HTTPConnection(scope), self._app
        try:
            scope["player"], cookies = self._admit(connection)
        except WildkinError as objection:
            if scope["type"] == "http":
                return await PlainTextResponse(str(objection), 403)(scope, receive, send)
            if self._key and _is_browser(connection) and not _is_from_another_site(connection):
                socket = WebSocket(scope, receive, send)
                return await turn_away(socket, str(objection), WS_1008_POLICY_VIOLATION)
            return await WebSocketClose(WS_1008_POLICY_VIOLATION)(scope, receive, send)
        if self._is_page(connection) and "key" in connection.query_params:
            # The key must not stay in the address bar, which a teacher may be projecting.
            app = RedirectResponse(connection.url.remove_query_params("key"), 303)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _POLICY
                headers.setdefault("Cache-Control", "no-cache")
                headers["X-Content-Type-Options"] = "nosniff"
                for name, value in cookies.items():
                    terms = _LASTING if self._key else _FOR_A_SESSION
                    headers.append("Set-Cookie", f"{name}={value}; {terms}")
            await send(message)

        return await app(scope, receive, send_with_headers)

    def _admit(self, connection: HTTPConnection) -> tuple[str | None, dict[str, str]]:
        """Returns who is asking, and the cookies to set."""
        if _is_from_another_site(connection):
            raise WildkinError("Wildkin does not answer pages from other sites.")
        if self._token is None and not _names_loopback(connection):
            raise WildkinError("Open Wildkin at the address that it printed.")
        if self._key is None:
            return HOST, self._require_token(connection)
        if connection.scope["path"].startswith("/assets/"):
            return None, {}  # the page's own code, which has to load to say why it is refused
        if _holds(connection, "key", self._key):
            return HOST, {_cookie_name(self._key): self._key}
        if "key" in connection.query_params:
            raise WildkinError("That is not the host's link. Wildkin prints it last as it starts.")
        cookies = self._require_token(connection)
        secret = connection.cookies.get(_PLAYER_COOKIE, "")
        if not re.fullmatch(r"[\w-]{1,100}", secret, re.ASCII):
            if not self._is_page(connection):
                return _without_cookie(connection), cookies
            secret = new_secret()
        if self._is_page(connection):
            cookies[_PLAYER_COOKIE] = secret
        return player_id(secret), cookies

    def _require_token(self, connection: HTTPConnection) -> dict[str, str]:
        """Returns the token's cookie."""
        if self._token is None:
            return {}
        if not _holds(connection, "token", self._token):
            raise WildkinError(
                "Open Wildkin at the whole address that it printed, with its token. "
                "A browser must also allow cookies."
            )
        return {_cookie_name(self._token): self._token}

    def _is_page(self, connection: HTTPConnection) -> bool:
        is_http, path = connection.scope["type"] == "http", connection.scope["path"]
        return bool(self._key) and is_http and not path.startswith("/api/")


def _without_cookie(connection: HTTPConnection) -> str:
    """A program on this machine is the host, and one elsewhere is known by its address."""
    if _is_browser(connection):
        raise WildkinError(
            "Wildkin needs a cookie to tell which worlds are yours. "
            "Allow cookies for this address, and reload the page or open the host's link."
        )
    peer = connection.client.host if connection.client else ""
    return HOST if is_loopback(peer) and _names_loopback(connection) else player_id(f"at {peer}")


def _holds(connection: HTTPConnection, parameter: str, secret: str) -> bool:
    given = connection.query_params.get(parameter), connection.cookies.get(_cookie_name(secret))
    return any(it and secrets.compare_digest(ascii(it), ascii(secret)) for it in given)


def _cookie_name(secret: str) -> str:
    """Browsers share cookies among ports, so each server's secrets need names of their own."""
    return f"wildkin_{player_id(secret)[:8]}"


def _names_loopback(connection: HTTPConnection) -> bool:
    return is_loopback(re.sub(r":\d+$", "", connection.headers.get("host", "")).strip("[]"))


def _is_from_another_site(connection: HTTPConnection) -> bool:
    host = connection.headers.get("host", "")
    return connection.headers.get("origin") not in (None, f"http://{host}", f"https://{host}")


def _is_browser(connection: HTTPConnection) -> bool:
    """Some libraries send an Origin, and some tools call themselves Mozilla, but few do both."""
    headers = connection.headers
    has_page = "origin" in headers or "sec-fetch-site" in headers
    return has_page and headers.get("user-agent", "").startswith("Mozilla/")
