"""A sweep's tables as CSV."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl

from wildkin.lab.sweep.folder import SPREADSHEETS, history_columns, history_path, writing_listed
from wildkin.lab.sweep.results import Sweep
from wildkin.lab.table_files import kept_as_text, scan


def write_spreadsheets(sweep: Sweep) -> None:
    runs, summary, history = (sweep._folder / name for name in SPREADSHEETS)
    _write(runs, [sweep.runs])
    _write(summary, [sweep.summary()])
    folder, finished = sweep._folder, sweep._finished()
    columns = history_columns(folder, finished)
    _write(history, (scan(history_path(folder, run), columns).collect() for run in finished))


def _write(path: Path, parts: Iterable[pl.DataFrame]) -> None:
    """The byte-order mark tells Excel that the text is UTF-8."""
    with writing_listed(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        for place, part in enumerate(parts):
            text = part.with_columns(kept_as_text(pl.col(pl.String)))
            file.write(text.write_csv(include_header=not place))
