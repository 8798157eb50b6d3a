"""Finding clusters among genomes. They come scaled, so that distance is a sum of differences.

There are no matrix products here: a BLAS may round differently on another number of threads.
"""

import numpy as np

from wildkin.runtime.tables import Array

_ROUNDS = 6  # of finding the widest axis, and again of refining the cut
_TRIES = 8  # points from which a cluster among many is sought
_MAX_MIDWAY = 0.15  # of the smaller half; an even spread has a third, and a normal one more


def distances(points: Array, centre: Array) -> Array:
    return np.asarray(np.abs(points - centre).sum(axis=-1))


def nearer_second(points: Array, first: Array, second: Array) -> Array:
    return distances(points, second) < distances(points, first)


def divide(points: Array, threshold: float, least_members: int) -> Array | None:
    """Which points make up a distinct cluster of at most half of them, if any do."""
    if len(points) < 2 * least_members:
        return None
    # One alone comes first: of two that left together, one would pass for the other's ancestor.
    alone = _peel(points, threshold, least_members)
    return _halve(points, threshold, least_members) if alone is None else alone


def _peel(points: Array, threshold: float, least_members: int) -> Array | None:
    """Find one of many clusters, which no cut into two tight halves would show.

    It is a ball of the threshold's radius, with a tight core and few points near its surface.
    """
    if 2 * distances(points, points.mean(axis=0)).mean() <= threshold:
        return None
    for centre in points[:: -(-len(points) // _TRIES)]:
        for _ in range(_ROUNDS):
            apart = distances(points, centre)
            inside = apart < threshold
            centre = points[inside].mean(axis=0) if inside.any() else centre
        members = np.count_nonzero(inside)
        if least_members <= members <= len(points) / 2 and 2 * apart[inside].mean() < threshold:
            on_the_edge = np.count_nonzero(np.abs(apart - threshold) < threshold / 4)
            if on_the_edge < _MAX_MIDWAY * members:
                return inside
    return None


def _halve(points: Array, threshold: float, least_members: int) -> Array | None:
    """Find the smaller of two clusters.

    Any cloud can be cut in half. The halves count only if their centres are further apart than
    the threshold and than their two radii together, and few points lie midway.
    """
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
        last = side
        side = nearer_second(points, points[~side].mean(axis=0), points[side].mean(axis=0))
        if (side == last).all():
            break
    smaller = side if 2 * side.sum() <= len(side) else ~side
    if smaller.sum() < least_members:
        return None
    halves = points[~smaller], points[smaller]
    first, second = (half.mean(axis=0) for half in halves)
    breadth = distances(halves[0], first).mean() + distances(halves[1], second).mean()
    if distances(first, second) <= max(threshold, breadth):
        return None
    along = ((points - first) * (second - first)).sum(axis=1) / ((second - first) ** 2).sum()
    midway = np.count_nonzero(np.abs(along - 1 / 2) < 1 / 6)
    return smaller if midway < _MAX_MIDWAY * len(halves[1]) else None
