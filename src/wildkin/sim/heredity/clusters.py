"""Finding clusters among genomes. They come scaled, so that distance is a sum of differences."""

from wildkin.runtime.backend import inlined
from wildkin.runtime.tables import Array

_ROUNDS = 6  # of finding the widest axis, and again of refining the cut
_TRIES = 8  # points from which a cluster among many is sought
_MAX_MIDWAY = 0.15  # of the smaller half; an even spread has a third, and a normal one more


@inlined
def divide(points: Array, threshold: float, least: int, sides: Array, vectors: Array) -> bool:
    """Whether from `least` to half of the points make up a distinct cluster. `sides` marks it.

    `vectors` is working space for three points.
    """
    if len(points) < 2 * least:
        return False
    for point in range(len(points)):
        sides[point] = False
    _average(points, sides, False, vectors[0])
    total, radius, furthest = 0.0, 0.0, 0
    for point in range(len(points)):
        apart = _distance(points[point], vectors[0])
        total += apart
        if apart > radius:
            radius, furthest = apart, point
    # One alone comes first: of two that left together, one would pass for the other's ancestor.
    if 2 * total / len(points) > threshold and _peel(points, threshold, least, sides, vectors[1]):
        return True
    if 2 * radius <= threshold:
        return False
    _cut_across(points, furthest, sides, vectors)
    return _halve(points, threshold, least, sides, vectors)


@inlined
def _peel(points: Array, threshold: float, least: int, sides: Array, centre: Array) -> bool:
    """Find one of many clusters, which no cut into two tight halves would show.

    It is a ball of the threshold's radius, with a tight core and few points near its surface.
    """
    for start in range(0, len(points), (len(points) + _TRIES - 1) // _TRIES):
        for point in range(len(points)):
            sides[point] = point == start
        members, on_the_edge, total = 0, 0, 0.0
        for _ in range(_ROUNDS):
            _average(points, sides, True, centre)
            members, on_the_edge, total, has_moved = 0, 0, 0.0, False
            for point in range(len(points)):
                apart = _distance(points[point], centre)
                is_inside = apart < threshold
                has_moved |= is_inside != sides[point]
                sides[point] = is_inside
                members += is_inside
                total += apart * is_inside
                on_the_edge += abs(apart - threshold) < threshold / 4
            if not has_moved:
                break
        is_tight = least <= members <= len(points) // 2 and 2 * total / members < threshold
        if is_tight and on_the_edge < _MAX_MIDWAY * members:
            return True
    return False


@inlined
def _cut_across(points: Array, furthest: int, sides: Array, vectors: Array) -> None:
    """Cut the points at their middle, which is the first vector, across their widest axis."""
    middle, axis, pull = vectors[0], vectors[1], vectors[2]
    for gene in range(len(axis)):
        pull[gene] = points[furthest, gene] - middle[gene]
    longest = 1.0
    for _ in range(_ROUNDS + 1):
        for gene in range(len(axis)):
            axis[gene], pull[gene] = pull[gene] / longest, 0.0
        for point in range(len(points)):
            along = _along(points[point], middle, axis)
            sides[point] = along > 0
            for gene in range(len(axis)):
                pull[gene] += (points[point, gene] - middle[gene]) * along
        longest = 0.0
        for gene in range(len(axis)):
            longest = max(longest, abs(pull[gene]))


@inlined
def _halve(points: Array, threshold: float, least: int, sides: Array, vectors: Array) -> bool:
    """Refine a cut, and mark the smaller of two clusters.

    Any cloud can be cut in half. The halves count only if their centres are further apart than
    the threshold and than their two radii together, and few points lie midway.
    """
    first, second, axis = vectors[0], vectors[1], vectors[2]
    others = members = 0
    for turn in range(_ROUNDS + 1):
        others = _average(points, sides, False, first)
        members = _average(points, sides, True, second)
        has_moved = False
        for point in range(len(points) if turn < _ROUNDS and others and members else 0):
            side = _distance(points[point], second) < _distance(points[point], first)
            has_moved |= side != sides[point]
            sides[point] = side
        if not has_moved:
            break
    if min(others, members) < least:
        return False
    for gene in range(len(axis)):
        axis[gene] = second[gene] - first[gene]
    length, breadth, midway = _along(second, first, axis), 0.0, 0
    for point in range(len(points)):
        side = sides[point]
        breadth += _distance(points[point], vectors[int(side)]) / (members if side else others)
        midway += abs(_along(points[point], first, axis) / length - 1 / 2) < 1 / 6
        sides[point] = side != (members > others)
    are_apart = _distance(first, second) > max(threshold, breadth)
    return are_apart and midway < _MAX_MIDWAY * min(others, members)


@inlined
def _average(points: Array, sides: Array, side: bool, centre: Array) -> int:
    """Find the centre of the points on one side, and return how many they are."""
    members = 0
    for gene in range(len(centre)):
        centre[gene] = 0.0
    for point in range(len(points)):
        if sides[point] == side:
            members += 1
            for gene in range(len(centre)):
                centre[gene] += points[point, gene]
    for gene in range(len(centre)):
        centre[gene] /= max(1, members)
    return members


@inlined
def _distance(point: Array, centre: Array) -> float:
    total = 0.0
    for gene in range(len(point)):
        total += abs(point[gene] - centre[gene])
    return total


@inlined
def _along(point: Array, origin: Array, axis: Array) -> float:
    total = 0.0
    for gene in range(len(point)):
        total += (point[gene] - origin[gene]) * axis[gene]
    return total
