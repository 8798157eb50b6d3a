"""The folder of compiled kernels, named by a hash of everything that they are made from.

Numba watches only a kernel's own file, so it would miss an edit to a callee or a constant.
"""

import hashlib
import os
import sys
import warnings
from functools import cache
from importlib import metadata
from pathlib import Path

import numba
import platformdirs

# Edits to these packages compile nothing. A contract in pyproject.toml keeps kernels out of them.
WITHOUT_KERNELS = {"cli", "experiments", "game", "lab", "plot", "server"}


def _folder() -> Path:
    package = Path(__file__).parents[2]
    sources = sorted(path.relative_to(package) for path in package.rglob("*.py"))
    release = None if sources else metadata.version("wildkin")  # a frozen program may have none
    tools = sys.implementation.cache_tag, numba.__version__, numba.config.BOUNDSCHECK, release
    digest = hashlib.sha256(repr(tools).encode())
    for path in sources:
        if path.parts[0] not in WITHOUT_KERNELS:
            digest.update(path.as_posix().encode() + (package / path).read_bytes())
    root = os.environ.get("WILDKIN_CACHE") or platformdirs.user_cache_dir("wildkin")
    return Path(root) / f"kernels-{digest.hexdigest()[:16]}"


FOLDER = _folder()


@cache  # once a process
def warn_unwritable() -> None:
    warnings.warn(
        f"{FOLDER.parent} can't be written, so the engine will be compiled at every start. "
        "Set WILDKIN_CACHE to a folder that is writable and has room.",
        RuntimeWarning,
        stacklevel=1,
    )
