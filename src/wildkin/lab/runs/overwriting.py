"""Finds what a folder already holds that a run would replace."""

import os
from pathlib import Path

from wildkin.lab.output import REPORT, RUN_RECORD, SWEEP_RECORD
from wildkin.lab.runs.record import RunRecord, describe_run
from wildkin.lab.runs.results import TREE, file_names
from wildkin.runtime.files import real
from wildkin.runtime.seals import require_own
from wildkin.scenario.loader import SAVE

_WRITING_SECONDS = 300  # that a report may have taken, after its record


def earlier_results(folder: Path, save: Path | None = None) -> str | None:
    """The folder's results in words. None if it has none, or a run from `save` continues them."""
    if save and _is_its_own(save, folder):
        return None
    if run := describe_run(folder):
        return f"the run of {run}"
    if _holds(folder, SWEEP_RECORD):
        return "a sweep"
    return next((name for name in (SAVE, REPORT, RUN_RECORD) if _holds(folder, name)), None)


def require_no_users_files(folder: Path, table_format: str, save: Path | None) -> None:
    """Refuse to overwrite a user's file. A run may replace the `save` that it continues."""
    paths = [folder / name for name in file_names(table_format)]
    if save and real(save) == real(folder / SAVE):
        paths.remove(folder / SAVE)
    record = RunRecord.read(folder)
    if record.sha256 and not record.seal and TREE not in record.sha256:
        # Release 1 kept no checksums of these, so only their dates can tell of an edit.
        ended = (folder / RUN_RECORD).stat().st_mtime + _WRITING_SECONDS
        dated = [folder / name for name in (RUN_RECORD, REPORT, TREE) if _holds(folder, name)]
        paths = [path for path in paths if path not in dated or path.stat().st_mtime > ended]
    require_own(paths, "Move it, choose another --out, or add --replace.", folder / RUN_RECORD)


def _is_its_own(save: Path, folder: Path) -> bool:
    is_in_place = real(save) == real(folder / SAVE)
    return is_in_place or RunRecord.read(folder).has_checksum_of(save, SAVE)


def _holds(folder: Path, name: str) -> bool:
    return os.path.isfile(folder / name)  # noqa: PTH113 - Path.is_file raises on an overlong name
