"""A short form of benchmarks/kills, which raises if a file is ever found broken."""

import pytest

from benchmarks.kills.killing import kill_inside_writes
from benchmarks.kills.subjects import Autosaves, Saves, Sweeps


@pytest.mark.slow
@pytest.mark.parametrize(("subject", "kills"), [(Saves, 5), (Autosaves, 5), (Sweeps, 1)])
def test_the_last_good_file_opens_after_a_kill_inside_a_write(tmp_path, subject, kills):
    toll = kill_inside_writes(subject(tmp_path), kills, seed=1)
    assert (toll.inside_writes >= kills, toll.drafts_left) == (True, 0)
