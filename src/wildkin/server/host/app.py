"""The routes of `wildkin serve`: the socket, and saving and loading."""

import asyncio
import io

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.websockets import WebSocket

from wildkin.game import files
from wildkin.runtime.errors import WildkinError
from wildkin.server.host.room import HostRoom
from wildkin.server.host.session import HostSession
from wildkin.server.net.routes import attachment, guarded_app, title
from wildkin.storage import saves
from wildkin.storage.archive import writing
from wildkin.storage.snapshot import Snapshot


def make_app(room: HostRoom, token: str | None) -> Starlette:
    scenario, starting = room.world.scenario, asyncio.Lock()

    async def socket(websocket: WebSocket) -> None:
        await HostSession(room, scenario, starting).serve(websocket)

    async def download(request: Request) -> Response:
        if request.path_params["game"] != room.id:
            raise WildkinError(f"This server has only the game {room.id}.")
        name, saved = await asyncio.wrap_future(room.submit(lambda: _titled_snapshot(room)))
        data = await asyncio.to_thread(_to_bytes, saved)
        return attachment(data, f"{name}.wildkin", "application/zip")

    async def load(_: Request, file: io.BytesIO, name: str) -> str:
        world = await asyncio.to_thread(files.read_world, file, name, room.systems.revive_or_add)
        await asyncio.wrap_future(room.submit(lambda: room.replace(world)))
        return room.id

    return guarded_app(token, None, socket, download, load)


def _titled_snapshot(room: HostRoom) -> tuple[str, Snapshot]:
    room.require_whole()
    return title(room.world.scenario.name, room.world), room.world.snapshot()


def _to_bytes(saved: Snapshot) -> bytes:
    file = io.BytesIO()
    with writing(file) as archive:
        saves.pack(archive, saved)
    return file.getvalue()
