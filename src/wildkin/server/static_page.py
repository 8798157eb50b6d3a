"""Writes a world as a page of static files. web/src/example is the page's source."""

import json
import shutil
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from typing import Any

from wildkin.native import build
from wildkin.native.bake import bake
from wildkin.native.javascript import BUILT, NOT_BUILT
from wildkin.native.targets import TARGETS
from wildkin.runtime.errors import WildkinError
from wildkin.server.views.world_info import world_info
from wildkin.simulation import Simulation
from wildkin.storage.snapshot import Snapshot

_PAGE = BUILT.with_name("example")
_FETCHED = {
    "wildkin.js": "text/javascript",
    "wildkin.wasm": "application/wasm",
    "world.baked": "application/octet-stream",
    "scenery.json": "application/json",
}


def write_page(saved: Snapshot, folder: Path, say: Callable[[str], None]) -> None:
    if not _PAGE.is_dir():
        raise WildkinError(f"There is no page to write, as {NOT_BUILT}")
    (folder / "world.baked").write_bytes(bake(saved))
    scenery = _scenery(Simulation.from_snapshot(saved))
    (folder / "scenery.json").write_text(json.dumps(scenery), "utf-8")
    build.build(TARGETS["wasm"], folder, say)
    (folder / "wildkin.h").unlink()
    for file in _PAGE.iterdir():
        shutil.copyfile(file, folder / file.name)
    # A page that is opened from the disk may fetch nothing, but it may run a script.
    addresses = {
        name: f"data:{type};base64,{b64encode((folder / name).read_bytes()).decode()}"
        for name, type in _FETCHED.items()
    }
    (folder / "offline.js").write_text(f"window.OFFLINE = {json.dumps(addresses)};\n", "utf-8")


def _scenery(world: Simulation) -> dict[str, Any]:
    """As web/src/example/files.ts has it."""
    spawners, things = world.engine.spawners, world.engine.model.things
    fields = {"x": "x", "y": "y", "spawner": "type_id"}
    return {
        "info": world_info("", world).model_dump(mode="json"),
        "spawners": {name: spawners[field].tolist() for name, field in fields.items()},
        "plants": {field: things[field].tolist() for field in ("height", "energy")},
    }
