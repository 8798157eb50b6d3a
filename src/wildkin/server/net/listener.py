"""Listening on a port."""

import asyncio
import errno
import os
import socket
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import uvicorn
from starlette.types import ASGIApp

from wildkin.runtime.errors import WildkinError
from wildkin.server.event_loop import new_loop
from wildkin.server.identity import new_secret
from wildkin.server.net.guard import is_loopback
from wildkin.server.protocol.limits import MAX_CONNECTIONS, MAX_SOCKET_BYTES

PORTS_TRIED = 100
_PING_SECONDS = 20
_BUSY = (errno.EADDRINUSE, errno.EACCES) if os.name == "nt" else (errno.EADDRINUSE,)


class Listener(NamedTuple):
    socket: socket.socket
    token: str | None
    address: str  # for a browser

    @property
    def port(self) -> int:
        return int(self.socket.getsockname()[1])

    def link(self, **query: str) -> str:
        """The address with this in place of its token."""
        return urlsplit(self.address)._replace(query=urlencode(query)).geturl()

    @property
    def socket_address(self) -> str:
        return urlsplit(self.address)._replace(scheme="ws", path="/ws").geturl()


def listen(
    host: str,
    port: int,
    tries: int = PORTS_TRIED,
    token: str | None = None,
    usual: int | None = None,
) -> Listener:
    """Listen on the `usual` port, or else the first free from `port` on. For 0, any will do."""
    try:
        bound = _bind(host, usual, 1) if usual else _bind(host, port, tries)
    except WildkinError:
        bound = _bind(host, port, tries)
    # Connections inherit this. Without it, a reply can wait 40 ms for the last to be acknowledged.
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    token = None if is_loopback(host) else token or new_secret()
    name = socket.gethostname() if host in ("", "0.0.0.0", "::") else host
    name = f"[{name}]" if ":" in name else name
    query = f"?token={token}" if token else ""
    return Listener(bound, token, f"http://{name}:{bound.getsockname()[1]}/{query}")


def _bind(host: str, first: int, tries: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    ports = range(first, min(first + tries, 2**16))
    for port in ports:
        try:
            return socket.create_server((host, port), family=family)
        except (OSError, UnicodeError, TypeError) as error:
            if getattr(error, "errno", None) not in _BUSY:
                raise WildkinError(
                    f"Can't listen on {host}, port {port}: {error}. Check --host and --port."
                ) from error
    busy = f"Ports {first} to {ports[-1]} are all" if len(ports) > 1 else f"Port {first} is"
    raise WildkinError(f"{busy} busy. Give another with --port, or 0 for any that is free.")


class _Server(uvicorn.Server):
    def run(self, sockets: list[socket.socket] | None = None) -> None:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(self.serve(sockets))


def server(app: ASGIApp, pings: bool = True) -> uvicorn.Server:
    """Start it with `.run([listener.socket])`."""
    config = uvicorn.Config(
        app,
        lifespan="off",  # there is nothing to start, and a second Ctrl-C makes it print a traceback
        ws="websockets-sansio",
        ws_max_size=MAX_SOCKET_BYTES,
        ws_ping_interval=_PING_SECONDS if pings else None,
        ws_per_message_deflate=False,
        limit_concurrency=MAX_CONNECTIONS,
        log_level="error",
        proxy_headers=False,
        timeout_graceful_shutdown=2,
    )
    return _Server(config)
