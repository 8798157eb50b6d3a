"""Noise, ranks and geometry. A tile is (x, y)."""

import math
from fractions import Fraction

import numpy as np
from opensimplex import OpenSimplex

from tests.reference.generator import uniform
from wildkin.engine.codes import Stream


def noise(seed, layer, width, height, size, octaves, persistence):
    field = np.zeros((height, width))
    for octave in range(octaves):
        shuffle, east, south = (uniform(seed, layer, octave, Stream.NOISE, n) for n in range(3))
        simplex, wavelength = OpenSimplex(int(shuffle * 2**53)), size / 2**octave
        for y, x in np.ndindex(height, width):
            value = simplex.noise2(256 * east + x / wavelength, 256 * south + y / wavelength)
            field[y, x] += persistence**octave * value
    return field


def elevation(seed, land):
    relief = noise(
        seed, 0, land.width, land.height, land.feature_size, land.octaves, land.persistence
    )
    ranks = [[((relief < here).sum() + 0.5) / relief.size for here in line] for line in relief]
    return np.array(ranks) ** land.redistribution


def tiles(mask):
    return {(int(x), int(y)) for y, x in np.argwhere(mask)}


def beside(some):
    return {near for x, y in some for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))}


def steps_from(sources, passable):
    """The steps from the nearest source to each tile that can be reached."""
    steps, ring, count = {}, set(sources), 0
    while ring:
        steps |= dict.fromkeys(ring, count)
        ring, count = (beside(ring) & passable) - set(steps), count + 1
    return steps


def tiles_crossed(start, end):
    """Cut the line at every tile edge, and see where the middle of each piece lies."""
    ends = [(Fraction(a), Fraction(b)) for a, b in zip(start, end, strict=True)]
    cuts = {Fraction(0), Fraction(1)}
    for a, b in ends:
        edges = range(math.floor(min(a, b)) + 1, math.ceil(max(a, b)))
        cuts |= {(edge - a) / (b - a) for edge in edges}
    cuts = sorted(cuts)
    middles = [(cuts[piece] + cuts[piece + 1]) / 2 for piece in range(len(cuts) - 1)]
    return {tuple(math.floor(a + (b - a) * along) for a, b in ends) for along in middles}


def points_within(points, centre, radius):
    return {row for row, point in points.items() if math.dist(point, centre) <= radius}
