"""Calls the library as a host would: through ctypes, or in Wasmtime. Both go by the interface."""

import ctypes
import math
from contextlib import suppress

import numpy as np

from wildkin.engine.codes import NONE
from wildkin.native.interface import (
    DIGEST_BYTES,
    FUNCTIONS,
    GIVING,
    MESSAGE_BYTES,
    NAME_LISTS,
    TABLES,
    Status,
)

EVERYWHERE = -math.inf, -math.inf, math.inf, math.inf
_LISTS = [it.name for it in NAME_LISTS]
_TYPES = {"double": np.float64, "float": np.float32, "int64": np.int64, "int8": np.int8}


class Refused(Exception):  # noqa: N818
    def __init__(self, status, message):
        super().__init__(message)
        self.status = Status(status)


class Shared:
    """A shared library. An array that is given to a call is passed as a pointer."""

    pointer = np.uintp

    def __init__(self, path):
        self._library = ctypes.CDLL(str(path))
        types = {"status": ctypes.c_int, "int": ctypes.c_int, "int64": ctypes.c_int64}
        types |= {"size": ctypes.c_size_t, "double": ctypes.c_double, "void": None}
        for it in (it for it in FUNCTIONS if not it.only_wasm):
            function = getattr(self._library, f"wk_{it.name}")
            function.restype = types.get(it.returns, ctypes.c_void_p)
            function.argtypes = [types.get(each.type, ctypes.c_void_p) for each in it.parameters]

    def call(self, name, *given):
        plain = (it.ctypes.data if isinstance(it, np.ndarray) else it for it in given)
        return getattr(self._library, f"wk_{name}")(*plain)

    def read(self, address, size):
        return ctypes.string_at(address, size)


class WebAssembly:
    """A module. An array that is given to a call is copied in, and back out if it can be."""

    pointer = np.uint32

    def __init__(self, path, most_bytes=-1):
        import wasmtime

        self._store = wasmtime.Store()
        self._store.set_limits(memory_size=most_bytes)
        self.module = wasmtime.Module.from_file(self._store.engine, str(path))
        self._exports = wasmtime.Instance(self._store, self.module, []).exports(self._store)
        self._memory = self._exports["memory"]

    def call(self, name, *given):
        arrays = {n: it for n, it in enumerate(given) if isinstance(it, np.ndarray)}
        places = {n: self.call("allocate", it.nbytes) for n, it in arrays.items()}
        if not all(places.values()):
            for place in places.values():
                self.call("free", place)
            raise Refused(Status.NO_MEMORY, "The module has no room for the arguments.")
        for n, it in arrays.items():
            if it.nbytes:
                self._memory.write(self._store, it.tobytes(), places[n])
        result = self._exports[f"wk_{name}"](
            self._store, *(places.get(n, it) for n, it in enumerate(given))
        )
        for n, it in arrays.items():
            if it.flags.writeable:
                it[...] = np.frombuffer(self.read(places[n], it.nbytes), it.dtype)
            self.call("free", places[n])
        return result

    def read(self, address, size):
        return bytes(self._memory.read(self._store, address, address + size))

    @property
    def size(self):
        return self._memory.data_len(self._store)


def text(words):
    return np.frombuffer((words.encode() if isinstance(words, str) else words) + b"\0", np.uint8)


def _words(letters):
    return letters.tobytes().partition(b"\0")[0].decode()


class Hosted:
    """A world in a library. `world.step(3)` calls wk_step, and raises any status but WK_OK."""

    def __init__(self, library, content):
        self.library, self.handle = library, 0
        opened, message = np.zeros(1, library.pointer), np.zeros(MESSAGE_BYTES, np.uint8)
        given = np.frombuffer(bytes(content), np.uint8)
        if status := library.call("try_open", given, len(content), opened, message):
            raise Refused(status, _words(message))
        self.handle = int(opened[0])

    def __del__(self):
        with suppress(ValueError):  # if Wasmtime's store is collected first
            self.library.call("close", self.handle)

    def __getattr__(self, name):
        return lambda *given: self.call(name, *given)

    def call(self, name, *given):
        result = self.library.call(name, self.handle, *given)
        returns = next(it.returns for it in FUNCTIONS if it.name == name)
        if returns == "status" and result:
            raise Refused(result, self.message())
        return self._text_at(result) if returns == "text" else result

    def _text_at(self, address):
        found = b""
        while address and (letter := self.library.read(address + len(found), 1)) != b"\0":
            found += letter
        return found.decode() if address else None

    def digest(self):
        self.call("digest", letters := np.zeros(DIGEST_BYTES, np.uint8))
        return _words(letters)

    def save(self):
        self.call("save", content := np.zeros(self.save_size(), np.uint8), len(content))
        return content.tobytes()

    def names(self, name):
        listed = _LISTS.index(name)
        return [self.name(listed, code) for code in range(self.name_count(listed))]

    def table(self, name):
        """Its columns as they were last filled, with words in place of codes."""
        (table,) = (it for it in TABLES if it.name == name)
        rows, columns = self.rows(table.code), {}
        for it in table.fields:
            shape = (rows, self.width(it.code)) if it.places else (rows,)
            size = math.prod(shape) * np.dtype(_TYPES[it.type]).itemsize
            content = self.library.read(self.column(it.code), size) if size else b""
            values = np.frombuffer(content, _TYPES[it.type]).reshape(shape)
            columns[it.name] = (
                np.array([*self.names(it.names.name), ""])[values] if it.names else values
            )
        return columns

    def apply(self, command):
        """Give one of Python's commands."""
        (function,) = (it for it in GIVING if it.command is type(command))
        settings, given = command.settings(), []
        for it in function.parameters[1:]:
            if it.name in settings:
                given += self._arguments(it, settings[it.name])
        self.call(function.name, *given)
        return [self.first_added() + n for n in range(self.added())]

    def _arguments(self, it, value):
        nothing = math.nan if it.type.startswith("double") else NONE

        def number(each):
            is_code = it.names and each is not None
            code = self.code(_LISTS.index(it.names.name), text(each)) if is_code else each
            return nothing if code is None else type(nothing)(code)

        if it.places:
            left = dict(value or {})  # a kind may have the name of a guild, which comes first
            items = [number(left.pop(name, None)) for name in self.names(it.places.name)]
            return np.array(items, np.float64 if it.type == "doubles" else np.int32), len(items)
        if it.type == "text":
            return [0 if value is None else text(value)]
        return [number(value)]
