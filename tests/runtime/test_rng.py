import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from tests.reference import generator
from wildkin.runtime.rng import MAX_SEED, absorb, key_of, normal, uniforms

PUBLISHED = {
    0: [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F],
    1234567: [6457827717110365317, 3203168211198807973, 9817491932198370423],
}
WORDS = st.integers(0, MAX_SEED)


@numba.njit
def compiled_absorb(key, word):
    return absorb(key, word)


@numba.njit
def normals(count):
    return [normal(key_of(1, 2, subject, 3), 0) for subject in range(count)]


@pytest.mark.parametrize("state", PUBLISHED)
def test_the_mixer_and_its_twin_give_splitmix64s_known_outputs(state):
    assert [compiled_absorb(np.uint64(state), n) for n in range(3)] == PUBLISHED[state]
    assert [generator.splitmix(state, n) for n in range(3)] == PUBLISHED[state]


@given(WORDS, WORDS, WORDS, WORDS)
def test_draws_agree_with_big_integers(seed, tick, subject, stream):
    expected = [generator.uniform(seed, tick, subject, stream, draw) for draw in range(3)]
    assert uniforms(seed, tick, np.array([subject]), stream, 3)[0].tolist() == expected


@pytest.mark.parametrize("counter", ["seed", "tick", "subject", "stream", "draw"])
def test_draws_along_one_counter_are_uniform_and_unrelated(counter):
    def draw(seed=0, tick=0, subject=0, stream=0, draw=0):
        return uniforms(seed, tick, np.array([subject]), stream, draw + 1)[0, draw]

    numbers = np.array([draw(**{counter: n}) for n in range(4000)])
    assert stats.kstest(numbers, "uniform").pvalue > 0.001
    assert stats.pearsonr(numbers[1:], numbers[:-1]).pvalue > 0.001


def test_normal_draws_follow_the_standard_normal():
    assert stats.kstest(normals(20_000), "norm").pvalue > 0.001
