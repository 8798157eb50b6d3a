"""Octaves of simplex noise."""

import numpy as np

from wildkin.engine.codes import Stream
from wildkin.runtime.backend import kernel, uncached
from wildkin.runtime.rng import uniforms
from wildkin.runtime.tables import Array

with uncached():
    from opensimplex.internals import _init, _noise2

_PERIOD = 256  # of the noise, in wavelengths


def noise(
    seed: int, layer: int, shape: tuple[int, int], size: float, octaves: int, persistence: float
) -> Array:
    """A field with features about `size` tiles across. Each `layer` of a seed is independent."""
    field = np.zeros(shape)
    draws = uniforms(seed, layer, np.arange(octaves), Stream.NOISE.value, 3)
    for octave, (shuffle, east, south) in enumerate(draws):
        permutation, _ = _init(int(shuffle * 2**53))
        step, strength = 2**octave / size, persistence**octave
        _add_octave(field, permutation, east * _PERIOD, south * _PERIOD, step, strength)
    return field


# The library's own array call starts OpenMP, after which a forked process that makes a world is
# aborted. Its scalar kernel in a serial loop has no such effect, and needs no lock.
@kernel
def _add_octave(
    field: Array, permutation: Array, east: float, south: float, step: float, strength: float
) -> None:
    for y in range(field.shape[0]):
        for x in range(field.shape[1]):
            field[y, x] += strength * _noise2(east + x * step, south + y * step, permutation)
