"""What a save holds beside its world: a game's story and twin, or a file that the user put in.

Saving over it keeps those, so only a world that was opened from it may do that.
"""

import hashlib
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from time import time
from zipfile import BadZipFile, ZipFile, ZipInfo

from pydantic_core import from_json, to_json

from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import real, replacing, writing_to
from wildkin.storage import migration, saves
from wildkin.storage.archive import (
    CARD,
    COMMANDS,
    COMMANDS_AHEAD,
    FUTURE,
    MANIFEST,
    STORY,
    TWIN,
    Contents,
    reading,
    writing,
)
from wildkin.storage.snapshot import Snapshot

_OPENING = slice(30, 30 + len(MANIFEST))  # of a zip: the name of its first member


def fingerprint(path: Path) -> str | None:
    """Return a hash of a save's attachments, or None if it has none or is no sound zip."""
    with suppress(OSError, BadZipFile, ValueError, NotImplementedError), ZipFile(path) as archive:
        if members := [(it.filename, it.CRC, it.file_size) for it in _attached(archive)]:
            return hashlib.sha256(repr(members).encode()).hexdigest()
    return None


def _attached(archive: ZipFile) -> list[ZipInfo]:
    def is_the_worlds(name: str) -> bool:
        is_table = name.endswith((".npy", "/")) and not name.startswith((TWIN, FUTURE))
        return is_table or name in (MANIFEST, COMMANDS)

    return [member for member in archive.infolist() if not is_the_worlds(member.filename)]


def require_own_save(path: Path, opened: Collection[str | None]) -> None:
    """`opened` has the fingerprints of the saves that the world was read from or written to."""
    with writing_to(path):
        if not path.is_file():
            return
        if not _is_a_save(path):
            raise WildkinError(
                f"{path}: would be replaced, and is not a save. Move it, or choose another name."
            )
    if fingerprint(path) not in {None, *opened}:
        raise WildkinError(
            f"{path}: holds a game, or other additions, that this world was not loaded from or "
            "that has changed since. Save under another name."
        )


def _is_a_save(path: Path) -> bool:
    """A save that is cut short counts, and so does an empty file."""
    with suppress(BadZipFile), ZipFile(path) as archive:
        return MANIFEST in archive.namelist()
    with path.open("rb") as file:
        opening = file.read(_OPENING.stop)
    return not opening or (opening.startswith(b"PK") and opening[_OPENING] == MANIFEST.encode())


def to_keep(
    path: Path, opened: Collection[str | None], systems: Collection[str]
) -> dict[str, bytes]:
    """The attachments of a save among those `opened`, for a world with these systems to keep.

    A game that the world would spoil is refused.
    """
    if (found := fingerprint(path)) is None or found not in opened:
        return {}
    with reading(path, path) as archive:
        kept = {member.filename: archive.read(member) for member in _attached(archive)}
        if STORY in kept:  # which is in the format of its world
            migration.upgrade(contents := Contents(archive))
            kept[STORY] = to_json(contents.document(STORY))
    if COMMANDS_AHEAD in kept:
        fault = "has been rewound, and would lose what lies ahead"
    elif STORY in kept and systems:
        fault = "can't run your systems, and so would not open again"
    elif CARD in kept and _is_being_played(path):
        fault = "is open in Wildkin, which would save over this world"
    else:
        return kept
    raise WildkinError(f"{path}: holds a game that {fault}. Save the world elsewhere.")


def _is_being_played(autosave: Path) -> bool:
    from filelock import FileLock, Timeout  # which is slow to import

    if (lock := real(autosave).with_suffix(".lock")).is_file():
        try:
            with FileLock(lock, timeout=0):
                pass
        except OSError as error:
            return isinstance(error, Timeout)
    return False


def write(path: Path, snapshot: Snapshot, attachments: dict[str, bytes]) -> None:
    with replacing(path) as draft, writing(draft) as archive:
        saves.pack(archive, snapshot)
        for name, content in attachments.items():
            archive.writestr(name, _card_for(snapshot, content) if name == CARD else content)


def _card_for(snapshot: Snapshot, card: bytes) -> bytes:
    seconds = snapshot.tick * snapshot.scenario.time.tick
    now = {"time": seconds, "population": len(snapshot.state.creatures), "saved": time()}
    return to_json(from_json(card) | now)
