"""What counts as a change of a user's code."""

import os
import pickle
import subprocess
import sys

import pytest

from wildkin.lab.code.fingerprint import fingerprint
from wildkin.lab.code.packing import packed

CELL = """
import dataclasses, enum, functools
import numpy as np
from random import random
LIMIT, KINDS, GRID, UNUSED = 3, {"vole", "hare", "fox"}, np.arange(4), 0
class Diet(enum.Enum):
    PLANT = 1
@dataclasses.dataclass
class Rule:
    share: float = 0.5
    @property
    def double(self):
        return 2 * self.share
@functools.cache
def helper(n):
    return n and helper(n - 1) + LIMIT
def make(scale):
    def measure(world, extra=1):
        try:
            found = [it for it in sorted(KINDS) if it in {"vole", "hare"}]
        except TypeError:
            found = []
        total = scale * helper(2) + len(found) + GRID.sum() + extra
        return total + Rule().double + Diet.PLANT.value + 0 * random()
    return measure
measure = make(10)
"""


def run(text, file="cell"):
    exec(compile(text, file, "exec"), names := {"__name__": "__main__"})
    return names["measure"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("= 3,", "= 4,"),
        ('"fox"', '"owl"'),
        ("arange(4)", "arange(5)"),
        ("+ LIMIT", "- LIMIT"),
        ("make(10)", "make(11)"),
        ("extra=1", "extra=2"),
        ("2 * self", "3 * self"),
        ("= 0.5", "= 0.6"),
        ("PLANT = 1", "PLANT = 2"),
        ("GRID.sum", "GRID.max"),
        ("TypeError", "KeyError"),
    ],
)
def test_a_change_to_anything_that_it_uses_is_noticed(old, new):
    assert fingerprint(run(CELL.replace(old, new))) != fingerprint(run(CELL))


def test_layout_comments_and_calls_are_no_change():
    edited = CELL.replace("def make", "\n\n# A comment.\ndef make").replace("(4), 0", "(4), 1")
    edited = edited.replace("        try:", '        """Words."""\n        try:')
    edited = edited.replace("sorted(KINDS)", "sorted(\nKINDS\n)")
    (other := run(edited, "another cell"))(None)
    assert fingerprint(other) == fingerprint(run(CELL))


@pytest.mark.slow
def test_it_is_the_same_in_another_process():
    code = f"{CELL}\nimport wildkin.lab.code.fingerprint as it\nprint(it.fingerprint(measure))"
    for seed in "12":
        env = os.environ | {"PYTHONHASHSEED": seed}
        printed = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
        assert printed.strip() == fingerprint(run(CELL))


def test_a_users_module_travels_whole_and_its_edits_are_noticed(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    prints = []
    for limit in (3, 40):
        file = tmp_path / "my_helpers.py"
        file.write_text(CELL.replace("= 3,", f"= {limit},"), "utf-8")
        function = run("import my_helpers\ndef measure(world): return my_helpers.measure(world)")
        prints.append(fingerprint(function))
        pickled = packed(function)
        del sys.modules["my_helpers"]
        file.unlink()
        assert pickle.loads(pickled)(None) == 20 * limit + 11
    assert prints[0] != prints[1]
