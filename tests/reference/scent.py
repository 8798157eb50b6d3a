"""Scent with a whole grid for each creature, so that leaving one's own out needs no trick."""

import math

import numpy as np


def spread(grid, scent, air):
    after = np.zeros_like(grid)
    for to in np.ndindex(grid.shape):
        for origin in zip(*np.nonzero(grid), strict=True):
            cells = math.dist(to, origin)
            if cells < 2:
                halvings = air.interval / scent.half_life + cells * air.cell / scent.half_distance
                after[to] = max(after[to], grid[origin] / 2**halvings)
    return np.where(after < air.faintest, 0, after)


def smelled_by(smeller, grids):
    return np.max([grid for source, grid in grids.items() if source != smeller], axis=0)
