"""Pickles a user's functions whole, so that a worker needs none of the user's files."""

import functools
import io
import marshal
import random
import site
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType
from typing import Any

import cloudpickle
import numpy as np

from wildkin.runtime.errors import WildkinError

CACHED: Any = type(functools.cache(len))


@functools.cache
def is_users_file(file: str) -> bool:
    """Whether a file is outside Python, the installed packages and Wildkin."""
    installed = [sysconfig.get_path(it) for it in ("stdlib", "platstdlib", "purelib", "platlib")]
    installed += [
        *site.getsitepackages(),
        site.getusersitepackages(),
        str(Path(__file__).parents[2]),
    ]
    path = Path(file).resolve()
    is_installed = any(path.is_relative_to(Path(folder).resolve()) for folder in installed)
    return not (is_installed or "site-packages" in path.parts or file.startswith("<frozen"))


def is_users_module(module: object) -> bool:
    file = getattr(module, "__dict__", {}).get("__file__")
    return isinstance(file, str) and file.endswith(".py") and is_users_file(file)


def shared_generator(value: object) -> Any:
    """The module whose own generator this is a method of, as after `from random import random`."""
    owner = getattr(value, "__self__", None) if type(value).__name__.endswith("method") else None
    modules: list[Any] = [random, np.random]
    return next((it for it in modules if owner is it.random.__self__), None)


def packed(value: object) -> bytes:
    """Each `pickle.loads` of the result gives a fresh copy, with its own globals and closures."""
    with _users_modules_by_value():
        _Pickler(file := io.BytesIO()).dump(value)
    return file.getvalue()


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):  # cloudpickle drops its file's name, which an error needs
            return _code, (MAGIC_NUMBER, marshal.dumps(value))
        if module := shared_generator(value):  # a copy would give every run the same numbers
            return getattr, (module, value.__name__)
        if isinstance(value, CACHED):  # which would be pickled by name
            home = sys.modules.get(value.__module__)
            if not hasattr(home, "__file__") or is_users_module(home):
                return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


def _code(python: bytes, marshalled: bytes) -> Any:
    if python != MAGIC_NUMBER:
        raise WildkinError(
            "This worker has another version of Python, so it can't run your functions. "
            "Give the workers the version that the sweep has."
        )
    return marshal.loads(marshalled)


def _cached(function: Any, options: dict[str, Any]) -> Any:
    return functools.lru_cache(**options)(function)


@contextmanager
def _users_modules_by_value() -> Iterator[None]:
    already = cloudpickle.list_registry_pickle_by_value()
    modules = [
        module
        for name, module in list(sys.modules.items())
        if is_users_module(module) and name == module.__name__ and name not in already
    ]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)
