"""Tables on disk, read and written as streams so that their size doesn't matter."""

from functools import partial
from pathlib import Path

import polars as pl

from wildkin.core.errors import WildkinError
from wildkin.core.files import replacing

FORMATS = ("parquet", "csv")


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
    """In the format that the path's suffix names. A byte-order mark tells Excel of UTF-8."""
    sink = partial(rows.sink_csv, include_bom=True) if path.suffix == ".csv" else rows.sink_parquet
    with replacing(path) as draft:
        try:
            sink(draft.absolute())
        except pl.exceptions.ComputeError as error:  # how Polars reports a full disk
            raise OSError(str(error)) from error


def kept_as_text(text: pl.Expr) -> pl.Expr:
    """A spreadsheet would take these first letters for the start of a formula."""
    return text.str.replace(r"^([=+\-@\t\r])", "'$1")


class Spool:
    """The rows of a log that memory has dropped. They wait in CSV, which can be appended to."""

    def __init__(self, path: Path, schema: pl.Schema) -> None:
        self._path, self._schema = path, schema
        self._waiting: list[pl.DataFrame] = []
        write(pl.LazyFrame(schema=schema), path)

    def begin_with(self, rows: pl.LazyFrame) -> None:
        write(rows, self._path)

    def add(self, rows: pl.DataFrame) -> None:
        """This is called inside a tick, which a failed write would leave half done."""
        self._waiting.append(rows)

    def flush(self) -> None:
        if not self._waiting:
            return
        try:
            with self._path.open("ab") as file:
                pl.concat(self._waiting).write_csv(file, include_header=False)
        except OSError as error:
            raise WildkinError(
                f"{self._path}: can't be written ({error.strerror or error}). Make room for it."
            ) from error
        self._waiting.clear()

    def followed_by(self, rows: pl.DataFrame) -> pl.LazyFrame:
        self.flush()
        return pl.concat([scan(self._path, self._schema), rows.lazy()])
