import json

import pytest

from wildkin import WildkinError
from wildkin.runtime.optional_deps import require


def test_a_missing_extra_names_the_command_that_installs_it():
    assert require("json", "cluster") is json
    with pytest.raises(WildkinError, match=r'no_such_module.*pip install "\.\[cluster\]"'):
        require("no_such_module", "cluster")


def test_under_run_py_the_command_is_its_own(monkeypatch):
    monkeypatch.setenv("WILDKIN_COMMAND", "python3 code/run.py")
    with pytest.raises(WildkinError, match=r"Run: python3 code/run\.py install exr$"):
        require("no_such_module", "exr")
