"""Octaves of two-dimensional OpenSimplex noise, Kurt Spencer's algorithm of 2014.

The plane is a lattice of triangles, and each corner has a random gradient that fades with distance.
A seed's land depends on every bit of this, so the constants' digits and the order of the arithmetic
are fixed. The tests hold them to those of the `opensimplex` library.
"""

import math

import numpy as np

from wildkin.engine.codes import Stream
from wildkin.runtime import maths
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.rng import uniforms
from wildkin.runtime.tables import Array

_PERIOD = 256  # of the noise, in wavelengths
_SKEW = -0.211324865405187  # (1 / sqrt(3) - 1) / 2, from the plane to the lattice
_UNSKEW = 0.366025403784439  # (sqrt(3) - 1) / 2, and back
_PEAK = 47  # the greatest sum of a point's ramps, roughly


def noise(
    seed: int, layer: int, shape: tuple[int, int], size: float, octaves: int, persistence: float
) -> Array:
    """A field with features about `size` tiles across. Each `layer` of a seed is independent."""
    field = np.zeros(shape)
    draws = uniforms(seed, layer, np.arange(octaves), Stream.NOISE.value, 3)
    for octave, (shuffle, east, south) in enumerate(draws):
        permutation = _permutation(int(shuffle * 2**53))
        step, strength = 2**octave / size, maths.power(persistence, octave)
        _add_octave(field, permutation, east * _PERIOD, south * _PERIOD, step, strength)
    return field


def _permutation(seed: int) -> Array:
    """Fisher and Yates's shuffle, by Knuth's MMIX generator less its first three draws."""
    draws = []
    for _ in range(3 + _PERIOD):
        seed = (seed * 6364136223846793005 + 1442695040888963407 + 2**63) % 2**64 - 2**63
        draws.append(seed)
    order = list(range(_PERIOD))
    for last, draw in zip(reversed(range(_PERIOD)), draws[3:], strict=True):
        other = (draw + 31) % (last + 1)
        order[last], order[other] = order[other], order[last]
    return np.array(order, np.int64)


@kernel
def _add_octave(
    field: Array, permutation: Array, east: float, south: float, step: float, strength: float
) -> None:
    for y in range(field.shape[0]):
        for x in range(field.shape[1]):
            field[y, x] += strength * _simplex(permutation, east + x * step, south + y * step)


@inlined
def _simplex(permutation: Array, x: float, y: float) -> float:
    """The noise at a point, from -1 to 1: the sum of the four nearest corners' ramps."""
    skew = (x + y) * _SKEW
    i, j = math.floor(x + skew), math.floor(y + skew)  # the rhombus of two triangles that holds it
    unskew = (i + j) * _UNSKEW
    dx, dy = x - (i + unskew), y - (j + unskew)
    total = 0.0
    for di, dj in _corners(x + skew - i, y + skew - j):
        shift = (di + dj) * _UNSKEW
        total += _ramp(permutation, i + di, j + dj, dx - di - shift, dy - dj - shift)
    return total / _PEAK


@inlined
def _corners(u: float, v: float) -> tuple[tuple[int, int], ...]:
    """The corners of the triangle that holds (u, v), and the one across its nearest edge."""
    if u + v <= 1:
        beyond = ((1, -1) if u > v else (-1, 1)) if 1 - (u + v) > min(u, v) else (1, 1)
        return (1, 0), (0, 1), (0, 0), beyond
    beyond = ((2, 0) if u > v else (0, 2)) if 2 - (u + v) < max(u, v) else (0, 0)
    return (1, 0), (0, 1), (1, 1), beyond


@inlined
def _ramp(permutation: Array, i: int, j: int, dx: float, dy: float) -> float:
    """What corner (i, j) adds at an offset from it. Three bits pick one of eight gradients."""
    bits = int(permutation[(permutation[i % _PERIOD] + j) % _PERIOD])
    east, south = (2, 5) if bits & 2 else (5, 2)
    slope = (-east if bits & 4 else east) * dx + (-south if bits & 8 else south) * dy
    fade = max(0.0, 2 - dx * dx - dy * dy)
    return (fade * fade) * (fade * fade) * slope
