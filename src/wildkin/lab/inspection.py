"""Opening a save only to look at it, which needs none of the user's systems."""

from pathlib import Path

from wildkin.runtime.errors import WildkinError
from wildkin.simulation.view import View
from wildkin.storage import saves
from wildkin.world import World


def open_to_look(path: Path) -> World:
    saved = saves.read(path)
    return World._of(saved, dict.fromkeys(saved.systems, _absent))


def _absent(_: View) -> None:
    raise WildkinError("This save was opened without its systems, so it can't be stepped.")
