"""A hash of what a function does: its instructions, and all of the user's that they can reach.

A pickle won't serve, as it holds line numbers, file names, and sets in an order that differs
between processes. Nor will the source, which may have been edited since it was loaded.
"""

import copyreg
import dis
import hashlib
import re
import sys
from bisect import bisect_left
from collections import ChainMap
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle
import numpy as np
from pydantic import BaseModel

from wildkin.lab.code.packing import is_users_file, is_users_module, shared_generator

_PLAIN = (type(None), bool, int, float, complex, str, type(...))
_LAYOUT = ("NOP", "EXTENDED_ARG", "NOT_TAKEN")  # instructions that a line break can add
_JUMPS = frozenset((*dis.hasjrel, *dis.hasjabs))
# What Python and pydantic note in a class of their own accord.
_BOOKKEEPING = re.compile(
    r"__(module|doc|dict|weakref|firstlineno|slotnames|signature|annotat\w+|pydantic_\w+)__|_abc_impl"
)


def fingerprint(value: object) -> str:
    return _Hasher().digest(value).hex()[:32]


class _Hasher:
    def __init__(self) -> None:
        self._seen: dict[int, tuple[object, bytes]] = {}  # with the value, or its id might recur

    def digest(self, value: Any) -> bytes:
        if type(value) in (bytes, bytearray):
            return hashlib.sha256(value).digest()
        if type(value) in _PLAIN:
            return hashlib.sha256(ascii(value).encode()).digest()
        if id(value) not in self._seen:
            self._seen[id(value)] = value, b"a cycle"
            hashed = hashlib.sha256(type(value).__name__.encode())
            for part in self._parts(value):
                hashed.update(self.digest(part))
            self._seen[id(value)] = value, hashed.digest()
        return self._seen[id(value)][1]

    def _parts(self, value: Any) -> Iterator[object]:
        if type(value) in (list, tuple):
            yield from value
        elif type(value) is dict:
            yield from value.items()
        elif isinstance(value, set | frozenset):
            yield from sorted(self._branch().digest(it) for it in value)
        elif isinstance(value, CodeType):
            yield from _instructions(value)
        elif isinstance(value, ModuleType):
            yield value.__name__
            names = vars(value) if is_users_module(value) else {}
            yield from ((it, names[it]) for it in sorted(names) if not it.startswith("__"))
        elif name := _library_name(value):
            yield name
        elif isinstance(value, FunctionType):
            yield from _function(value)
        elif isinstance(value, type):
            yield value.__name__, value.__bases__
            names = dict(vars(value))
            yield from ((it, names[it]) for it in sorted(names) if not _BOOKKEEPING.fullmatch(it))
            yield repr(getattr(value, "__pydantic_fields__", None))
        else:
            yield from _data(value)

    def _branch(self) -> "_Hasher":
        """A copy, so that a set's members don't depend on the order in which they are met."""
        branch = _Hasher()
        branch._seen = ChainMap({}, self._seen)  # type: ignore[assignment]
        return branch


def _library_name(value: Any) -> str | None:
    """The name of a function or class that is installed, and so is not the user's to edit."""
    if module := shared_generator(value):
        return f"{module}'s generator"
    home, name = (getattr(value, it, None) for it in ("__module__", "__qualname__"))
    if not (isinstance(home, str) and isinstance(name, str)) or home == "__main__":
        return None
    found: Any = sys.modules.get(home)
    if found is None or is_users_module(found):
        return None
    for part in name.split("."):
        found = getattr(found, part, None)
    return f"{home}.{name}" if found is value or home == "builtins" else None


def _function(function: FunctionType) -> Iterator[object]:
    yield function.__code__, function.__defaults__, function.__kwdefaults__, function.__dict__
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # it is empty
            yield cell.cell_contents
    read = set(_names_in(function.__code__, "LOAD_GLOBAL", "LOAD_NAME"))
    for name in sorted(read & function.__globals__.keys()):
        if not name.startswith("__"):
            yield name, function.__globals__[name]
    for name in _names_in(function.__code__, "IMPORT_NAME"):
        with suppress(Exception):  # the run will fail, or else it never comes to this import
            spec = find_spec(name.partition(".")[0])
            if spec and spec.has_location and is_users_file(spec.origin):
                yield import_module(name)


def _names_in(code: CodeType, *operations: str) -> Iterator[str]:
    for it in dis.get_instructions(code):
        if it.opname in operations:
            yield it.argval
        elif isinstance(it.argval, CodeType):
            yield from _names_in(it.argval, *operations)


def _instructions(code: CodeType) -> Iterator[object]:
    """Jumps go by place in the list, and constants by value, which leaves out a docstring."""
    steps = [it for it in dis.get_instructions(code) if it.opname not in _LAYOUT]
    offsets = [it.offset for it in steps]
    yield code.co_argcount, code.co_kwonlyargcount, code.co_varnames
    for it, following in zip(steps, [*steps[1:], steps[-1]], strict=True):
        if following.argval == "__firstlineno__":
            continue
        if it.opcode in _JUMPS:
            yield it.opname, bisect_left(offsets, it.argval)
        elif it.opcode in dis.hasconst:
            yield it.opname, code.co_consts[it.arg or 0]
        else:
            yield it.opname, it.argrepr or it.arg
    for it in getattr(dis.Bytecode(code), "exception_entries", ()):
        yield [bisect_left(offsets, offset) for offset in (it.start, it.end, it.target)]


def _data(value: Any) -> Iterator[object]:
    """The parts that pickle would take."""
    if isinstance(value, np.ndarray) and not value.dtype.hasobject and not value.dtype.names:
        yield str(value.dtype), value.shape, value.tobytes()
    elif isinstance(value, BaseModel):
        yield type(value), dict(value)
    elif hasattr(value, "__wrapped__") and _library_name(type(value)):  # cached, or compiled
        yield value.__wrapped__
    else:
        reducers = {**copyreg.dispatch_table, **cloudpickle.Pickler.dispatch_table}
        reducer = reducers.get(type(value))
        try:
            reduced = reducer(value) if reducer else value.__reduce_ex__(4)
        except TypeError:  # a part of the interpreter, which `packed` has some other way to send
            return
        for part in [reduced] if isinstance(reduced, str) else reduced:
            yield list(part) if isinstance(part, Iterator) else part
