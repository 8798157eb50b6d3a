import numpy as np
import pytest
from opensimplex import OpenSimplex

from wildkin.engine.codes import Stream
from wildkin.runtime.rng import uniforms
from wildkin.sim.land.noise import noise


@pytest.mark.parametrize(("seed", "size"), [(0, 0.7), (9, 16), (2**63 - 1, 0.05)])
def test_an_octave_is_the_opensimplex_librarys_to_the_last_bit(seed, size):
    [(shuffle, east, south)] = uniforms(seed, 3, np.arange(1), Stream.NOISE.value, 3)
    library, step = OpenSimplex(int(shuffle * 2**53)), 1 / size
    expected = [
        [library.noise2(256 * east + x * step, 256 * south + y * step) for x in range(90)]
        for y in range(70)
    ]
    assert noise(seed, 3, (70, 90), size, 1, 0.5).tolist() == expected
