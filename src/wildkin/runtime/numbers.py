"""Checks a number that a user gives as an argument."""

from typing import Any, TypeGuard

import numpy as np

from wildkin.runtime.errors import WildkinError


def is_whole(number: object) -> TypeGuard[int | np.integer[Any]]:
    return isinstance(number, int | np.integer) and type(number) is not bool


def whole(name: str, number: object) -> int:
    """Return a seed or a count as an int, and refuse one that doesn't fit a kernel's 64 bits."""
    if is_whole(number) and 0 <= number < 2**63:
        return int(number)
    raise WildkinError(f"{name} must be a whole number from 0 to 2**63 - 1, not {number!r}.")
