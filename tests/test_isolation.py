"""Wildkin is a guest in its host's process, and so is each world."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import wildkin
from tests.staging import in_new_process, split_every_stage
from wildkin.commands import Configure, Spawn


def drift(view):
    view["luck"] += view.random()
    view["need_rest"] -= 0.001 * view["luck"]


def live(scenario, seed, threads, keep_pace=lambda: None):
    keep_pace()
    world = wildkin.World(
        scenario, seed, overrides={"map.width": 48, "map.height": 48}, threads=threads
    )
    world.add_column("luck")
    world.add_system(drift)
    for _ in range(6):
        keep_pace()
        world.step(10)
    world.apply(Configure(overrides={"needs.rest.decay": 0.01 * seed}))
    world.apply(Spawn(kind="hunter", x=20, y=20))
    keep_pace()
    world.step(50)
    return world.digest(), world.events().rows(), world.history().rows()


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("second", [("wild", 1), ("living-world", 2)])
def test_two_worlds_made_and_run_at_once_are_as_they_are_alone(second, threads, monkeypatch):
    worlds = [("wild", 1), second]
    alone = [live(*world, threads=1) for world in worlds]
    stages = split_every_stage(monkeypatch)
    barrier = threading.Barrier(2, timeout=300)
    with ThreadPoolExecutor(2) as hosts:
        together = [hosts.submit(live, *world, threads, barrier.wait) for world in worlds]
    assert [future.result() for future in together] == alone
    assert max(map(len, stages), default=1) == threads


FIRST_USE_AT_ONCE = """
import threading, wildkin
from concurrent.futures import ThreadPoolExecutor

def live(seed, wait=lambda: None):
    wait()
    world = wildkin.World("wild", seed, overrides={"map.width": 32, "map.height": 32})
    world.step(20)
    return world.digest()

barrier = threading.Barrier(2)
with ThreadPoolExecutor(2) as hosts:
    together = list(hosts.map(lambda seed: live(seed, barrier.wait), (1, 2)))
print(together == [live(1), live(2)])
"""


def test_two_threads_may_both_be_the_first_to_use_it():
    assert in_new_process(FIRST_USE_AT_ONCE) == "True"


# The host has the libraries already: what they do as they are imported is their own affair.
WATCH = """
import logging, os, random, signal, sys, threading, warnings
import matplotlib, numba, numpy as np, polars, pydantic, rich.console, scipy.spatial

def settings():
    root = logging.getLogger()
    return {
        "threads": threading.enumerate(),
        "signals": [signal.getsignal(number) for number in signal.valid_signals()],
        "numpy": (np.geterr(), np.get_printoptions(), repr(np.random.get_state())),
        "random": random.getstate(),
        "matplotlib": dict.copy(matplotlib.rcParams),
        "logging": (root.level, list(root.handlers), root.manager.disable),
        "warnings": (list(warnings.filters), warnings.showwarning),
        "numba": {k: v for k, v in vars(numba.config).items() if k.isupper()},
        "process": (dict(os.environ), os.getcwd(), list(sys.path), sys.excepthook),
    }

started = []
starts = ("subprocess.", "os.fork", "os.posix_spawn", "os.system", "os.exec", "socket.", "_thread.")
sys.addaudithook(lambda event, _: event.startswith(starts) and started.append(event))
os.dup2(1, 2)
before = settings()
import wildkin
assert [name for name in sys.modules if name.startswith("wildkin")] == ["wildkin"]
for name in wildkin.__all__:
    getattr(wildkin, name)
print([name for name, now in settings().items() if now != before[name]], started)
"""


def test_importing_prints_nothing_starts_nothing_and_changes_no_setting():
    assert in_new_process(WATCH) == "[] []"


SLOW_TO_IMPORT = """
import sys, wildkin
world = wildkin.World("wild", overrides={"map.width": 32, "map.height": 32})
world.step()
world.advance(0.1)
print({"matplotlib", "polars", "rich", "scipy.spatial", "typer"} & set(sys.modules))
"""


def test_a_game_waits_for_no_library_that_it_does_not_use():
    assert in_new_process(SLOW_TO_IMPORT) == "set()"
