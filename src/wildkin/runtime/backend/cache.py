"""Compiled kernels on disk: one file for each, which is either whole or ignored.

Numba's own cache misses edits to a callee in another file, is lost when an install is moved, can
cross two kernels' files when two processes fill it at once, and loads the whole compiler to read.
"""

import hashlib
import os
import pickle
import re
import sys
import warnings
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import caching, compiler, serialize

from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import replacing

# Packages that only call the engine. Any other source may hold a kernel's tables or constants.
_CALLERS = {"cli", "experiments", "game", "lab", "plot", "server"}


def _folder() -> Path:
    """Named by everything that a kernel is made from."""
    package = Path(__file__).parents[2]
    sources = sorted(path.relative_to(package) for path in package.rglob("*.py"))
    release = None if sources else metadata.version("wildkin")  # a frozen program may have none
    tools = sys.implementation.cache_tag, numba.__version__, numba.config.BOUNDSCHECK, release
    digest = hashlib.sha256(repr(tools).encode())
    for path in sources:
        if path.parts[0] not in _CALLERS:
            digest.update(path.as_posix().encode() + (package / path).read_bytes())
    root = os.environ.get("WILDKIN_CACHE") or platformdirs.user_cache_dir("wildkin")
    return Path(root) / f"kernels-{digest.hexdigest()[:16]}"


_FOLDER = _folder()


class KernelCache(caching.NullCache):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__name__}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            packed = zlib.decompress(self._path(signature, context.codegen()).read_bytes())
        except (OSError, zlib.error):
            return None
        return compiler.CompileResult._rebuild(context, *pickle.loads(packed))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            _FOLDER.mkdir(parents=True, exist_ok=True)
        try:
            with replacing(self._path(signature, compiled.codegen)) as draft:
                draft.write_bytes(zlib.compress(serialize.dumps(compiled._reduce())))
        except WildkinError:
            _warn_once()

    def _path(self, signature: Any, codegen: Any) -> Path:
        triple, *processor = codegen.magic_tuple()
        # On macOS the triple ends in the system's release, which differs from player to player.
        target = re.sub(r"(?<=-darwin)[\d.]+", "", triple), *processor
        variant = hashlib.sha256(repr((signature, target)).encode())
        return _FOLDER / f"{self._name}-{variant.hexdigest()[:16]}"


@cache
def _warn_once() -> None:
    warnings.warn(
        f"{_FOLDER.parent} can't be written, so the engine will be compiled at every start. "
        "Set WILDKIN_CACHE to a folder that is writable and has room.",
        RuntimeWarning,
        stacklevel=1,
    )
