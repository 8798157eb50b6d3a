"""A run's folder of results: whole tables, a save, a record and a report."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import count
from pathlib import Path

import polars as pl
from pydantic import BaseModel

from wildkin.lab.measures.newick import newick
from wildkin.lab.output import REPORT, RUN_RECORD, table_files
from wildkin.lab.output.checkpoint import Checkpoint, Part
from wildkin.lab.output.folder import Reservation, reserved
from wildkin.lab.output.table_files import FORMATS, Spool
from wildkin.lab.runs.record import RunRecord
from wildkin.lab.runs.summary import Summary
from wildkin.lab.words import duration
from wildkin.records.tables import log_of
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import WriteError, replacing, sync, writing_to
from wildkin.runtime.seals import checksum
from wildkin.scenario.loader import SAVE
from wildkin.storage import attachments
from wildkin.world import World, simulation_of

TREE = "species.nwk"
GENETIC = ("haplotypes", "genotypes", "allele_frequencies")  # only some worlds have these
LOGS = ("history", "census", "births", "deaths", *GENETIC)  # these can outgrow memory
TABLES = (*LOGS, "creatures", "species", "food_web", "extinctions", "founders")


def file_names(table_format: str) -> tuple[str, ...]:
    return SAVE, REPORT, RUN_RECORD, TREE, *(f"{name}.{table_format}" for name in TABLES)


class SpooledTables(BaseModel):
    """What a checkpoint needs, beside the world, for the tables to be whole."""

    spools: dict[str, dict[Part, int]]  # by log: each file's size
    founders: Part | None
    complete_from: dict[str, float]
    earlier_commands: list[str]

    def parts(self) -> list[str]:
        names = [name for sizes in self.spools.values() for name in sizes]
        return [*names, self.founders] if self.founders else names


class Results:
    """Collects a world's tables from now on. No file of results changes until `write`."""

    def __init__(
        self, world: World, reservation: Reservation, table_format: str, checkpoint: Checkpoint
    ) -> None:
        self._world, self._reservation, self._format = world, reservation, table_format
        self.folder, self._checkpoint, self._is_refused = reservation.folder, checkpoint, False
        has = {
            "haplotypes": world.scenario.has_genotypes,
            "genotypes": world.scenario.has_genotypic_values,
            "allele_frequencies": world.scenario.sites,
        }
        logs = [name for name in LOGS if has.get(name, True)]
        self.complete_from = {name: world.complete_from()[log_of(name)] for name in logs}
        self.earlier_commands: list[str] = []
        self._founders = world.creatures() if world.tick == 0 else None
        self._founders_part: str | None = None
        self._spools = {name: Spool(partial(checkpoint.new_part, f"{name}.csv")) for name in logs}
        for name, spool in self._spools.items():
            simulation_of(world).spill_log(name, spool.add)

    def persist(self) -> SpooledTables:
        """Put on the disk all that has been collected, for a checkpoint."""
        for spool in self._spools.values():
            spool.flush()
            for path in spool.sizes:
                sync(path)
        if self._founders is not None and not self._founders_part:
            path = self._checkpoint.new_part("founders.parquet")
            table_files.write(self._founders.lazy(), path)
            self._founders_part = path.name
        return SpooledTables(
            spools={
                name: {path.name: size for path, size in spool.sizes.items()}
                for name, spool in self._spools.items()
            },
            founders=self._founders_part,
            complete_from=self.complete_from,
            earlier_commands=self.earlier_commands,
        )

    def restore(self, kept: SpooledTables) -> None:
        folder = self._checkpoint.folder
        for name, spool in self._spools.items():
            spool.restore({folder / part: size for part, size in kept.spools[name].items()})
        self._founders_part, self.complete_from = kept.founders, kept.complete_from
        self.earlier_commands = kept.earlier_commands
        if kept.founders:
            self._founders = pl.read_parquet((folder / kept.founders).read_bytes())

    @property
    def tables(self) -> list[str]:
        """A save holds no founders, so a run from one may lack that table."""
        names = (name for name in TABLES if name not in LOGS or name in self._spools)
        return [name for name in names if name != "founders" or self._founders is not None]

    def _held(self, name: str) -> pl.DataFrame:
        """The rows of a table that no spool has."""
        if name in LOGS:
            return simulation_of(self._world).log_tail(name)
        if name == "founders" and self._founders is not None:
            return self._founders
        rows: pl.DataFrame = getattr(self._world, name)()
        return rows

    def carry_on_from(self, save: Path) -> None:
        """Take the rows that a save no longer holds from the tables that were written with it."""
        for folder in (self.folder, save.parent):
            record = RunRecord.read(folder)
            if record.has_checksum_of(save, SAVE):
                self.earlier_commands = record.repeat
                self._take_founders(folder, record)
                for name, path in _log_files(folder):
                    if self._lacks_rows(name, record) and record.has_checksum_of(path, path.name):
                        self._take_rows(name, path, record)
        record = RunRecord.read(self.folder)
        for name, path in _log_files(self.folder):
            if self._lacks_rows(name, record):
                raise WildkinError(
                    f"{path}: may hold early rows that {save} doesn't, and can't be carried on, "
                    "as it has changed or was not written with that save. Choose another --out."
                )

    def require_sequel(self, save: Path) -> None:
        """Refuse a save that doesn't continue the folder's tables, as one copied in may not."""
        if RunRecord.read(self.folder).has_checksum_of(save, SAVE):
            return
        held = self._world.history().select("time", "population", "births", "deaths")
        for path in (path for name, path in _log_files(self.folder) if name == "history"):
            last = table_files.scan(path, self._held("history").schema).select(held.columns).last()
            if last.collect().row(0) not in held.rows():
                raise WildkinError(
                    f"{self.folder}: holds the tables of a run that {save} doesn't carry on. "
                    "Choose another --out, or add --replace."
                )

    def _take_founders(self, folder: Path, record: RunRecord) -> None:
        for path in (folder / f"founders.{table_format}" for table_format in FORMATS):
            if self._founders is None and record.has_checksum_of(path, path.name):
                self._founders = table_files.scan(path, self._held("creatures").schema).collect()

    def _lacks_rows(self, name: str, record: RunRecord) -> bool:
        return self.complete_from.get(name, 0) > record.complete_from.get(name, 0)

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

    def use_subfolder(self, name: str) -> None:
        """Write to a new folder inside this one, which keeps what it holds."""
        for number in count(1):
            folder = self._reservation.folder / f"{name}-{number}"
            try:
                folder.mkdir()
            except FileExistsError:
                continue
            except OSError as error:
                raise WriteError(folder, error) from error
            self.folder = folder
            return

    def attachments(self) -> dict[str, bytes]:
        """What a game has added to the folder's save, if the world was opened from that game."""
        simulation = simulation_of(self._world)
        return attachments.to_keep(self.folder / SAVE, simulation.opened, simulation.systems.phases)

    def write(self, summary: Summary, repeat: list[str]) -> None:
        """Write all the files. An earlier run is replaced whole or not at all."""
        with ExitStack() as stack:
            reservation, names = self._reservation, file_names(self._format)
            if self.folder != reservation.folder:
                reservation = stack.enter_context(reserved(self.folder, names))
            failure = None
            with reservation.staging(stale=[REPORT, *self._stale_tables()]) as waiting:
                record = self._write_data(waiting, summary, repeat)
                try:
                    self._write_report(waiting, summary, record)
                except Exception as error:  # the data are worth having without it
                    failure = error
            if failure:
                with writing_to(self.folder / REPORT):
                    raise failure

    def facts(self) -> dict[str, str]:
        """Say where the files are, in labelled lines."""
        facts = {
            "Tables": f"{', '.join(self.tables)}, as {self.folder / f'*.{self._format}'}",
            "Save": str(self.folder / SAVE),
            "Report": str(self.folder / REPORT),
        }
        if late := [f"{name} from {duration(it)}" for name, it in self.complete_from.items() if it]:
            facts["Partial"] = f"{', '.join(late)}: the save lacked some earlier rows"
        return facts

    def _write_data(self, folder: Path, summary: Summary, repeat: list[str]) -> RunRecord:
        simulation_of(self._world).write(folder / SAVE, self.attachments())
        paths = {name: folder / f"{name}.{self._format}" for name in self.tables}
        for name, path in paths.items():
            held = self._held(name)
            whole = self._spools[name].followed_by(held) if name in LOGS else held.lazy()
            table_files.write(whole, path)
        with replacing(folder / TREE) as draft:
            draft.write_text(newick(self._world), encoding="utf-8", errors="replace")
        sums = {
            path.name: checksum(path) for path in (folder / SAVE, *paths.values(), folder / TREE)
        }
        record = RunRecord(complete_from=self.complete_from, repeat=repeat, sha256=sums)
        record.write(folder, self._world, summary)
        return record

    def _write_report(self, folder: Path, summary: Summary, record: RunRecord) -> None:
        from wildkin.lab.reports.run_report import write_report  # Matplotlib is slow to import

        history, deaths, census = (
            table_files.scan(folder / f"{name}.{self._format}", self._held(name).schema)
            for name in ("history", "deaths", "census")
        )
        write_report(folder / REPORT, self._world, summary, history, deaths, census, record)

    def _stale_tables(self) -> list[str]:
        """The last run's unedited tables that this run won't write. Others may be the user's."""
        record = RunRecord.read(self.folder)
        tables = {f"{name}.{table_format}" for name in TABLES for table_format in FORMATS}
        stale = tables - {f"{name}.{self._format}" for name in self.tables}
        return [name for name in stale if record.has_checksum_of(self.folder / name, name)]


def _log_files(folder: Path) -> Iterator[tuple[str, Path]]:
    for name in LOGS:
        paths = (folder / f"{name}.{table_format}" for table_format in FORMATS)
        yield from ((name, path) for path in paths if path.is_file())
