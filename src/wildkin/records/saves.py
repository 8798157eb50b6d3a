"""The save file: one zip of JSON and .npy arrays."""

import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path
from tokenize import TokenError
from typing import IO, Annotated, Any

import numpy as np
from pydantic import BaseModel, Field

from wildkin.core.errors import WildkinError
from wildkin.core.files import replacing
from wildkin.core.rng import MOST_SEED
from wildkin.core.rows import Array
from wildkin.model.codes import CALLS, GUILDS, Happening
from wildkin.model.engine import Engine
from wildkin.model.names import Names
from wildkin.model.state import CREATURE_TABLES, State
from wildkin.records import invariants
from wildkin.records.extras import Extras, require_finite
from wildkin.records.journal import Journal
from wildkin.records.snapshot import Snapshot
from wildkin.scenario.commands import Command
from wildkin.scenario.schema import Scenario

FORMAT = 3
MANIFEST = "world.json"
MOST_UNPACKED_BYTES = 16 * 2**30


class Manifest(BaseModel, defer_build=True):
    format: int
    wildkin: str
    seed: Annotated[int, Field(ge=0, le=MOST_SEED)]
    scenario: Scenario
    names: dict[str, list[str]]
    systems: dict[str, str]
    columns: dict[str, float] = {}  # the user's, with their starts
    states: dict[str, list[str]] = {}  # the keys of each system's state
    complete_from: dict[str, int]
    commands: list[tuple[int, Command]]


class _OtherFormatError(WildkinError):
    pass


def write(path: Path, snapshot: Snapshot) -> None:
    with replacing(path) as draft, writing(draft) as archive:
        pack(archive, snapshot)


def read(path: Path) -> Snapshot:
    with reading(path, path) as archive:
        return unpack(archive)


def writing(file: Path | IO[bytes]) -> zipfile.ZipFile:
    return zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1)


def pack(archive: zipfile.ZipFile, snapshot: Snapshot) -> None:
    manifest = Manifest(
        format=FORMAT,
        wildkin=version("wildkin"),
        seed=snapshot.seed,
        scenario=snapshot.scenario,
        names=asdict(snapshot.names),
        systems=snapshot.systems,
        columns=snapshot.extras.starts,
        states={system: list(state) for system, state in snapshot.extras.states.items()},
        complete_from=snapshot.complete_from,
        commands=snapshot.commands,
    )
    arrays = {f"state/{name}.npy": rows for name, rows in snapshot.state._asdict().items()}
    for name, columns in snapshot.logs.items():
        arrays |= {f"{name}/{number}.npy": rows for number, rows in enumerate(columns)}
    for number, rows in enumerate(snapshot.extras.columns.values()):
        arrays[f"columns/{number}.npy"] = rows
    for system, state in enumerate(snapshot.extras.states.values()):
        arrays |= {f"systems/{system}/{n}.npy": rows for n, rows in enumerate(state.values())}
    archive.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    for name, rows in arrays.items():
        with archive.open(name, "w", force_zip64=True) as member:
            np.lib.format.write_array(member, rows, allow_pickle=False)


@contextmanager
def reading(
    source: Path | IO[bytes], path: object, most_bytes: int = MOST_UNPACKED_BYTES
) -> Iterator[zipfile.ZipFile]:
    """Whatever goes wrong inside the block is put down to damage. `path` is for the message."""
    try:
        file = source.open("rb") if isinstance(source, Path) else source
    except OSError as error:
        raise WildkinError(f"{path}: can't be read ({error.strerror}). Check the path.") from error
    try:
        with file, zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > most_bytes:
                raise ValueError(f"it unpacks to over {most_bytes >> 30} GiB")
            if damaged := archive.testzip():  # before NumPy parses a header
                raise ValueError(f"{damaged} fails its checksum")
            yield archive
    except _OtherFormatError as error:
        raise WildkinError(f"{path}: {error}") from None
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        MemoryError,
        OSError,
        RuntimeError,
        SyntaxError,
        TokenError,
        TypeError,
        ValueError,
        WildkinError,
    ) as error:
        cause = str(error).partition("\n")[0].rstrip(".") or type(error).__name__
        cause = cause.replace("File is not a zip file", "it is cut short, or another sort of file")
        raise WildkinError(
            f"{path}: is damaged, or is not a Wildkin save ({cause}). Open another copy of it."
        ) from error


