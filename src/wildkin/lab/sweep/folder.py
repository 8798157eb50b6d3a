"""A sweep's folder. A run is done once its file is in history/; runs.parquet sums those up."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from time import perf_counter
from typing import Any

import polars as pl

from wildkin.lab.output import REPORT, SWEEP_RECORD, table_files
from wildkin.lab.output.folder import reserved
from wildkin.lab.runs.record import versions
from wildkin.lab.sweep.columns import LABELS, own_column
from wildkin.lab.sweep.design import RESOLVED, Design, Run
from wildkin.lab.sweep.trial import LOGGED, OUTCOME, OWN
from wildkin.records.user_logs import Cell
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import DRAFTS, real, replacing, writing_to
from wildkin.runtime.seals import checksum, is_own, require_own
from wildkin.scenario.reference import as_toml
from wildkin.scenario.template import template

RUNS, HISTORY = "runs.parquet", "history"
SPREADSHEETS = ("runs.csv", "summary.csv", "history.csv")
_FILES = (SWEEP_RECORD, RESOLVED, RUNS, REPORT, *SPREADSHEETS)
_WRITING_SHARE = 0.02  # of the time, at most, goes on writing runs.parquet again
_BATCH = 100  # rows wait as dicts, which are bulky, until there are this many


def history_path(folder: Path, run: Run) -> Path:
    """A run's file. The path is absolute, as Polars would expand a leading ~."""
    return (folder / HISTORY / f"{run.setting}-{run.replicate}.parquet").absolute()


def history_columns(folder: Path, runs: list[Run]) -> pl.Schema:
    """The columns that any of the runs has, as settings may differ in their genes."""
    columns = pl.Schema()
    for run in {run.setting: run for run in runs}.values():
        with history_path(folder, run).open("rb") as file:
            columns.update(pl.read_parquet_schema(file))
    return columns


def scan_history(folder: Path, runs: list[Run]) -> pl.LazyFrame:
    if not runs:
        return pl.LazyFrame()
    files, columns = [history_path(folder, run) for run in runs], history_columns(folder, runs)
    return pl.scan_parquet(
        files, schema=columns, missing_columns="insert", glob=False, hive_partitioning=False
    )


@contextmanager
def reserve_sweep(path: Path, design: Design, table_format: str = "parquet") -> Iterator["Folder"]:
    """Keep other commands out of a folder that is new to this experiment, or already holds it."""
    with reserved(path, _FILES):
        earlier = _require_same(path, design)
        coming = SPREADSHEETS if table_format == "csv" else ()
        require_unedited(path, RUNS, REPORT, *coming)
        with writing_to(path):
            folder = Folder(path, design, earlier)
            _set_up(path, design, earlier)
            # These would lack the coming runs, or their checksums.
            for name in (REPORT, *SPREADSHEETS) if folder.missing else coming:
                if is_own(path / name, path / SWEEP_RECORD):
                    real(path / name).unlink(missing_ok=True)
        try:
            yield folder
        finally:
            folder.write_runs()


def require_unedited(folder: Path, *names: str) -> None:
    mend = "Move it, and repeat the command."
    require_own((folder / name for name in names), mend, folder / SWEEP_RECORD)


@contextmanager
def writing_listed(path: Path) -> Iterator[Path]:
    """As `replacing`, for a file whose checksum the sweep's record lists."""
    require_unedited(path.parent, path.name)
    with replacing(path) as draft:
        yield draft
        record = json.loads((path.parent / SWEEP_RECORD).read_bytes())
        record.setdefault("sha256", {})[path.name] = checksum(draft)
        _write_record(path.parent, record)


def _write_record(folder: Path, record: dict[str, Any]) -> None:
    with replacing(folder / SWEEP_RECORD) as draft:
        draft.write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")


def _identity(design: Design) -> dict[str, Any]:
    """All that decides the result of a run."""
    experiment = design.experiment
    return {
        "wildkin": metadata.version("wildkin"),
        "vary": [f"{key}={as_toml(values)}" for key, values in experiment.vary.items()],
        **experiment.model_dump(exclude={"vary", "overrides", "replicates", "measures", "log"}),
        "scenario": design.fingerprint,
    }


