"""A snapshot as the members of a save, and back. docs/reference/formats.md has the format."""

from dataclasses import replace
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any
from zipfile import ZipFile

import numpy as np
from pydantic import BaseModel, FailFast, Field, TypeAdapter

from wildkin.commands import Command
from wildkin.engine.codes import Term, labels
from wildkin.engine.engine import Engine
from wildkin.engine.layout import OWNERS, layouts
from wildkin.engine.names import Names
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.records import user_logs, user_state
from wildkin.records.journal import blank_logs
from wildkin.records.user_state import Extras
from wildkin.runtime.errors import InvariantError
from wildkin.runtime.rng import MAX_SEED
from wildkin.runtime.tables import Array
from wildkin.scenario.schema import Scenario
from wildkin.sim import invariants
from wildkin.storage import format_1, log_invariants, migration
from wildkin.storage.archive import (
    COMMANDS,
    MANIFEST,
    Contents,
    reading,
    write_array,
    write_json,
)
from wildkin.storage.snapshot import Snapshot
from wildkin.tick import FEATURES

_CODED = ("kinds", "genes", "needs", "actions", "terrain", "things", "spawners", "causes", "terms")


class Manifest(BaseModel, extra="forbid", defer_build=True):
    format: int
    wildkin: str
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
    scenario: Scenario
    names: dict[str, Annotated[list[str], FailFast()]]  # in the order of their codes
    systems: dict[str, str]  # the user's, with their phases
    columns: dict[str, float]  # the user's, with their starts
    states: dict[str, Annotated[list[str], FailFast()]]  # the keys of each system's state
    logged: Annotated[list[str], FailFast(), Field(max_length=user_logs.MAX_LOGGED)] = []
    complete_from: dict[str, int]
    # The shape of a row of each. It tells a table that was lost from one that was added since.
    tables: dict[str, Annotated[list[int], FailFast()]]


@cache
def command_list() -> TypeAdapter[list[tuple[int, Command]]]:
    return TypeAdapter(Annotated[list[tuple[int, Command]], FailFast()])


def require_sound(model: Model, snapshot: Snapshot) -> None:
    """What `unpack` would refuse must never take the place of a good save."""
    try:
        invariants.check(FEATURES.on_in(snapshot.scenario), model, snapshot.state)
        log_invariants.check(snapshot)
    except (InvariantError, ValueError) as error:
        raise InvariantError(
            f"The world is broken, so it can't be saved ({str(error).rstrip('.')}). "
            "No file has changed. Go on from an earlier save."
        ) from None


def read(path: Path) -> Snapshot:
    with reading(path, path) as archive:
        return unpack(Contents(archive))


def manifest_of(snapshot: Snapshot) -> Manifest:
    return Manifest(
        format=migration.FORMAT,
        wildkin=version("wildkin"),
        seed=snapshot.seed,
        scenario=snapshot.scenario,
        names=_coded(snapshot.names),
        systems=snapshot.systems,
        columns=snapshot.extras.starts,
        states={system: list(state) for system, state in snapshot.extras.states.items()},
        logged=list(snapshot.logged),
        complete_from=snapshot.complete_from,
        tables={name: list(rows.shape[1:]) for name, rows in arrays_of(snapshot).items()},
    )


def pack(archive: ZipFile, snapshot: Snapshot, folder: str = "") -> None:
    arrays, manifest = arrays_of(snapshot), manifest_of(snapshot)
    write_json(archive, folder + MANIFEST, manifest.model_dump_json(indent=1).encode())
    write_json(archive, folder + COMMANDS, command_list().dump_json([*snapshot.commands]))
    for name, rows in arrays.items():
        write_array(archive, folder + name, rows)


def arrays_of(snapshot: Snapshot) -> dict[str, Array]:
    """By their names in a save."""
    arrays = {f"state/{name}": rows for name, rows in snapshot.state._asdict().items()}
    for name, columns in snapshot.logs.items():
        arrays |= {f"{name}/{number}": rows for number, rows in enumerate(columns)}
    for number, rows in enumerate(snapshot.extras.columns.values()):
        arrays[f"columns/{number}"] = rows
    for system, state in enumerate(snapshot.extras.states.values()):
        arrays |= {f"systems/{system}/{n}": rows for n, rows in enumerate(state.values())}
    return arrays | {f"logged/{n}": rows for n, rows in enumerate(snapshot.logged.values())}


def _coded(names: Names) -> dict[str, list[str]]:
    return {table: list(getattr(names, table)) for table in _CODED}


