"""A pack's two files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from wildkin.lab.fauna.guide import write_guide
from wildkin.lab.folder import Claim, prepared
from wildkin.records import fauna
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import replacing, writing_to
from wildkin.runtime.seals import require_own
from wildkin.scenario.fauna import Pack
from wildkin.world import World


def guide_beside(path: Path) -> Path:
    return path.with_suffix(".html")


@contextmanager
def claimed(path: Path, replace: bool, option: str = "--replace") -> Iterator[Claim]:
    """Refuse, before the work, a place that can't take a pack or that holds the user's files."""
    if path.suffix.lower() != ".json":
        raise WildkinError(f"{path}: is not named like a pack. End its name in .json.")
    if not os.access(path.parent, os.W_OK) or not path.parent.is_dir():
        raise WildkinError(
            f"{path}: can't be written. Check that its folder exists and is writable."
        )
    guide = guide_beside(path)
    with prepared(path.parent, [path.name, guide.name]) as claim:
        if not replace:
            require_own([path, guide], f"Move it, choose another name, or add {option}.", guide)
        yield claim


def write(world: World, path: Path, claim: Claim) -> Pack:
    pack = fauna.pack(world._engine)
    with writing_to(path), claim.all_or_none() as waiting:
        with replacing(file := waiting / path.name) as draft:
            draft.write_bytes(pack.as_file())
        write_guide(guide_beside(file), pack, world, file)
    return pack
