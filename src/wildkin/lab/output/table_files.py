"""Tables on disk, read and written as streams so that their size doesn't matter."""

import os
from collections.abc import Callable
from functools import partial
from io import BytesIO
from pathlib import Path

import polars as pl

from wildkin.runtime.files import replacing, writing_to
from wildkin.runtime.seals import BLANK_SEAL, seal

FORMATS = ("parquet", "csv")
_PROBE_BYTES = 2**20


def scan(path: Path, schema: pl.Schema) -> pl.LazyFrame:
    """A table with exactly these columns. One that the file lacks, such as a new gene, is null."""
    path = path.absolute()  # Polars would expand a leading ~
    if path.suffix == ".csv":
        flags = {name: kind for name, kind in schema.items() if kind == pl.Boolean}  # no cast does
        rows = pl.scan_csv(path, infer_schema=False, schema_overrides=flags, glob=False)
    else:
        rows = pl.scan_parquet(path, hive_partitioning=False, glob=False)
    held = rows.collect_schema()
    return rows.select(
        (pl.col(name) if name in held else pl.lit(None)).cast(kind).alias(name)
        for name, kind in schema.items()
    )


def write(rows: pl.LazyFrame, path: Path) -> None:
    """Write in the format of the path's suffix. A byte-order mark tells Excel of UTF-8."""
    sink = partial(rows.sink_csv, include_bom=True) if path.suffix == ".csv" else rows.sink_parquet
    with replacing(path) as draft:
        try:
            sink(draft.absolute())
        except (OSError, pl.exceptions.ComputeError):
            # Polars may call a full disk a "transport error". Writing on shows the true cause.
            with draft.open("ab") as file:
                file.write(bytes(_PROBE_BYTES))
            raise


def write_sealed(rows: pl.DataFrame, path: Path) -> None:
    """Write a Parquet file that holds its own checksum."""
    rows.write_parquet(content := BytesIO(), metadata={"seal": BLANK_SEAL})
    with replacing(path) as draft:
        draft.write_bytes(content.getbuffer())
        seal(draft)


def kept_as_text(text: pl.Expr) -> pl.Expr:
    """Escape text that a spreadsheet would take for a formula."""
    return text.str.replace(r"^([=+\-@\t\r])", "'$1")


class Spool:
    """The rows of a log that memory has dropped. They wait in CSV, which can be appended to.

    A new file begins whenever the columns change, as when an intervention adds a gene.
    """

    def __init__(self, new_path: Callable[[], Path]) -> None:
        self._new_path = new_path
        self.sizes: dict[Path, int] = {}  # in bytes, up to the end of each file's last whole row
        self._waiting: list[pl.DataFrame] = []
        self._columns: list[str] = []

    def begin_with(self, rows: pl.LazyFrame) -> None:
        """Replace all of the spool's rows with these."""
        self.restore({})
        self._begin_file(rows)

    def _begin_file(self, rows: pl.LazyFrame) -> None:
        write(rows, path := self._new_path())
        self.sizes[path], self._columns = path.stat().st_size, rows.collect_schema().names()

    def restore(self, sizes: dict[Path, int]) -> None:
        """Go back to these files, without the rows that were added to them later."""
        for path, size in sizes.items():
            if path.stat().st_size < size:
                raise ValueError(f"{path} is cut short")
            os.truncate(path, size)
        self.sizes, self._waiting = sizes, []

    def add(self, rows: pl.DataFrame) -> None:
        """Only queue the rows, as a failed write would leave the calling tick half done."""
        self._waiting.append(rows)

    def flush(self) -> None:
        """If the disk refuses, the rows go on waiting, and the next try starts afresh."""
        while self._waiting:
            rows = self._waiting[0]
            if rows.columns != self._columns:
                self._begin_file(rows.clear().lazy())
            path, text = [*self.sizes][-1], rows.write_csv(include_header=False).encode()
            with writing_to(path), path.open("rb+") as file:
                file.seek(self.sizes[path])
                file.write(text)
            self.sizes[path] += len(text)
            del self._waiting[0]

    def followed_by(self, rows: pl.DataFrame) -> pl.LazyFrame:
        self.flush()
        return pl.concat([*(scan(path, rows.schema) for path in self.sizes), rows.lazy()])
