"""Libraries that only some users install."""

import os
from importlib import import_module
from types import ModuleType

from wildkin.runtime.errors import WildkinError


def require(module: str, extra: str) -> ModuleType:
    """Import a module that one of Wildkin's extras brings, or say how to install it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        mend = f'In Wildkin\'s folder, run: pip install ".[{extra}]"'
        if run_py := os.environ.get("WILDKIN_COMMAND"):  # which has an environment of its own
            mend = f"Run: {run_py} install {extra}"
        raise WildkinError(f"This needs {module}, which is not installed. {mend}") from error
