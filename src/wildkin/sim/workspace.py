"""Buffers that each thread keeps, so that no tick has to allocate them."""

import threading

import numpy as np

from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.grid import PAGE, Sighting
from wildkin.runtime.tables import Array, Table, table
from wildkin.scenario.fields import FAR

SEARCH_SIDE = 3 * FAR + 1  # a goal at the limit of sight, with the widest detour on each side


class Workspace(Bundle):
    """One thread's buffers for finding neighbours and paths."""

    found: Table[Sighting]
    field: Array
    queue: Array


class _Workspaces(threading.local):
    def __init__(self) -> None:
        field = np.empty((SEARCH_SIDE, SEARCH_SIDE), np.uint16)
        self.own = Workspace(table(Sighting, PAGE), field, np.empty(field.size, np.uint16))


WORKSPACES = _Workspaces()
