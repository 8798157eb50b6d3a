"""The routes that every server has, behind the guard: the socket, and saves down and up."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Iterator
from unicodedata import category
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from wildkin.runtime.errors import WildkinError
from wildkin.server.net.guard import Guard
from wildkin.server.net.limits import ConnectionLimiter
from wildkin.server.protocol import limits
from wildkin.server.protocol.calls import in_brief
from wildkin.simulation import Simulation

# It takes the request, its file and the file's name, and returns the game's id.
Opener = Callable[[Request, io.BytesIO, str], Awaitable[str]]


def guarded_app(
    token: str | None,
    key: str | None,
    socket: Callable[[WebSocket], Awaitable[None]],
    download_save: Callable[[Request], Awaitable[Response]],
    open_save: Opener,
    *more: BaseRoute,
) -> Starlette:
    async def upload_save(request: Request) -> Response:
        """A refusal has status 200 too, as browsers log any other as a fault of the page."""
        try:
            file, name = await _body(request), request.query_params.get("name", "The upload")
            return JSONResponse({"game": await open_save(request, file, name)})
        except WildkinError as error:
            return JSONResponse({"error": in_brief(error)})

    async def refuse(_: Request, error: Exception) -> Response:
        return JSONResponse({"error": in_brief(error)}, 404)

    routes = [
        WebSocketRoute("/ws", socket),
        WebSocketRoute("/{other:path}", WebSocket.close),
        Route("/api/games/{game}/save", download_save),
        Route("/api/saves", upload_save, methods=["POST"]),
        *more,
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guard, token=token, key=key), Middleware(ConnectionLimiter)],
        exception_handlers={WildkinError: refuse},
    )


def title(name: str, world: Simulation) -> str:
    """The start of a file's name. It keeps the letters, accents and digits of any alphabet."""
    words = "".join(it if category(it)[0] in "LMN" else " " for it in name).split()
    return f"{'-'.join(words)[:40] or 'world'}-seed-{world.seed}-tick-{world.tick}"


def attachment(content: bytes | Iterator[bytes], name: str, media_type: str) -> Response:
    named = f'filename="{name}"' if name.isascii() else f"filename*=UTF-8''{quote(name)}"
    headers = {"Content-Disposition": f"attachment; {named}"}
    if isinstance(content, bytes):
        return Response(content, 200, headers, media_type)
    return StreamingResponse(content, 200, headers, media_type)


async def _body(request: Request) -> io.BytesIO:
    _require_small(int(request.headers.get("content-length", 0)))
    file, chunks = io.BytesIO(), request.stream()
    try:
        while chunk := await asyncio.wait_for(anext(chunks), limits.MAX_SILENT_SECONDS):
            file.write(chunk)
            _require_small(file.tell())
    except (TimeoutError, ClientDisconnect):
        raise WildkinError("The upload broke off. Send it again.") from None
    return file


def _require_small(size: int) -> None:
    if size > limits.MAX_UPLOAD_BYTES:
        raise WildkinError(
            f"That file is over {limits.MAX_UPLOAD_BYTES >> 20} MiB, the limit of an upload. "
            "Give its path to the wildkin command instead."
        )
