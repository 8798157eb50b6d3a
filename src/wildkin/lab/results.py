"""A run's folder of results: whole tables, a save, a record and a report."""

import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path

import polars as pl

from wildkin.core.errors import WildkinError
from wildkin.core.files import WriteError, replacing, writing_to
from wildkin.lab import table_files
from wildkin.lab.folder import all_or_none
from wildkin.lab.measures.newick import newick
from wildkin.lab.run_record import RECORD, RunRecord, checksums
from wildkin.lab.summary import Summary
from wildkin.lab.table_files import FORMATS, Spool
from wildkin.scenario.loader import SAVE
from wildkin.world import World

REPORT = "report.html"
TREE = "species.nwk"
LOGS = ("history", "census", "births", "deaths")  # these can outgrow memory
TABLES = (*LOGS, "creatures", "species", "founders")


def file_names(table_format: str) -> tuple[str, ...]:
    return SAVE, REPORT, RECORD, TREE, *(f"{name}.{table_format}" for name in TABLES)


class Results:
    """Follows a world from now on. Nothing in the folder changes until `write`."""

    def __init__(self, world: World, folder: Path, table_format: str, scratch: Path) -> None:
        self._world, self.folder, self._format = world, folder, table_format
        self.complete_from = {name: world.complete_from()[name] for name in LOGS}
        self.earlier_commands: list[str] = []
        self._founders = world.creatures() if world.tick == 0 else None
        self._scratch, self._is_refused = scratch, False
        with writing_to(folder):
            self._spools = {
                name: Spool(scratch / f"{name}.csv", self._held(name).schema) for name in LOGS
            }
        for name, spool in self._spools.items():
            world._spill_to(name, spool.add)

    @property
    def tables(self) -> list[str]:
        """A save holds no founders, so a run from one may lack that table."""
        return [name for name in TABLES if name != "founders" or self._founders is not None]

    def _held(self, name: str) -> pl.DataFrame:
        """The rows of a table that are in memory."""
        if name == "founders" and self._founders is not None:
            return self._founders
        rows: pl.DataFrame = getattr(self._world, name)()
        return rows

    def carry_on_from(self, save: Path) -> None:
        """Take the rows that a save no longer holds from the tables that were written with it."""
        for folder in (self.folder, save.parent):
            record = RunRecord.read(folder)
            if record.vouches_for(save, SAVE):
                self.earlier_commands = record.repeat
                self._take_founders(folder, record)
                for name, path in _log_files(folder):
                    if self._lacks_rows(name, record) and record.vouches_for(path, path.name):
                        self._take_rows(name, path, record)
        record = RunRecord.read(self.folder)
        for name, path in _log_files(self.folder):
            if self._lacks_rows(name, record):
                raise WildkinError(
                    f"{path}: may hold early rows that {save} doesn't, and can't be carried on, "
                    "as it has changed or was not written with that save. Choose another --out."
                )

    def _take_founders(self, folder: Path, record: RunRecord) -> None:
        for path in (folder / f"founders.{table_format}" for table_format in FORMATS):
            if self._founders is None and record.vouches_for(path, path.name):
                self._founders = table_files.scan(path, self._held("creatures").schema).collect()

    def _lacks_rows(self, name: str, record: RunRecord) -> bool:
        return self.complete_from[name] > record.complete_from.get(name, 0)

    def _take_rows(self, name: str, path: Path, record: RunRecord) -> None:
        held = self._held(name)
        rows = table_files.scan(path, held.schema)
        # The file ends with the rows that the save holds. Times can't divide them: ticks share one.
        self._spools[name].begin_with(rows.head(rows.select(pl.len()).collect().item() - len(held)))
        self.complete_from[name] = record.complete_from.get(name, 0)

    def flush(self) -> None:
        """Call this between ticks, often enough to bound memory. A full disk doesn't stop a run."""
        try:
            with writing_to(self.folder):
                for spool in self._spools.values():
                    spool.flush()
        except WriteError as error:
            if not self._is_refused:
                print(f"{error} The run goes on, with its rows in memory.", file=sys.stderr)
            self._is_refused = True
        else:
            self._is_refused = False

    def step_aside(self) -> None:
        """Write to a new folder inside this one, which keeps the run that it holds."""
        for number in count(1):
            folder = self.folder / f"interrupted-{number}"
            try:
                folder.mkdir()
            except FileExistsError:
                continue
            except OSError as error:
                raise WriteError(folder, error) from error
            self.folder = folder
            return

    def write(self, summary: Summary, repeat: list[str]) -> None:
        """An earlier run is replaced whole or not at all, so either can be carried on."""
        stale = self._stale_tables()
        with all_or_none(self.folder, self._scratch) as waiting:
            record = self._write_data(waiting, summary, repeat)
        for name in (*stale, REPORT):
            _remove(self.folder / name)

        from wildkin.lab.report import write_report  # Matplotlib is slow to import

        history, deaths = (
            table_files.scan(self.folder / f"{name}.{self._format}", self._held(name).schema)
            for name in ("history", "deaths")
        )
        write_report(self.folder / REPORT, self._world, summary, history, deaths, record)

    def _write_data(self, folder: Path, summary: Summary, repeat: list[str]) -> RunRecord:
        self._world.save(folder / SAVE)
        paths = {name: folder / f"{name}.{self._format}" for name in self.tables}
        for name, path in paths.items():
            held = self._held(name)
            whole = self._spools[name].followed_by(held) if name in LOGS else held.lazy()
            table_files.write(whole, path)
        with replacing(folder / TREE) as draft:
            draft.write_text(newick(self._world), encoding="utf-8", errors="replace")
        record = RunRecord(
            complete_from=self.complete_from,
            repeat=repeat,
            sha256=checksums([folder / SAVE, *paths.values()]),
        )
        record.write(folder, self._world, summary)
        return record

    def _stale_tables(self) -> set[str]:
        """Only those that the last run wrote: a species.csv may be the user's own."""
        record = RunRecord.read(self.folder)
        stale = {f"{name}.{other}" for name in TABLES for other in FORMATS if other != self._format}
        founders = self.folder / f"founders.{self._format}"
        if self._founders is None and record.vouches_for(founders, founders.name):
            stale.add(founders.name)
        return stale & record.sha256.keys()


def _remove(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise WildkinError(
            f"{path}: is out of date and can't be removed ({error.strerror}). "
            "Close it and delete it."
        ) from error


def _log_files(folder: Path) -> Iterator[tuple[str, Path]]:
    for name in LOGS:
        paths = (folder / f"{name}.{table_format}" for table_format in FORMATS)
        yield from ((name, path) for path in paths if path.is_file())