def unpack(archive: zipfile.ZipFile) -> Snapshot:
    """A snapshot that is safe to hand to kernels."""
    header = json.loads(archive.read(MANIFEST))
    if header["format"] > FORMAT:
        raise _OtherFormatError(
            f"was saved by Wildkin {header['wildkin']} in format {header['format']}, and this is "
            f"{version('wildkin')}, which reads up to format {FORMAT}. Upgrade Wildkin to open it."
        )
    if header["format"] < FORMAT:
        raise _OtherFormatError(
            f"is in format {header['format']}, and this Wildkin reads only format {FORMAT}. "
            "Start a new world from its scenario and seed."
        )
    manifest = Manifest(**header)
    names = Names.of(manifest.scenario, manifest.names)
    if any(set(getattr(names, t)) != set(manifest.scenario.names(t)) for t in Names.BY_KIND):
        raise ValueError("its columns are not those of its scenario")
    if set(names.things) != {*manifest.scenario.foods, *manifest.scenario.objects}:
        raise ValueError("its things are not those of its scenario")

    # An empty world of the same scenario gives every table's type and shape.
    blank = Engine(manifest.scenario, names, manifest.seed, 1)
    tables: dict[str, Any] = {
        name: _read_table(archive, f"state/{name}.npy", like)
        for name, like in blank.state._asdict().items()
    }
    fixed = [name for name, like in blank.state._asdict().items() if len(like)]
    if any(len(tables[name]) != len(getattr(blank.state, name)) for name in fixed):
        raise ValueError("a table has the wrong length")
    tally = tables["tally"][0]
    _require_length([tables[name] for name in CREATURE_TABLES], tally.creatures)
    _require_length([tables["things"]], tally.things)
    state = State(**tables)
    invariants.check(blank.model, state)

    logs = {
        name: [_read_table(archive, f"{name}/{n}.npy", like) for n, like in enumerate(log.columns)]
        for name, log in Journal(blank).logs.items()
    }
    _check_logs(logs, blank, state)
    complete_from = {name: manifest.complete_from[name] for name in (*logs, "commands")}
    return Snapshot(
        manifest.scenario,
        names,
        manifest.seed,
        state,
        logs,
        manifest.commands,
        complete_from,
        manifest.systems,
        _read_extras(archive, manifest, state.creatures["id"]),
    )


def _read_extras(archive: zipfile.ZipFile, manifest: Manifest, ids: Array) -> Extras:
    extras, columns = Extras(ids=np.array(ids)), {}
    for number, (name, start) in enumerate(manifest.columns.items()):
        extras = extras.with_column(name, start, ())
        columns[name] = _read_table(archive, f"columns/{number}.npy", extras.columns[name])
        _require_length([columns[name]], len(ids))
        require_finite(name, columns[name])
    for number, (system, keys) in enumerate(manifest.states.items()):
        state = {k: _read_array(archive, f"systems/{number}/{n}.npy") for n, k in enumerate(keys)}
        extras = extras.with_state(system, state)
    return replace(extras, columns=columns)


def _read_array(archive: zipfile.ZipFile, name: str) -> Array:
    with archive.open(name) as member:
        rows: Array = np.lib.format.read_array(member, allow_pickle=False)
    return rows


def _read_table(archive: zipfile.ZipFile, name: str, like: Array) -> Array:
    rows = _read_array(archive, name)
    if rows.dtype != like.dtype or rows.ndim != like.ndim or rows.shape[1:] != like.shape[1:]:
        raise ValueError(f"{name} has the wrong layout")
    return np.ascontiguousarray(rows).view(like.dtype)


def _require_length(tables: list[Array], rows: int) -> None:
    if any(len(table) != rows for table in tables):
        raise ValueError("a table has the wrong length")


def _check_logs(logs: dict[str, list[Array]], blank: Engine, state: State) -> None:
    code_counts = {
        "kind": len(blank.names.kinds),
        "species": len(state.lineages),
        "actor": len(state.actors) + 1,
        "guild": GUILDS,
        "cause": blank.tally.deaths.shape[1],
        "what": len(Happening),
    }
    for name, columns in logs.items():
        _require_length(columns, len(columns[0]))
        coded = () if name == "history" else columns[0].dtype.names  # its `species` is a count
        for field in code_counts.keys() & set(coded or ()):
            if not invariants.within(columns[0][field], 0, code_counts[field] - 1).all():
                raise ValueError(f"{name} has an unknown {field}")
    (events,) = logs["events"]
    calls = events["other"][events["what"] == Happening.CALLED]
    if not invariants.within(calls, 0, CALLS - 1).all():
        raise ValueError("events has an unknown call")
