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
from wildkin.engine.engine import Engine
from wildkin.engine.layout import layouts
from wildkin.engine.names import Names
from wildkin.engine.params import Model
from wildkin.engine.state import State
from wildkin.records import user_state
from wildkin.records.journal import empty_logs
from wildkin.records.user_state import Extras
from wildkin.runtime.errors import InvariantError
from wildkin.runtime.rng import MAX_SEED
from wildkin.runtime.tables import Array
from wildkin.scenario.schema import Scenario
from wildkin.sim import invariants
from wildkin.storage import log_invariants, migration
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

_CODED = ("kinds", "genes", "needs", "actions", "terrain", "things", "spawners", "causes")


class Manifest(BaseModel, extra="forbid", defer_build=True):
    format: int
    wildkin: str
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)]
    scenario: Scenario
    names: dict[str, Annotated[list[str], FailFast()]]  # in the order of their codes
    systems: dict[str, str]  # the user's, with their phases
    columns: dict[str, float]  # the user's, with their starts
    states: dict[str, Annotated[list[str], FailFast()]]  # the keys of each system's state
    complete_from: dict[str, int]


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


def pack(archive: ZipFile, snapshot: Snapshot, folder: str = "") -> None:
    manifest = Manifest(
        format=migration.FORMAT,
        wildkin=version("wildkin"),
        seed=snapshot.seed,
        scenario=snapshot.scenario,
        names=_coded(snapshot.names),
        systems=snapshot.systems,
        columns=snapshot.extras.starts,
        states={system: list(state) for system, state in snapshot.extras.states.items()},
        complete_from=snapshot.complete_from,
    )
    write_json(archive, folder + MANIFEST, manifest.model_dump_json(indent=1).encode())
    write_json(archive, folder + COMMANDS, command_list().dump_json(snapshot.commands))
    for name, rows in arrays_of(snapshot).items():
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
    return arrays


def _coded(names: Names) -> dict[str, list[str]]:
    return {table: list(getattr(names, table)) for table in _CODED}


def unpack(contents: Contents) -> Snapshot:
    """A snapshot that is safe to hand to kernels."""
    reader = _Reader(contents, migration.upgrade(contents))
    manifest = Manifest.model_validate(contents.document(MANIFEST))
    # An empty world of the same scenario gives every table's layout.
    blank = Engine(FEATURES, manifest.scenario, _names(manifest), manifest.seed, 1)
    state = reader.state(blank.state)
    invariants.check(blank.enabled, blank.model, state)
    logs = {name: reader.log(name, columns) for name, columns in empty_logs(blank.names).items()}
    # A log that is newer than the save begins with the next tick.
    newer = logs.keys() if reader.defaults is not None else ()
    complete_from = dict.fromkeys(newer, int(state.counters[0].tick) + 1) | manifest.complete_from
    snapshot = Snapshot(
        scenario=manifest.scenario,
        names=blank.names,
        seed=manifest.seed,
        state=state,
        logs=logs,
        commands=command_list().validate_python(contents.document(COMMANDS)),
        complete_from=complete_from,
        systems=manifest.systems,
        extras=reader.extras(manifest, state.creatures["id"]),
    )
    log_invariants.check(snapshot)
    if manifest.format == 1:
        _work_out_tolls(snapshot)
    if left := contents.arrays_left():
        raise ValueError(f"it has the unknown table {left[0]}")
    return snapshot


def _work_out_tolls(saved: Snapshot) -> None:
    """Format 1's history lacks them. They are counted back from now, as far as deaths are known."""
    (samples, _, tolls), (deaths,) = saved.logs["history"], saved.logs["deaths"]
    later = np.zeros((len(samples) + 1, *tolls.shape[1:]), tolls.dtype)
    after = np.searchsorted(samples["tick"], deaths["tick"], "right")
    np.add.at(later, (after, deaths["guild"], deaths["cause"]), 1)
    now = saved.state.counters[0].deaths[:, : tolls.shape[2]].astype(tolls.dtype)
    tolls[:] = now - later[::-1].cumsum(axis=0, dtype=tolls.dtype)[::-1][1:]
    tolls[samples["tick"] < saved.complete_from["deaths"]] = 0


def _names(manifest: Manifest) -> Names:
    """A tool that sorts the scenario's keys would otherwise give codes new meanings."""
    scenario = manifest.scenario
    names = Names.of(scenario, manifest.names)
    wanted = {table: set(scenario.names(table)) for table in Names.BY_KIND}
    wanted["things"] = {*scenario.foods, *scenario.objects}
    saved = {"causes": list(names.causes)} | manifest.names  # format 1 left them to the scenario
    if _coded(names) != saved or any(set(getattr(names, t)) != wanted[t] for t in wanted):
        raise ValueError("its names are not those of its scenario")
    if not all(word.isidentifier() for word in names.causes):
        raise ValueError("a cause of death is not a name")
    return names


class _Reader:
    def __init__(self, contents: Contents, defaults: migration.Defaults) -> None:
        self.contents, self.defaults = contents, defaults

    def table(self, name: str, like: Array, length: int | None = None) -> Array:
        """With no `length`, it has as many rows as were saved."""
        if not self.contents.has_array(name):
            return migration.conformed(name, None, like, length or 0, self.defaults)
        most = self.contents.most_rows(name) if length is None else length
        saved = self.contents.take(name, most * np.zeros((1, *like.shape[1:]), like.dtype).nbytes)
        length = min(len(saved), most) if length is None else length
        return migration.conformed(name, saved, like, length, self.defaults)

    def state(self, blank: State) -> State:
        tables: dict[str, Any] = {}
        for name, layout in layouts(blank).items():  # an owner comes before what it owns
            like, owner = getattr(blank, name), "lineages" if name == "centres" else layout.owner
            length = len(tables[owner]) if owner and owner != name else len(like) or None
            tables[name] = self.table(f"state/{name}", layout.blank(1, *like.shape[1:]), length)
        counters = tables["counters"][0]
        if any(counters[owner] != len(tables[owner]) for owner in ("creatures", "things")):
            raise ValueError("its counters do not match its rows")
        return type(blank)(**tables)

    def log(self, name: str, blank: list[Array]) -> list[Array]:
        first = self.table(f"{name}/0", blank[0])
        others = list(enumerate(blank))[1:]
        return [first, *(self.table(f"{name}/{n}", like, len(first)) for n, like in others)]

    def extras(self, manifest: Manifest, ids: Array) -> Extras:
        kept, columns = Extras(ids=np.array(ids)), {}
        for number, (name, start) in enumerate(manifest.columns.items()):
            kept = kept.with_column(name, start)
            columns[name] = self.table(f"columns/{number}", kept.columns[name], len(ids))
            user_state.require_finite(name, columns[name])
        for number, (system, keys) in enumerate(manifest.states.items()):
            if system not in manifest.systems or len(keys) > user_state.MAX_ENTRIES:
                raise ValueError(f"it has a stray state of {system}")
            room, state = user_state.MAX_BYTES, {}
            for entry, key in enumerate(keys):
                state[key] = self.contents.take(f"systems/{number}/{entry}", room)
                room -= state[key].nbytes
            kept = kept.with_state(system, state)
        return replace(kept, columns=columns)
