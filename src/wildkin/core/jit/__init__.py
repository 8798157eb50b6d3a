"""The one door to Numba."""

import hashlib
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels never allocate, so reference counting (_nrt) is off: with it, every call that passes
# the tables along pays two atomic operations for each array in them.
_OPTIONS = {"nogil": True, "fastmath": False, "error_model": "numpy", "_nrt": False}
_declared: set[object] = set()


def _cache_folder() -> Path:
    """Named by the kernels' sources, as Numba misses edits to a callee in another file."""
    digest = hashlib.sha256(f"bounds checks: {numba.config.BOUNDSCHECK}".encode())
    for path in sorted(Path(__file__).parents[2].rglob("*.py")):
        source = path.read_bytes()
        if path.parent.name in ("core", "jit", "model") or b"wildkin.core.jit import" in source:
            digest.update(source)
    root = os.environ.get("WILDKIN_CACHE") or platformdirs.user_cache_dir("wildkin")
    return Path(root) / f"kernels-{digest.hexdigest()[:16]}"


_CACHE = _cache_folder()


class Locator:
    """Tells Numba where a kernel is cached. Its own locators go by the path of the source, so an
    install that is moved or copied would compile everything again."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function, self._py_file = function, function.__code__.co_filename

    @classmethod
    def from_function(cls, function: Callable[..., Any], source: str) -> "Locator":
        return cls(function)

    def get_cache_path(self) -> str:
        return str(_CACHE / self._function.__module__)

    def ensure_cache_path(self) -> None:
        Path(self.get_cache_path()).mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> str:
        return _CACHE.name

    def get_disambiguator(self) -> str:
        return str(self._function.__code__.co_firstlineno)


def kernel(function: Function) -> Function:
    """Compile a function that Python calls, and cache it on disk."""
    # Numba picks a locator while decorating; a host's own kernels keep their usual ones.
    usual = numba.config.CACHE_LOCATOR_CLASSES
    numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.Locator"
    try:
        compiled = numba.njit(cache=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_LOCATOR_CLASSES = usual
    _declared.add(compiled)
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """Make a function part of the kernels that call it. Called from Python, it runs as Python.

    Having no entry point of its own saves most of its compile time.
    """
    register = numba.extending.register_jitable(forceinline=True, no_cfunc_wrapper=True, **_OPTIONS)
    return cast(Function, register(function))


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
