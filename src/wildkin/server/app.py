"""The routes of `wildkin play`: the socket, games' files, and the browser's."""

import asyncio
import io
import re
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from wildkin.core.errors import WildkinError
from wildkin.server.game import files
from wildkin.server.inside import engine_of
from wildkin.server.lobby import Lobby
from wildkin.server.player import PlayerSession
from wildkin.server.protocol.requests import GAME_ID
from wildkin.server.routes import attachment, guarded_app, title
from wildkin.server.views.spreadsheets import table

CLIENT = Path(__file__).parent / "client"


def make_app(lobby: Lobby, token: str | None, client: Path = CLIENT) -> Starlette:
    async def socket(websocket: WebSocket) -> None:
        await PlayerSession(lobby).serve(websocket)

    async def download_save(request: Request) -> Response:
        stem, keepsake, model = await lobby.visit(
            _game_id(request),
            lambda game: (title(game.world), game.keepsake(), engine_of(game.world).model),
        )
        await asyncio.to_thread(files.require_sound, keepsake, model)
        data = await asyncio.to_thread(files.to_bytes, keepsake)
        return attachment(data, f"{stem}.wildkin", "application/zip")

    async def download_table(request: Request) -> Response:
        name, of_twin = request.path_params["table"], "/twin/" in request.url.path
        stem, rows = await lobby.visit(
            _game_id(request), lambda game: (title(game.world), table(game, name, of_twin))
        )
        text = await asyncio.to_thread(rows.write_csv, include_bom=True)
        return attachment(text, f"{stem}{'-twin' * of_twin}-{name}.csv", "text/csv")

    async def open_save(file: io.BytesIO, name: str) -> str:
        return await lobby.add(lambda: files.read(file, name))

    return guarded_app(
        token,
        socket,
        download_save,
        open_save,
        Route("/api/games/{game}/{table}.csv", download_table),
        Route("/api/games/{game}/twin/{table}.csv", download_table),
        Mount("/", StaticFiles(directory=client, html=True)),
    )


def _game_id(request: Request) -> str:
    if not re.fullmatch(GAME_ID, game_id := str(request.path_params["game"])):
        raise WildkinError("A game's id is 12 hexadecimal digits.")
    return game_id