def _require_same(path: Path, design: Design) -> dict[str, Any]:
    """The folder's record, which is empty if it is new."""
    try:
        record = dict(json.loads((path / SWEEP_RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        if taken := [name for name in (*_FILES, HISTORY) if (path / name).exists()]:
            raise WildkinError(
                f"{path}: holds {taken[0]}, but no readable record of a sweep. "
                "Choose another --out."
            ) from None
        return {}
    for name, ours in _identity(design).items():
        if (theirs := record.get(name)) != ours:
            values = "" if name == "scenario" else f": {theirs} there, and {ours} here"
            raise WildkinError(
                f"{path}: holds a different experiment. Its {name} differs{values}. "
                "Choose another --out."
            )
    done = (file.stem.partition("-")[2] for file in (path / HISTORY).glob("*-*.parquet"))
    most = max((int(replicate) + 1 for replicate in done if replicate.isdecimal()), default=0)
    if most:  # or else there is no run to mix with, as when a function failed in all
        _require_same_code(path, design, record)
    if most > design.experiment.replicates:
        raise WildkinError(
            f"{path}: holds this experiment with {most} replicates. "
            "Ask for that many or more, or choose another --out."
        )
    return record


def _require_same_code(path: Path, design: Design, record: dict[str, Any]) -> None:
    ours, theirs = design.code_fingerprints, record.get("code")
    theirs = theirs if isinstance(theirs, dict) else {}
    for label in (it for it in ours | theirs if ours.get(it) != theirs.get(it)):
        change = "is new" if label not in theirs else "is gone"
        if label in ours and label in theirs:
            change = "has changed, or a function or value that it uses, or the version of Python"
        raise WildkinError(
            f"{path}: holds runs that were made with other code: {label} {change}. "
            "They are kept. Put the code back to carry on, or choose another --out."
        )


def _set_up(path: Path, design: Design, earlier: dict[str, Any]) -> None:
    used = list(earlier.get("versions", []))  # the runs that are kept were made with these
    used += [] if versions() in used else [versions()]
    record = _identity(design) | {"replicates": design.experiment.replicates}
    record |= {"overrides": design.experiment.overrides, "versions": used}
    record["code"] = design.code_fingerprints
    _write_record(path, earlier | record)  # with any notes that the user has added
    if not (path / RESOLVED).exists():
        with replacing(path / RESOLVED) as draft:
            draft.write_text(template(design.base), encoding="utf-8")
    (path / HISTORY).mkdir(exist_ok=True)
    for draft in (*path.glob(DRAFTS), *(path / HISTORY).glob(DRAFTS)):  # left by a killed sweep
        draft.unlink()


class Folder:
    def __init__(self, path: Path, design: Design, record: dict[str, Any]) -> None:
        self.path, self._design, self._settings = path, design, design.table()
        self._rows = pl.DataFrame(schema=LABELS | design.outcomes)
        self._waiting: list[dict[str, Any]] = []
        self._own: dict[Run, dict[str, dict[str, Cell]]] = {}  # by measure, and then by column
        # For runs that don't have their own.
        first: dict[str, str] = next(iter(record.get("versions", ())), {})
        self._versions = ", ".join(f"{name} {version}" for name, version in first.items())
        self._next_write = 0.0
        # A run that failed has no file, so it is tried again.
        self.missing = [run for run in design.runs() if not self._take_outcome(run)]

    def add(self, run: Run, history: bytes) -> None:
        with replacing(history_path(self.path, run)) as draft:
            draft.write_bytes(history)
        self._take_outcome(run)
        self._write_runs_if_due()

    def add_failure(self, run: Run, error: str, versions: str | None = None) -> None:
        self._take(run, {"error": error, "versions": versions}, self._design.ticks(run.setting))
        self._write_runs_if_due()

    def runs(self) -> pl.DataFrame:
        self._gather()
        first = ("setting", "replicate", *self._design.experiment.vary, "seed")
        last = [name for name in LABELS if name not in first]
        rows = self._rows.join(self._settings, on="setting").sort("setting", "replicate")
        own = self._own_columns([Run(*it) for it in rows.select("setting", "replicate").rows()])
        names = dict.fromkeys((*first, *self._design.outcomes, *own, *last))
        return rows.with_columns(own.values()).select(*names).rechunk()

    def _own_columns(self, runs: list[Run]) -> dict[str, pl.Series]:
        """They are known only from the runs, and their order must not be that of finishing."""
        measures, columns = self._design.measures, {}
        for measure in (LOGGED, *measures.asked):
            if measure == LOGGED or measure in measures.read | measures.functions.measures:
                cells = [self._own.get(run, {}).get(measure, {}) for run in runs]
                names = dict.fromkeys(name for it in cells for name in it)
                if len(names) > 1 and all(it.get(measure) is None for it in cells):
                    names.pop(measure, None)  # it gave None in place of a dict
                for name in names or (measures.functions.log if measure == LOGGED else [measure]):
                    columns[name] = own_column(name, [it.get(name) for it in cells])
        return columns

    def write_runs(self) -> None:
        began = perf_counter()
        require_unedited(self.path, RUNS)
        table_files.write_sealed(self.runs(), self.path / RUNS)
        self._next_write = began + (perf_counter() - began) / _WRITING_SHARE

    def _write_runs_if_due(self) -> None:
        if perf_counter() >= self._next_write:
            self.write_runs()

    def _take_outcome(self, run: Run) -> bool:
        """Read a run's row from its file. False if that is missing or damaged."""
        try:
            with history_path(self.path, run).open("rb") as file:
                outcome = json.loads(pl.read_parquet_metadata(file)[OUTCOME])
        except KeyError:  # it is a sound table, so someone has written it again
            require_unedited(self.path, f"{HISTORY}/{history_path(self.path, run).name}")
            return False
        except (OSError, ValueError, pl.exceptions.PolarsError):
            return False
        own = outcome.pop(OWN, {})
        own |= self._design.measures.read_from(
            outcome | own.get(LOGGED, {}),
            lambda: pl.read_parquet(history_path(self.path, run).read_bytes()),
        )
        if own:
            self._own[run] = own
        self._take(run, {"versions": self._versions} | outcome, outcome["tick"])
        return True

    def _take(self, run: Run, outcome: dict[str, Any], ticks: int) -> None:
        given = {"seed": self._design.seed(run), "command": self._design.command(run, ticks)}
        self._waiting.append(run._asdict() | given | outcome)
        if len(self._waiting) >= _BATCH:
            self._gather()

    def _gather(self) -> None:
        new = pl.DataFrame(self._waiting, self._rows.schema)
        self._rows, self._waiting = pl.concat([self._rows, new], rechunk=True), []
