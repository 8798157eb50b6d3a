"""The routes of `wildkin play`: the socket, games' files, and the browser's."""

import asyncio
import io
import re
from collections.abc import Callable
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from wildkin.game import files
from wildkin.game.game import Game
from wildkin.runtime.errors import WildkinError
from wildkin.server.net.routes import attachment, guarded_app, title
from wildkin.server.play.lobby import Lobby, Result
from wildkin.server.play.session import PlayerSession
from wildkin.server.protocol.requests import GAME_ID
from wildkin.server.views.spreadsheets import Sheet, logs_of

CLIENT = Path(__file__).parents[1] / "client"


def make_app(lobby: Lobby, token: str | None, key: str, client: Path = CLIENT) -> Starlette:
    async def socket(websocket: WebSocket) -> None:
        await PlayerSession(lobby, websocket.scope["player"], token).serve(websocket)

    async def visit(request: Request, job: Callable[[Game], Result]) -> Result:
        return await lobby.visit(
            request.scope["player"], _game_id(request), lambda it: job(it.game)
        )

    async def download_save(request: Request) -> Response:
        stem, snapshot, model = await visit(
            request,
            lambda it: (title(it.story.name, it.world), it.snapshot(), it.world.engine.model),
        )
        await asyncio.to_thread(files.require_sound, snapshot, model)
        data = await asyncio.to_thread(files.to_bytes, snapshot)
        return attachment(data, f"{stem}.wildkin", "application/zip")

    async def download_table(request: Request) -> Response:
        name, of_twin = request.path_params["table"], "/twin/" in request.url.path
        sheet = await visit(request, lambda game: Sheet(game, name, of_twin))
        await asyncio.to_thread(sheet.align)
        start = await asyncio.to_thread(sheet.check)
        file = f"{sheet.title}{'-twin' * of_twin}-{name}{'-partial' * bool(start)}.csv"
        response = attachment(sheet.csv(start), file, "text/csv")
        response.headers["Wildkin-Complete-From"] = str(start)
        return response

    async def list_tables(request: Request) -> Response:
        of_twin = "/twin/" in request.url.path
        sheets = await visit(
            request, lambda game: [Sheet(game, it, of_twin) for it in logs_of(game)]
        )
        starts = await asyncio.to_thread(lambda: {it.name: it.check() for it in sheets})
        return JSONResponse({"complete_from": starts})

    async def picture(request: Request) -> Response:
        image = await lobby.picture(request.scope["player"], _game_id(request))
        # With its card's time of saving, the address stands for one picture.
        keep = "private, max-age=86400" if "saved" in request.query_params else "no-cache"
        return Response(image, 200, {"Cache-Control": keep}, "image/png")

    async def open_save(request: Request, file: io.BytesIO, name: str) -> str:
        revive = lobby.store.systems.revive
        return await lobby.add(request.scope["player"], lambda: files.read(file, name, revive))

    return guarded_app(
        token,
        key,
        socket,
        download_save,
        open_save,
        Route("/api/games/{game}/picture.png", picture),
        Route("/api/games/{game}/{table}.csv", download_table),
        Route("/api/games/{game}/twin/{table}.csv", download_table),
        Route("/api/games/{game}/tables", list_tables),
        Route("/api/games/{game}/twin/tables", list_tables),
        Mount("/", StaticFiles(directory=client, html=True)),
    )


def _game_id(request: Request) -> str:
    if not re.fullmatch(GAME_ID, game_id := str(request.path_params["game"])):
        raise WildkinError("A game's id is 12 hexadecimal digits.")
    return game_id
