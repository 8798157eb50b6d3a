"""The back end for any release of Numba. It uses only Numba's public and extension API."""

import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any

import numba
from numba import extending, types

from wildkin.runtime.backend import cache

# Kernels never allocate, so reference counting (_nrt) is off.
OPTIONS = {"fastmath": False, "error_model": "numpy", "_nrt": False}


def kernel(function: Callable[..., Any]) -> Any:
    dispatcher = _dispatcher(function)

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        # A kernel opens no file, so these errors come from the cache, before the kernel runs.
        try:
            try:
                return dispatcher(*arguments, **keywords)
            except (EOFError, pickle.UnpicklingError):
                dispatcher.recompile()  # which discards its damaged files
                return dispatcher(*arguments, **keywords)
        except OSError:  # Numba keeps a kernel that it has compiled and can't save
            cache.warn_unwritable()
            return dispatcher(*arguments, **keywords)

    vars(call)["dispatcher"] = dispatcher
    # So that another kernel can call it.
    extending.overload(call, jit_options=OPTIONS, strict=False)(lambda *_: function)
    return call


def _dispatcher(function: Callable[..., Any]) -> Any:
    """Let Numba cache the kernel in our folder, but in no other, where it could go stale."""
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache.FOLDER)
    try:
        with suppress(RuntimeError):  # Numba can write nowhere
            cached = numba.njit(nogil=True, cache=True, **OPTIONS)(function)
            if cached is function or Path(cached.stats.cache_path).is_relative_to(cache.FOLDER):
                return cached
    finally:
        numba.config.CACHE_DIR = usual
    cache.warn_unwritable()
    return numba.njit(nogil=True, **OPTIONS)(function)


def register_inlined(function: Callable[..., Any]) -> None:
    def widen_and_call(*arguments: Any) -> Any:
        return function(*_widen(arguments))

    def choose(*arguments: Any) -> Callable[..., Any]:
        return function if arguments == tuple(map(widened, arguments)) else widen_and_call

    extending.overload(function, jit_options=OPTIONS | {"forceinline": True}, strict=False)(choose)


def widened(argument: Any) -> Any:
    """An inlined function takes any signed integer as an int64, so it is compiled only once.

    Both back ends must do so, as int16 * float32 has fewer digits than int64 * float32.
    """
    argument = types.unliteral(argument)
    return types.int64 if isinstance(argument, types.Integer) and argument.signed else argument


@extending.intrinsic  # type: ignore[untyped-decorator]
def _widen(_: Any, given: Any) -> Any:
    wide = types.Tuple([widened(argument) for argument in given])
    return wide(given), lambda context, builder, _, it: context.cast(builder, it[0], given, wide)
