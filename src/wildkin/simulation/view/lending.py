"""Arrays that are shown to a user's system."""

import numpy as np

from wildkin.runtime.tables import Array


def kept(values: Array, is_writable: bool = False) -> Array:
    copy = np.array(values)
    copy.flags.writeable = is_writable
    return copy


def lent(values: Array) -> Array:
    """The borrower can't change the shape, the type or the flags of the original."""
    return values.view()
