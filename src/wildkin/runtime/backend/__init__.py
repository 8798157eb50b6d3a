"""The only package that imports Numba. It compiles kernels with one of two back ends.

`fast` extends Numba's compiler, so it serves only the release that it was written for. `plain`
serves any other, and WILDKIN_BACKEND=plain forces it. Both compute the same numbers.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from wildkin.runtime.errors import WildkinError

Function = TypeVar("Function", bound=Callable[..., Any])

FAST_NUMBA = "0.68"


def _choose() -> str:
    is_known = numba.__version__.startswith(f"{FAST_NUMBA}.")
    name = os.environ.get("WILDKIN_BACKEND") or ("fast" if is_known else "plain")
    if name not in ("fast", "plain"):
        raise WildkinError(f"WILDKIN_BACKEND must be fast or plain, not {name!r}.")
    if name == "fast" and not is_known:
        raise WildkinError(f"The fast back end needs Numba {FAST_NUMBA}, not {numba.__version__}.")
    return name


BACKEND = _choose()
_backend = import_module(f"{__name__}.{BACKEND}")
_declared: set[object] = set()  # each kernel's Numba dispatcher


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and cache it on disk."""
    compiled = _backend.kernel(function)
    _declared.add(getattr(compiled, "dispatcher", compiled))
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """Make a function part of the kernels that call it. Called from Python, it runs as Python."""
    _backend.register_inlined(function)
    return function


@contextmanager
def watch_compiling(report: Callable[[int], None]) -> Iterator[None]:
    """Call `report(done)` around each kernel that has to be compiled; never if cached.

    There is no total, as a kernel is compiled at its first use, and most worlds use few of them.
    """
    done: set[object] = set()

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, started: Any) -> None:
            if started.data["dispatcher"] in _declared:
                report(len(done))

        def on_end(self, ended: Any) -> None:
            if ended.data["dispatcher"] in _declared:
                done.add(ended.data["dispatcher"])
                report(len(done))

    with event.install_listener("numba:compile", Listener()):
        yield
