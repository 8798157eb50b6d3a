import pytest

from tests.staging import in_new_process, valley

SMALL = {"map.width": 16, "map.height": 16}


def test_kernels_run_as_plain_python_and_make_the_same_founders(monkeypatch):
    code = f"""
from tests.staging import valley
world = valley({SMALL})
print(*world.creatures()["gene_speed"])
world.step(10)
world.check()
"""
    expected = valley(SMALL).creatures()["gene_speed"].to_list()
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    assert expected
    assert list(map(float, in_new_process(code).split())) == pytest.approx(expected)
