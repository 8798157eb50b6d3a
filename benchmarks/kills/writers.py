"""What the doomed processes do. Each carries on from what the last one left."""

from contextlib import redirect_stderr, redirect_stdout
from io import StringIO
from pathlib import Path
from threading import Event

import wildkin
from wildkin.cli import app
from wildkin.lab.output import checkpoint
from wildkin.server.library.autosaves import AutosaveStore
from wildkin.server.play import game_room

SAVE, GAME = "world.wildkin", "0123456789ab"


def first_world() -> wildkin.World:
    """With short logs, so that a game of it soon has chunks to write."""
    settings = {
        "map.width": 64,
        "map.height": 64,
        "time.history_interval": 0.2,
        "limits.history": 4,
    }
    return wildkin.World("living-world", seed=1001, overrides=settings)


def save_for_ever(folder: Path) -> None:
    world = wildkin.load(folder / SAVE)
    while True:
        world.step()
        world.save(folder / SAVE)


def autosave_for_ever(folder: Path) -> None:
    game_room.AUTOSAVE_SECONDS = 0
    store = AutosaveStore(folder)
    room = game_room.GameRoom(GAME, store.read(GAME), store)
    room.submit(lambda: room.enter("a player"))
    room.submit(lambda: room.clock.set(4))
    Event().wait()


def sweep(folder: Path) -> None:
    wildkin.sweep(
        "wild",
        {"kinds.grazer.body.upkeep": [0.2, 0.3]},
        overrides={"map.width": 24, "map.height": 24},
        replicates=20,
        minutes=0.05,
        measures=["population"],
        workers=1,
        format="csv",
        out=folder,
    )


def run(folder: Path) -> None:
    """With a checkpoint at every chance, and logs that memory soon forgets."""
    checkpoint.INTERVAL_SECONDS = 0
    settings = "map.width=48", "map.height=48", "limits.births_and_deaths=10", "limits.history=4"
    words = ["run", "wild", "--ticks=1500", "--json", f"--out={folder}"]
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        app([*words, *(f"--set={it}" for it in settings)], standalone_mode=False)


first_world().step()  # the fork server imports this, so its children needn't load the kernels
