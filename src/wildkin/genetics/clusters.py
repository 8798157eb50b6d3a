"""Finding two clusters among genomes. They come scaled, so that distance is a sum of differences.

There are no matrix products here: a BLAS may round differently on another number of threads.
"""

import numpy as np

from wildkin.core.rows import Array

_ROUNDS = 6  # of finding the widest axis, and again of refining the cut


def distances(points: Array, centre: Array) -> Array:
    return np.asarray(np.abs(points - centre).sum(axis=-1))


def nearer_second(points: Array, first: Array, second: Array) -> Array:
    return distances(points, second) < distances(points, first)


def divide(points: Array, threshold: float, least_members: int) -> Array | None:
    """Which points make up the smaller of two distinct clusters, if there are two.

    Any cloud can be cut in half. The halves count only if their centres are further apart than
    the threshold, and than their two radii together.
    """
    if len(points) < 2 * least_members:
        return None
    offsets = points - points.mean(axis=0)
    radii = np.abs(offsets).sum(axis=1)
    if 2 * radii.max() <= threshold:
        return None
    axis = offsets[radii.argmax()]
    for _ in range(_ROUNDS):
        axis = (offsets * (offsets * axis).sum(axis=1)[:, None]).sum(axis=0)
        axis /= np.abs(axis).max()
    side = (offsets * axis).sum(axis=1) > 0
    for _ in range(_ROUNDS):
        if side.all() or not side.any():
            return None
        side = nearer_second(points, points[~side].mean(axis=0), points[side].mean(axis=0))
    smaller = side if 2 * side.sum() <= len(side) else ~side
    if smaller.sum() < least_members:
        return None
    halves = points[~smaller], points[smaller]
    apart = distances(halves[0].mean(axis=0), halves[1].mean(axis=0))
    breadth = sum(distances(half, half.mean(axis=0)).mean() for half in halves)
    return smaller if apart > max(threshold, breadth) else None
