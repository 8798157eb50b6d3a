"""Large tables are mapped, so that their spare rows take no memory."""

import os
from pathlib import Path

import numpy as np
import psutil
import pytest

from tests.staging import in_new_process
from wildkin.runtime.tables import zeros

MIB = 2**20
FORKING = """
import os
from wildkin.runtime.tables import zeros

rows = zeros(2**24, "u1")
if not os.fork():
    rows[0] = 1
    os._exit(0)
os.wait()
print(rows[0])
"""


def test_a_large_table_takes_memory_only_where_it_is_written():
    memory = psutil.Process().memory_info
    before, rows = memory().rss, zeros((64, MIB), np.int16)
    rows[:, 0] = 1
    assert memory().rss - before < 16 * MIB or _all_pages_are_huge()
    assert rows[:2].sum() == 2


def _all_pages_are_huge():
    setting = Path("/sys/kernel/mm/transparent_hugepage/enabled")
    return setting.exists() and "[always]" in setting.read_text("utf-8")


@pytest.mark.parametrize("length", [2**59, 2**70])
def test_one_that_cannot_be_had_is_a_memory_error(length):
    with pytest.raises(MemoryError):
        zeros(length, np.int64)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_forked_process_writes_to_its_own_copy():
    assert in_new_process(FORKING) == "0"
