"""Libraries that only some users install."""

from importlib import import_module
from types import ModuleType

from wildkin.runtime.errors import WildkinError


def require(module: str, extra: str) -> ModuleType:
    """Import a module that one of Wildkin's extras brings, or say how to install it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise WildkinError(
            f"This needs {module}, which is not installed. "
            f'In Wildkin\'s folder, run: pip install ".[{extra}]"'
        ) from error
