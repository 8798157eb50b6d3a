"""Is the native library as fast as Python's engine, and what does a world cost in it?

python -m benchmarks.native [--scenario wild|woodland] [--creatures 5000] [--ticks 1000]

Python, this machine's library and WebAssembly in Wasmtime take turns at the same ticks.
"""

import argparse
import gzip
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import wildkin
from benchmarks.host import OVERRIDES
from tests.native.baking import baked
from tests.native.hosts import Hosted, Shared, WebAssembly
from wildkin.native.build import build
from wildkin.native.targets import TARGETS, target_named

TURN = 50  # ticks
# In a new process, as a game would have it. It prints the seconds to open, and the bytes taken.
_HOST = """
import ctypes, sys, time, psutil
library, content = ctypes.CDLL(sys.argv[1]), open(sys.argv[2], "rb").read()
library.wk_open.restype, process = ctypes.c_void_p, psutil.Process()
before, start = process.memory_info().rss, time.process_time()
world = ctypes.c_void_p(library.wk_open(content, ctypes.c_size_t(len(content))))
seconds, most = time.process_time() - start, 0
for _ in range(int(sys.argv[3])):
    assert library.wk_step(world, 1) == 0
    most = max(most, process.memory_info().rss - before)
print(seconds, most)
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenario", choices=OVERRIDES, default="wild")
    parser.add_argument("--creatures", type=int, default=5000, help="at least")
    parser.add_argument("--ticks", type=int, default=1000)
    parser.add_argument("--libraries", type=Path, help="built already, in a folder for each target")
    asked = parser.parse_args()
    overrides = OVERRIDES[asked.scenario](asked.creatures)
    world = wildkin.World(asked.scenario, 1001, overrides=overrides)
    for _ in range(20_000 // TURN):
        world.step(TURN)
        if world.population >= asked.creatures:
            break
    content = baked(world)
    print(f"{world.population:,} creatures, in a file of {len(content) / 1e6:.1f} MB")

    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder, targets = asked.libraries or Path(scratch), (target_named(None), TARGETS["wasm"])
        shared, wasm = (
            folder / it.name / it.file if asked.libraries else build(it, folder / it.name, print)
            for it in targets
        )
        packed = len(gzip.compress(wasm.read_bytes()))
        print(f"library {shared.stat().st_size / 1e6:.2f} MB; module {packed / 1e6:.2f} MB gzipped")
        (file := Path(scratch, "world")).write_bytes(content)
        host = [sys.executable, "-c", _HOST, shared, file, str(asked.ticks)]
        seconds, most = map(float, subprocess.check_output(host).split())
        print(f"opens in {1000 * seconds:.1f} ms, and has at most {most / 1e6:.1f} MB resident")
        module = WebAssembly(wasm)
        worlds = {"Python": world, "library": Hosted(Shared(shared), content)}
        worlds["WebAssembly"] = Hosted(module, content)

    spent, opened, peak = dict.fromkeys(worlds, 0.0), module.size, 0
    for _ in range(asked.ticks // TURN):
        for name, each in worlds.items():
            start = time.process_time()
            each.step(TURN)
            spent[name] += time.process_time() - start
        peak = max(peak, world.population)
    for name, each in worlds.items():
        tick, speed = 1000 * spent[name] / asked.ticks, spent["Python"] / spent[name]
        print(f"{name}: {tick:.3f} ms a tick, {speed:.2f} of Python's speed, {each.digest()}")
    print(
        f"the module's memory, touched or not, is {opened / 1e6:.0f} MB once open, with its copy "
        f"of the file, and {module.size / 1e6:.0f} MB after a peak of {peak:,} creatures"
    )


if __name__ == "__main__":
    main()
