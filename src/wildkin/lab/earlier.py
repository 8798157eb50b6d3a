"""What a folder already holds that a run would replace."""

import os
from pathlib import Path

from wildkin.lab.results import REPORT
from wildkin.lab.run_record import RECORD, RunRecord, describe_run
from wildkin.lab.sweep.folder import RECORD as SWEEP_RECORD
from wildkin.scenario.loader import SAVE


def earlier_results(folder: Path, save: Path | None = None) -> str | None:
    """In words. None if there are none, or if a run from `save` only carries them on."""
    if save and _is_its_own(save, folder):
        return None
    if run := describe_run(folder):
        return f"the run of {run}"
    if _holds(folder, SWEEP_RECORD):
        return "a sweep"
    return next((name for name in (SAVE, REPORT, RECORD) if _holds(folder, name)), None)


def _is_its_own(save: Path, folder: Path) -> bool:
    is_in_place = os.path.realpath(save) == os.path.realpath(folder / SAVE)
    return is_in_place or RunRecord.read(folder).vouches_for(save, SAVE)


def _holds(folder: Path, name: str) -> bool:
    return os.path.isfile(folder / name)  # noqa: PTH113 - Path.is_file raises on an overlong name
