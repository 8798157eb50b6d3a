"""A pack's two files."""

import os
from pathlib import Path

from wildkin.core.errors import WildkinError
from wildkin.core.files import replacing
from wildkin.lab.fauna.guide import write_guide
from wildkin.records import fauna
from wildkin.scenario.fauna import Pack
from wildkin.world import World

_OPENING_BYTES = 2000


def guide_beside(path: Path) -> Path:
    return path.with_suffix(".html")


def check_free(path: Path) -> None:
    """Refuse, before the work, a place that can't take a pack or that holds something else."""
    if path.suffix.lower() != ".json":
        raise WildkinError(f"{path}: is not named like a pack. End its name in .json.")
    if not os.access(path.parent, os.W_OK) or not path.parent.is_dir():
        raise WildkinError(
            f"{path}: can't be written. Check that its folder exists and is writable."
        )
    for file, mark in {path: f'"{Pack.TYPE}"', guide_beside(path): "field guide ·"}.items():
        if os.path.lexists(file) and mark.encode() not in _opening(file):
            raise WildkinError(
                f"{file}: would be replaced, and is not a pack or a field guide. "
                "Move it, or choose another name."
            )


def _opening(file: Path) -> bytes:
    try:
        with file.open("rb") as opened:
            return opened.read(_OPENING_BYTES)
    except OSError:
        return b""


def write(world: World, path: Path) -> Pack:
    pack = fauna.pack(world._engine)
    with replacing(path) as draft:
        draft.write_bytes(pack.as_file())
    write_guide(guide_beside(path), pack, world)
    return pack
