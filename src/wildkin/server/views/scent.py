"""The binary reply for one channel of scent."""

import math

import numpy as np

from wildkin.engine.names import code_of
from wildkin.features.scent import tables as scents
from wildkin.server.protocol.tables import SCENT, Tables
from wildkin.simulation import Simulation

MAX_CELLS_A_SIDE = 256


def scent(world: Simulation, name: str) -> Tables:
    """A finer grid is sent in blocks, each as strong as its strongest cell."""
    scenario = world.scenario
    channel = code_of(name, tuple(scenario.scents), "a scent")
    strength = scents.State.of(world.engine).scent[channel, :, :, 0]["strength"]
    block = math.ceil(max(strength.shape) / MAX_CELLS_A_SIDE)
    for axis, cells in enumerate(strength.shape):
        strength = np.maximum.reduceat(strength, np.arange(0, cells, block), axis)
    rows, columns = strength.shape
    grid = {"columns": columns, "rows": rows, "cell": scenario.air.cell * block}
    return Tables(
        SCENT,
        {
            "grid": {key: np.array([value]) for key, value in grid.items()},
            "cells": {"strength": np.rint(255 * strength).ravel()},
        },
    )
