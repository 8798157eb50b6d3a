"""A short, seeded run of benchmarks/fuzz_files."""

import os
import subprocess
import sys
from itertools import islice

import pytest

from benchmarks.fuzz_files import mutations, trials
from benchmarks.fuzz_files.__main__ import at_random
from tests.formats.fixtures import ROOT, SAVES
from wildkin.storage import log_invariants


def test_a_spoilt_save_or_pack_is_refused_or_works(tmp_path):
    found = trials.Trials(tmp_path)
    for case in islice(at_random(seed=0), 50):
        found.run(*case)
    assert found.faults == {}
    assert min(found.outcomes["refused"], found.outcomes["worked"]) > 5


def test_the_fuzzer_notices_a_check_that_is_missing(tmp_path, monkeypatch):
    monkeypatch.setattr(log_invariants, "check", lambda saved: None)
    found = trials.Trials(tmp_path)
    for spoilt in mutations.every_field((SAVES / "wild.wildkin").read_bytes(), "deaths/0.npy"):
        if "kind became 100" in spoilt[1]:
            found.run(trials.open_world, spoilt)
    assert found.outcomes == {"faults": 1}


@pytest.mark.slow
def test_no_index_strays_with_bounds_checks_on():
    command = [sys.executable, "-m", "benchmarks.fuzz_files", "--cases", "200", "--seed", "1"]
    environment = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
    done = subprocess.run(command, cwd=ROOT.parents[1], env=environment, capture_output=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert b"worked" in done.stdout
