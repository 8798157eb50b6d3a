"""What counts as a change of a user's code."""

import importlib
import os
import pickle
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from wildkin.lab.code.fingerprint import fingerprint
from wildkin.lab.code.packing import has_own_generator, packed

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
class Scaled:
    def __init__(self, function, by):
        functools.update_wrapper(self, function).by = by
    def __call__(self):
        return self.by * self.__wrapped__()
nothing = Scaled(lambda: 0, by=7)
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
        return total + Rule().double + Diet.PLANT.value + nothing() * random()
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
        ("by=7", "by=8"),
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


@contextmanager
def module_of_limit(name, limit):
    """It is in the working folder, and can be imported only for now."""
    file = Path(*name.split(".")).with_suffix(".py")
    file.parent.mkdir(exist_ok=True)
    file.write_text(CELL.replace("= 3,", f"= {limit},"), "utf-8")
    importlib.invalidate_caches()
    yield
    for each in {name, name.partition(".")[0]}:
        del sys.modules[each]
    file.unlink()


@pytest.fixture
def _importing_from_here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)


@pytest.mark.usefixtures("_importing_from_here")
@pytest.mark.parametrize("name", ["my_helpers", "my_folder.helpers"])
def test_a_users_module_travels_whole_and_its_edits_are_noticed(name):
    prints = []
    for limit in (3, 40):
        with module_of_limit(name, limit):
            function = run(f"import {name}\ndef measure(world): return {name}.measure(world)")
            prints.append(fingerprint(function))
            pickled = packed(function)
        assert pickle.loads(pickled)(None) == 20 * limit + 11
    assert prints[0] != prints[1]


@pytest.mark.usefixtures("_importing_from_here")
@pytest.mark.parametrize("call", ["it.measure(world)", "first(world)"])
def test_a_modules_functions_see_a_value_that_is_set_on_it(call):
    imports = "from my_helpers import measure as first\nimport my_helpers as it"
    with module_of_limit("my_helpers", 3):
        pickled = packed(run(f"{imports}\ndef measure(world): it.LIMIT = 5; return {call}"))
    assert pickle.loads(pickled)(None) == 20 * 5 + 11


@pytest.mark.usefixtures("_importing_from_here")
def test_an_edit_is_noticed_in_a_module_that_is_imported_inside_the_function():
    function, prints = run("def measure(world):\n import my_helpers, not_installed"), []
    for limit in (3, 40, 3):
        with module_of_limit("my_helpers", limit):
            prints.append(fingerprint(function))
    assert prints[0] == prints[2] != prints[1]


@pytest.mark.parametrize(
    "source",
    [
        "from random import random as draw",
        "from random import gauss as draw",
        "from numpy.random import normal as draw",
        "from scipy.stats import norm\ndef draw(): return norm.rvs()",
    ],
)
def test_a_global_generator_is_neither_copied_nor_hashed(source):
    function = run(f"{source}\ndef measure(world): return draw()")
    before, pickled = fingerprint(function), packed(function)
    assert pickle.loads(pickled)(None) != pickle.loads(pickled)(None)
    assert (fingerprint(function), has_own_generator(function)) == (before, False)
