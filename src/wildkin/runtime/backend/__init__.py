"""The one door to Numba."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from wildkin.runtime.backend.cache import KernelCache
from wildkin.runtime.backend.inlining import register
from wildkin.runtime.backend.pipeline import OPTIONS, Pipeline

Function = TypeVar("Function", bound=Callable[..., Any])

_declared: set[object] = set()


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and cache it on disk."""
    compiled = numba.njit(nogil=True, pipeline_class=Pipeline, **OPTIONS)(function)
    compiled._cache = KernelCache(function)
    _declared.add(compiled)
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """Make a function part of the kernels that call it. Called from Python, it runs as Python."""
    register(function)
    return function


@contextmanager
def uncached() -> Iterator[None]:
    """For importing a library whose kernels ours take in: it would fail with nowhere to write."""
    dispatcher = numba.core.dispatcher.Dispatcher
    usual, dispatcher.enable_caching = dispatcher.enable_caching, lambda _: None
    try:
        yield
    finally:
        dispatcher.enable_caching = usual


@contextmanager
def watch_compiling(report: Callable[[int, int], None]) -> Iterator[None]:
    """Call `report(done, total)` around each kernel that has to be compiled; never if cached."""
    done: set[object] = set()

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, started: Any) -> None:
            if started.data["dispatcher"] in _declared:
                report(len(done), len(_declared))

        def on_end(self, ended: Any) -> None:
            if ended.data["dispatcher"] in _declared:
                done.add(ended.data["dispatcher"])
                report(len(done), len(_declared))

    with event.install_listener("numba:compile", Listener()):
        yield
