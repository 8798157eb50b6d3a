"""A game's logs, which lose no row: each world's index of its chunks, and the way back to a save.

An autosave holds only the latest rows, and an index that names the chunks with the rest. Those
are in the game's `home`, the folder beside its autosave.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, cast
from zipfile import ZipFile

from pydantic import BaseModel, FailFast, Field, TypeAdapter

from wildkin.engine.engine import Engine
from wildkin.records import chunks
from wildkin.records.backlog import Backlog
from wildkin.records.chunks import Chunk, Span
from wildkin.records.journal import Journal
from wildkin.records.sample_log import SampleLog
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.tables import Array
from wildkin.storage.archive import FUTURE, TWIN, Contents, DamagedError, reading, write_json
from wildkin.storage.snapshot import Snapshot, revive

INDEX = "chunks.json"
_FOLDER = "logs"
_FLEETING = ("events",)  # the logs that have no chunks

Seam = tuple[int, int]  # where a save's own rows began, as Python may since have saved over it
Index = Mapping[str, tuple[Seam, Backlog]]


class Entry(BaseModel, extra="forbid", defer_build=True):
    """One log's entry in an index."""

    complete_from: Annotated[int, Field(ge=0)]  # with its chunks
    seam: Seam
    chunks: Annotated[list[tuple[Annotated[str, Field(pattern=chunks.NAME)], Span]], FailFast()]


@cache
def _index() -> TypeAdapter[dict[str, Entry]]:
    return TypeAdapter(dict[str, Entry])


def _seam(complete_from: int, rows: Array) -> Seam:
    """Mark where a log begins, by its tick and an id, as it can be cut within a tick."""
    ids = chunks.ids_in(rows[:1])
    return complete_from, int(ids[0].sum()) if ids else 0


def write_index(archive: ZipFile, saved: Snapshot, folder: str, home: Path) -> None:
    """Any chunks that are not yet in `home` are written first."""
    index = {
        name: Entry.model_construct(
            complete_from=backlog.complete_from,
            seam=_seam(saved.complete_from[name], saved.logs[name][0]),
            chunks=[(chunk.write(home / _FOLDER), chunk.span) for chunk in backlog.chunks],
        )
        for name, backlog in saved.backlogs.items()
    }
    write_json(archive, folder + INDEX, _index().dump_json(index))


def read_index(contents: Contents, save: Path) -> Index:
    """An autosave lies beside its home, and a backup in it. Elsewhere each is an ordinary save."""
    folders = (home / _FOLDER for home in (save.parent / save.stem, save.parent))
    if not (folder := next(filter(chunks.paths_in, folders), None)):
        return {}
    index = {}
    for log, entry in _entries(contents).items():
        found = tuple(Chunk(span, chunks.path_of(folder, name)) for name, span in entry.chunks)
        index[log] = entry.seam, Backlog(found, entry.complete_from)
    return index


def _entries(contents: Contents) -> dict[str, Entry]:
    return _index().validate_python(
        contents.document(INDEX) if contents.has_document(INDEX) else {}
    )


def keep_whole(engine: Engine, journal: Journal, index: Index | None = None) -> None:
    """Give each log a backlog, if it has none: the one in the index, or else a new one."""
    genes = engine.model.genes["present"]
    for name, log in journal.logs.items():
        if log.backlog or name in _FLEETING:
            continue
        seam, backlog = (index or {}).get(name, ((0, 0), Backlog()))
        if seam == _seam(log.complete_from, log.columns[0]):
            log.keep_whole(backlog, genes)
        else:
            log.take_up(backlog, seam[0], genes)
    for log in journal.logs.values():
        if log.backlog:
            log.trim()


def gathered(saved: Snapshot, max_bytes: int = 0) -> Snapshot:
    """Return a snapshot with its chunks' rows in its logs, up to `max_bytes` or its own limits."""
    if not any(backlog.chunks for backlog in saved.backlogs.values()):
        return replace(saved, backlogs={})
    logs = revive(saved, 1)[1].logs
    logs |= {name: logs[name].gathered(max_bytes) for name in saved.backlogs}
    cast(SampleLog, logs["census"]).match(logs["history"])
    return replace(
        saved,
        logs={name: log.columns for name, log in logs.items()},
        complete_from=saved.complete_from | {name: log.complete_from for name, log in logs.items()},
        backlogs={},
    )


def with_rows_beside(saved: Snapshot, path: Path) -> Snapshot:
    """What Python opens of an autosave. A log that Python last saved has those rows already."""
    with reading(path, path) as archive:
        index = read_index(Contents(archive), path)
    backlogs = {
        name: index[name][1]
        for name, (rows, *_) in saved.logs.items()
        if name in index and index[name][0] == _seam(saved.complete_from[name], rows)
    }
    return gathered(replace(saved, backlogs=backlogs))


def prune(home: Path, autosave: Path) -> None:
    """Delete the chunks that nothing names: not the autosave, a save in its home, or memory."""
    with suppress(OSError, WildkinError):  # a save that is only locked may name any of them
        spare = chunks.unused(home / _FOLDER)
        for save in (autosave, *home.glob("*.wildkin")) if spare else ():
            spare -= _named_by(save)
        for name in spare:
            chunks.path_of(home / _FOLDER, name).unlink()


def _named_by(save: Path) -> set[str]:
    entries: list[Entry] = []
    with suppress(DamagedError), reading(save, save) as archive:
        for folder in ("", TWIN, FUTURE):
            entries += _entries(Contents(archive, folder)).values()
    return {name for entry in entries for name, _ in entry.chunks}
