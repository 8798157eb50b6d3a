"""The routes: the client's files, the socket, and downloading and uploading."""

import asyncio
import io
import re
from pathlib import Path

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from wildkin.core.errors import WildkinError
from wildkin.server.game import files
from wildkin.server.game.game import Game
from wildkin.server.guard import Guard
from wildkin.server.lobby import Lobby
from wildkin.server.protocol.requests import GAME_ID
from wildkin.server.session import Session
from wildkin.server.views.spreadsheets import table

CLIENT = Path(__file__).parent / "client"
MOST_UPLOAD_BYTES = 256 * 2**20


def make_app(lobby: Lobby, token: str | None, client: Path = CLIENT) -> Starlette:
    async def socket(websocket: WebSocket) -> None:
        await Session(lobby).serve(websocket)

    async def download_save(request: Request) -> Response:
        title, keepsake = await lobby.visit(
            _game_id(request), lambda game: (_title(game), game.keepsake())
        )
        data = await asyncio.to_thread(files.to_bytes, keepsake)
        return _attachment(data, f"{title}.wildkin", "application/zip")

    async def download_table(request: Request) -> Response:
        name, of_twin = request.path_params["table"], "/twin/" in request.url.path
        title, rows = await lobby.visit(
            _game_id(request), lambda game: (_title(game), table(game, name, of_twin))
        )
        text = await asyncio.to_thread(rows.write_csv, include_bom=True)
        return _attachment(text, f"{title}{'-twin' * of_twin}-{name}.csv", "text/csv")

    async def upload_save(request: Request) -> Response:
        """A refusal has status 200 too, as browsers log any other as a fault of the page."""
        try:
            file, name = await _body(request), request.query_params.get("name", "The upload")
            return JSONResponse({"game": await lobby.add(lambda: files.read(file, name))})
        except WildkinError as error:
            return JSONResponse({"error": str(error)})

    async def refuse(_: Request, error: Exception) -> Response:
        return JSONResponse({"error": str(error)}, 404)

    routes = [
        WebSocketRoute("/ws", socket),
        Route("/api/games/{game}/save", download_save),
        Route("/api/games/{game}/{table}.csv", download_table),
        Route("/api/games/{game}/twin/{table}.csv", download_table),
        Route("/api/saves", upload_save, methods=["POST"]),
        WebSocketRoute("/{other:path}", WebSocket.close),
        Mount("/", StaticFiles(directory=client, html=True)),
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guard, token=token)],
        exception_handlers={WildkinError: refuse},
    )


def _game_id(request: Request) -> str:
    if not re.fullmatch(GAME_ID, game_id := str(request.path_params["game"])):
        raise WildkinError("A game's id is 12 hexadecimal digits.")
    return game_id


def _title(game: Game) -> str:
    world = game.world
    name = re.sub(r"[^A-Za-z0-9]+", "-", world.scenario.name)[:40].strip("-") or "world"
    return f"{name}-seed-{world.seed}-tick-{world.tick}"


def _attachment(content: str | bytes, name: str, media_type: str) -> Response:
    return Response(
        content, 200, {"Content-Disposition": f'attachment; filename="{name}"'}, media_type
    )


async def _body(request: Request) -> io.BytesIO:
    file = io.BytesIO()
    async for chunk in request.stream():
        if file.write(chunk) and file.tell() > MOST_UPLOAD_BYTES:
            raise WildkinError(
                f"That file is over {MOST_UPLOAD_BYTES >> 20} MiB, the game's limit."
            )
    return file
