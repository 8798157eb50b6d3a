import json

import pytest

from wildkin import WildkinError
from wildkin.runtime.optional_deps import require


def test_a_missing_extra_names_the_command_that_installs_it():
    assert require("json", "cluster") is json
    with pytest.raises(WildkinError, match=r'no_such_module.*pip install "\.\[cluster\]"'):
        require("no_such_module", "cluster")
