"""Gives kernels as one module of LLVM IR that suits any processor, for the native library.

The IR is not optimised, as that would fold in this machine's size of a pointer. Every index in it
is checked: a function returns FAULT where it would have left a table, or has looped for too long.
Numba has to be changed for all this, so `__main__.py` does the work, in a process of its own.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numba

from wildkin.runtime.backend import FAST_NUMBA
from wildkin.runtime.backend.cache import FOLDER
from wildkin.runtime.errors import WildkinError
from wildkin.runtime.files import replacing, writing_to

FAULT = 1  # any other status is below this
MAX_LENGTH = 2**31  # of any axis, as the caller must promise
BYTE = range(-128, 128)


class Exports(NamedTuple):
    # By the symbol that each is to have, with arguments of the types that it takes.
    functions: Mapping[str, tuple[Callable[..., Any], tuple[Any, ...]]]
    # What the caller promises of a table's length, so that fewer checks are needed: by the name of
    # its bundle's class and its own, a number or another table of that bundle.
    lengths: Mapping[tuple[str, str], int | str]
    # Named likewise, the tables that no index in BYTE can leave, so that a byte needs no check.
    # No axis of theirs is longer than BYTE.stop, and they lie amid enough spare memory.
    padded: Collection[tuple[str, str]]


def exported(listing: Callable[[], Exports], say: Callable[[str], None]) -> Path:
    """Return the file of the functions that `listing` gives. It is kept with the kernels.

    In C, each is `int32_t symbol(void *result, int64_t *laps, ...)`, and a bundle is a pointer to
    its header. The headers of the bundles within it must follow that one, depth first.
    Its loops count `laps` down, but for those over a short or constant range or a table's length.
    """
    if not numba.__version__.startswith(f"{FAST_NUMBA}."):
        raise WildkinError(
            f"This needs Numba {FAST_NUMBA}, not {numba.__version__}. The extra `native` has it."
        )
    path = FOLDER / f"{listing.__module__}.ll"
    if path.exists():
        return path
    say("Translating the engine, which is done once for all targets.")
    usual = {key: it for key, it in os.environ.items() if not key.startswith("NUMBA_")}
    done = subprocess.run(
        [sys.executable, "-P", "-m", __name__, listing.__module__, listing.__name__],
        env=usual | {"WILDKIN_BACKEND": "fast", "NUMBA_BOUNDSCHECK": "1"},
        capture_output=True,
    )
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip()[-2000:]
        raise WildkinError(f"Numba could not translate the engine. It said:\n{said}")
    with writing_to(path):
        FOLDER.mkdir(parents=True, exist_ok=True)
    with replacing(path) as draft:
        draft.write_bytes(done.stdout)
    return path
