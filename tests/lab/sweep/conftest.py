import pickle
from pathlib import Path

import pytest

from tests.cli.conftest import _in_a_folder_with_a_tiny_scenario, cli, refused
from wildkin.lab.sweep import running
from wildkin.lab.sweep.design import Run

__all__ = ["_in_a_folder_with_a_tiny_scenario", "cli", "refused"]


@pytest.fixture
def ran(monkeypatch):
    """Do the runs in this process, the last first, and without a report. Lists those done."""
    done = []

    class Here:
        def results(self, jobs):
            for key, job in reversed(list(jobs)):
                if isinstance(key, Run):  # and not a probe
                    done.append(key)
                yield key, pickle.loads(pickle.dumps(job))()

    monkeypatch.setattr(running, "Processes", lambda _: Here())
    monkeypatch.setattr(running, "write_report", lambda _: None)
    return done


@pytest.fixture
def files():
    return lambda folder: {it.name: it.read_bytes() for it in Path(folder).rglob("*.parquet")}
