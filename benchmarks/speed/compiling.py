"""The time of a first start, with no compiled kernels."""

import compileall
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from benchmarks.speed.commits import python

_FIRST_START = 'import time, wildkin; wildkin.World("wild").step(600); print(time.process_time())'
_SECONDS_A_TURN = 0.25


def first_starts(*trees: Path) -> list[float]:
    """Return each tree's CPU time. They take turns, each suspended while another runs."""
    with ExitStack() as stack:
        starts = []
        for tree in trees:
            compileall.compile_dir(tree / "src", quiet=1)  # an installed package has its bytecode
            empty = stack.enter_context(tempfile.TemporaryDirectory())
            starts.append(stack.enter_context(python(tree, _FIRST_START, WILDKIN_CACHE=empty)))
            psutil.Process(starts[-1].pid).suspend()
        while running := [psutil.Process(it.pid) for it in starts if it.poll() is None]:
            for process in running:
                with suppress(psutil.NoSuchProcess):
                    process.resume()
                    time.sleep(_SECONDS_A_TURN)
                    process.suspend()
        if any(it.returncode for it in starts):
            sys.exit("A first start failed.")
        return [float(it.stdout.read()) for it in starts]
