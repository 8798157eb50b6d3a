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
from importlib import import_module
from importlib.machinery import NamespaceLoader
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import cloudpickle
import numpy as np

from wildkin.runtime.errors import WildkinError

CACHED: Any = type(functools.cache(len))
_OF_IMPORTING = ("__builtins__", "__loader__", "__spec__", "__path__")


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
    names = getattr(module, "__dict__", {})
    if isinstance(names.get("__loader__"), NamespaceLoader):  # a folder with no __init__.py
        return all(map(is_users_file, names["__path__"]))
    file = names.get("__file__")
    return isinstance(file, str) and file.endswith(".py") and is_users_file(file)


def shared_generator(value: object) -> str | None:
    """The module whose global generator this is. A SciPy distribution holds NumPy's."""
    return next((it for it in ("random", "numpy.random") if value is _generator_of(it)), None)


def _generator_of(module: str) -> object:
    return import_module(module).random.__self__


def packed(value: object) -> bytes:
    """Each `pickle.loads` of the result gives a fresh copy, with its own globals and closures."""
    _Pickler(file := io.BytesIO()).dump(value)
    return file.getvalue()


def has_own_generator(value: object) -> bool:
    """Whether its copies would all draw the same random numbers."""
    (pickler := _Pickler(io.BytesIO())).dump(value)
    return pickler.has_copied_generator


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    has_copied_generator = False

    def dump(self, value: object) -> None:
        with _users_modules_by_value():
            super().dump(value)

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):  # cloudpickle drops its file's name, which an error needs
            return _code, (MAGIC_NUMBER, marshal.dumps(value))
        if module := shared_generator(value):  # a copy would give every run the same numbers
            return _generator_of, (module,)
        if isinstance(value, random.Random | np.random.Generator | np.random.RandomState):
            self.has_copied_generator = True
        if isinstance(value, ModuleType) and is_users_module(value):
            shared = self.globals_ref.setdefault(id(vars(value)), {})
            names = {name: it for name, it in vars(value).items() if name not in _OF_IMPORTING}
            return _Module, (shared,), names
        if isinstance(value, CACHED):  # which would be pickled by name
            home = sys.modules.get(value.__module__)
            if not hasattr(home, "__file__") or is_users_module(home):
                return _cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)


class _Module:
    """A copy of a user's module whose attributes are its functions' globals, as in the original.

    cloudpickle's copy keeps them apart, so its functions would not see `config.rate = 2`.
    """

    def __init__(self, names: dict[str, Any]) -> None:
        self.__dict__ = names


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