def unpack(contents: Contents) -> Snapshot:
    """A snapshot that is safe to hand to kernels."""
    migration.upgrade(contents)
    manifest = Manifest.model_validate(contents.document(MANIFEST))
    # An empty world of the same scenario gives every table's layout.
    blank = Engine(FEATURES, manifest.scenario, _names(manifest), manifest.seed, 1)
    state = _state(contents, blank.state)
    invariants.check(blank.enabled, blank.model, state)
    if manifest.format == 1:
        format_1.fill_patches(contents, blank.model, state)
        format_1.express_bodies(blank.model, state)
        state = format_1.work_out_terms(contents, blank, state)
    blanks = blank_logs(blank.scenario, blank.names)
    # A log that is newer than the save begins with the next tick.
    newer = [name for name in blanks if not contents.has_array(f"{name}/0")]
    complete_from = dict.fromkeys(newer, int(state.counters[0].tick) + 1) | manifest.complete_from
    snapshot = Snapshot(
        scenario=manifest.scenario,
        names=blank.names,
        seed=manifest.seed,
        state=state,
        logs={name: _log(contents, name, columns) for name, columns in blanks.items()},
        commands=command_list().validate_python(contents.document(COMMANDS)),
        complete_from=complete_from,
        systems=manifest.systems,
        extras=_extras(contents, manifest, state.creatures["id"]),
        logged={
            name: _table(contents, f"logged/{number}", np.zeros(1, user_logs.ROW))
            for number, name in enumerate(manifest.logged)
        },
    )
    user_logs.check(snapshot.logged)
    log_invariants.check(snapshot)
    if left := contents.arrays_left():
        raise ValueError(f"it has the unknown table {left[0]}")
    return snapshot


def _names(manifest: Manifest) -> Names:
    """A tool that sorts the scenario's keys would otherwise give codes new meanings."""
    scenario = manifest.scenario
    names = FEATURES.names(scenario, manifest.names)
    wanted = {table: set(scenario.names(table)) for table in Names.BY_KIND}
    wanted["things"] = {*scenario.foods, *scenario.objects}
    saved = {"causes": list(names.causes)} | manifest.names  # format 1 left them to the scenario
    saved["terms"] = list(names.terms)  # which may have gained some since
    if _coded(names) != saved or any(set(getattr(names, t)) != wanted[t] for t in wanted):
        raise ValueError("its names are not those of its scenario")
    known = {*(f"need_{it}" for it in names.needs), *(term for it in FEATURES for term in it.terms)}
    if names.terms[: len(Term)] != labels(Term) or not known.issuperset(names.terms[len(Term) :]):
        raise ValueError("its scores have an unknown term")
    if not all(word.isidentifier() for word in names.causes):
        raise ValueError("a cause of death is not a name")
    return names


def _table(contents: Contents, name: str, blank: Array, length: int | None = None) -> Array:
    """`blank` is one row of defaults. With no `length`, the table has the rows that were saved."""
    if not contents.has_array(name):
        return blank.repeat(length or 0, axis=0)
    migration.conformed(name, contents.header(name), blank)  # to name a field that has no place
    most = contents.max_rows(name) if length is None else length
    saved = contents.take(name, most * blank.nbytes)
    if len(saved) > most or length not in (None, len(saved)):
        raise ValueError(f"{name} has the wrong length")
    return migration.conformed(name, saved, blank)


def _state(contents: Contents, empty: State) -> State:
    tables: dict[str, Any] = {}
    counted = contents.header("state/counters").dtype.names or ()
    for name, layout in layouts(empty).items():  # an owner comes before what it owns
        like, owner = getattr(empty, name), layout.owner
        length = len(tables[owner]) if owner and owner != name else len(like) or None
        member, shape = f"state/{name}", like.shape[1:]
        if layout.on_demand and contents.has_array(member):
            shape = (1,) if contents.header(member).shape[1:] == (1,) else shape
        tables[name] = _table(contents, member, layout.blank(1, *shape), length)
    counters = tables["counters"] = tables["counters"].copy()
    for owner in OWNERS:
        if owner not in counted:  # the save is older than this counter
            counters[owner] = len(tables[owner])
        elif counters[owner][0] != len(tables[owner]):
            raise ValueError("its counters do not match its rows")
    return type(empty)(**tables)


def _log(contents: Contents, name: str, blanks: list[Array]) -> list[Array]:
    first, others = _table(contents, f"{name}/0", blanks[0]), enumerate(blanks[1:], 1)
    return [first, *(_table(contents, f"{name}/{n}", blank, len(first)) for n, blank in others)]


def _extras(contents: Contents, manifest: Manifest, ids: Array) -> Extras:
    kept, columns = Extras(ids=np.array(ids)), {}
    for number, (name, start) in enumerate(manifest.columns.items()):
        kept = kept.with_column(name, start)
        blank = np.full(1, start, kept.columns[name].dtype)
        columns[name] = _table(contents, f"columns/{number}", blank, len(ids))
        user_state.require_finite(name, columns[name])
    for number, (system, keys) in enumerate(manifest.states.items()):
        if system not in manifest.systems or len(keys) > user_state.MAX_ENTRIES:
            raise ValueError(f"it has a stray state of {system}")
        room, state = user_state.MAX_BYTES, {}
        for entry, key in enumerate(keys):
            state[key] = contents.take(f"systems/{number}/{entry}", room)
            room -= state[key].nbytes
        kept = kept.with_state(system, state)
    return replace(kept, columns=columns)
