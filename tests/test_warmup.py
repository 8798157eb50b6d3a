"""Each test runs in a new process, where no kernel has been loaded yet."""

from tests.staging import in_new_process

START = """
import wildkin.server.host.serve
from wildkin.runtime.backend import _declared
from wildkin.warmup import warm_up
"""


def test_the_full_warm_up_leaves_no_kernel_cold():
    code = """
warm_up(for_host=True)
assert len(_declared) > 40
print([kernel.py_func.__name__ for kernel in _declared if not kernel.signatures])
"""
    assert in_new_process(START + code) == "[]", "Make the scene in warmup.py use these kernels."


def test_the_gardens_warm_up_covers_its_play_and_leaves_other_features_cold():
    code = """
from wildkin.server.frames import browser_frame
from wildkin.server.play.opening import new_garden
from wildkin.server.protocol.requests import GetFrame

def loaded():
    return {(kernel.py_func, types) for kernel in _declared for types in kernel.signatures}

warm_up("garden")
before, game = loaded(), new_garden(is_first=True)
game.advance(1500)
browser_frame(game, GetFrame(ask="frame"))
assert not any("scent" in function.__module__ for function, _ in before)
print([function.__name__ for function, _ in loaded() - before])
"""
    assert in_new_process(START + code) == "[]"
