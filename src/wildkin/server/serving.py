"""Listening on a port."""

import errno
import os
import secrets
import socket
from pathlib import Path
from typing import NamedTuple

import uvicorn

from wildkin.core.errors import WildkinError
from wildkin.server.app import CLIENT, make_app
from wildkin.server.guard import is_loopback
from wildkin.server.lobby import Lobby

PORTS_TRIED = 100
MOST_SOCKET_BYTES = 4 * 2**20  # a message over this closes its connection unread
_BUSY = (errno.EADDRINUSE, errno.EACCES) if os.name == "nt" else (errno.EADDRINUSE,)


class Door(NamedTuple):
    listener: socket.socket
    token: str | None
    address: str  # for a browser


def open_door(host: str, port: int) -> Door:
    """Listen on the first free port from `port` on. For 0, the system picks one."""
    listener = _listen(host, port)
    token = None if is_loopback(host) else secrets.token_urlsafe(16)
    name = socket.gethostname() if host in ("", "0.0.0.0", "::") else host
    name = f"[{name}]" if ":" in name else name
    query = f"?token={token}" if token else ""
    return Door(listener, token, f"http://{name}:{listener.getsockname()[1]}/{query}")


def _listen(host: str, first: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    ports = range(first, min(first + PORTS_TRIED, 2**16))
    for port in ports:
        try:
            return socket.create_server((host, port), family=family)
        except (OSError, UnicodeError, TypeError) as error:
            if getattr(error, "errno", None) not in _BUSY:
                raise WildkinError(
                    f"Can't listen on {host}, port {port}: {error}. Check --host and --port."
                ) from error
    raise WildkinError(f"Ports {first} to {ports[-1]} are all busy. Give another with --port.")


def server(lobby: Lobby, door: Door, client: Path = CLIENT) -> uvicorn.Server:
    """Start it with `.run([door.listener])`."""
    config = uvicorn.Config(
        make_app(lobby, door.token, client),
        ws="websockets-sansio",
        ws_max_size=MOST_SOCKET_BYTES,
        ws_per_message_deflate=False,
        log_level="error",
        proxy_headers=False,
        timeout_graceful_shutdown=2,
    )
    return uvicorn.Server(config)
