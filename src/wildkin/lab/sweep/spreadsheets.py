"""A sweep's tables as CSV."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl

from wildkin.core.files import replacing
from wildkin.lab.sweep.folder import SPREADSHEETS, history_path
from wildkin.lab.sweep.results import Sweep
from wildkin.lab.table_files import kept_as_text, scan


def write_spreadsheets(sweep: Sweep) -> None:
    runs, summary, history = (sweep._folder / name for name in SPREADSHEETS)
    _write(runs, [sweep.runs])
    _write(summary, [sweep.summary()])
    files = [history_path(sweep._folder, run) for run in sweep._finished()]
    columns = pl.Schema()  # settings may differ in their genes
    for file in files:
        columns.update(pl.scan_parquet(file, glob=False, hive_partitioning=False).collect_schema())
    _write(history, (scan(file, columns).collect() for file in files))


def _write(path: Path, parts: Iterable[pl.DataFrame]) -> None:
    """The byte-order mark tells Excel that the text is UTF-8."""
    with replacing(path) as draft, draft.open("wb") as file:
        for place, part in enumerate(parts):
            text = part.with_columns(kept_as_text(pl.col(pl.String)))
            text.write_csv(file, include_header=not place, include_bom=not place)
