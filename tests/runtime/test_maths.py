"""The kernels' own mathematics, against the platform's, which is right to a unit or so in 1e16."""

import hashlib
import math
from itertools import product

import numba
import numpy as np
import pytest

from wildkin.runtime import maths
from wildkin.runtime.backend import plain
from wildkin.runtime.rng import uniforms

ERROR = 1e-14
NAMES = ("sin", "cos", "atan2", "exp", "log", "power")
INF, NAN = math.inf, math.nan
EDGES = [0.0, 5e-324, 1e-310, 1e-200, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 709.7, 710.0, 745.0, 746.0]
EDGES += [math.pi / 2, math.pi, 1e5, 1e20, 1.7976931348623157e308, INF]
EDGES = [*EDGES, *(-it for it in EDGES), NAN]


def _of_each(first, second, results):
    for n in range(len(first)):
        a, b = first[n], second[n]
        results[0, n], results[1, n], results[2, n] = maths.sin(a), maths.cos(a), maths.atan2(a, b)
        results[3, n], results[4, n], results[5, n] = maths.exp(a), maths.log(a), maths.power(a, b)


_compiled = numba.njit(**plain.OPTIONS)(_of_each)


def ours(first, second=1.0, dtype=np.float64, run=_compiled):
    first, second = (np.array(it, dtype, ndmin=1) for it in np.broadcast_arrays(first, second))
    results = np.empty((len(NAMES), len(first)))
    run(first, second, results)
    return dict(zip(NAMES, results, strict=True))


def spread(low, high, stream=0, count=100_000):
    return low + (high - low) * uniforms(1, 0, np.arange(count), stream, 1)[:, 0]


def of_all_sizes(least, most, stream=0):
    """From 2**least to 2**most."""
    return np.ldexp(spread(1, 2, stream), np.floor(spread(least, most, stream + 1)).astype(np.intc))


def error(got, function, *arguments):
    expected = np.array(list(map(function, *np.broadcast_arrays(*arguments))))
    return np.abs(got - expected) / np.maximum(np.abs(expected), 1e-308)


@pytest.mark.parametrize("name", ["sin", "cos"])
def test_sines_are_accurate_even_beside_their_zeros(name):
    quarters = np.arange(-8, 9) * math.pi / 2
    beside = (quarters[:, None] + of_all_sizes(-30, -2)[:1000]).ravel()
    angles = np.concatenate([spread(-7, 7), spread(-1e5, 1e5), of_all_sizes(-900, 0), beside])
    got = ours(angles)[name]
    assert error(got, getattr(math, name), angles).max() < ERROR
    assert np.abs(got).max() <= 1


def test_the_sine_of_a_huge_angle_is_as_good_as_the_angle():
    angles = of_all_sizes(17, 1023)
    got = ours(angles)["sin"]
    assert (np.abs(got - list(map(math.sin, angles))) < 1e-16 * angles).all()
    assert np.abs(got).max() <= 1


def test_the_arctangent_is_accurate_in_every_direction():
    y = np.append(spread(-9, 9), spread(-1, 1, 4) * of_all_sizes(-400, 400))
    x = np.append(spread(-9, 9, 1), spread(-1, 1, 5) * of_all_sizes(-400, 400, 2))
    assert error(ours(y, x)["atan2"], math.atan2, y, x).max() < ERROR


def test_the_exponential_is_accurate_over_its_whole_range():
    x = np.concatenate([spread(-745, 709.78), spread(-2, 2), of_all_sizes(-80, 0)])
    assert error(ours(x)["exp"], math.exp, x).max() < ERROR


def test_the_logarithm_is_accurate_even_beside_one():
    beside = 1 + spread(-1, 1, 2) * of_all_sizes(-52, -1)
    x = np.concatenate([of_all_sizes(-1074, 1024), spread(0, 3), beside])
    assert error(ours(x)["log"], math.log, x).max() < ERROR


@pytest.mark.parametrize(
    "exponents", [spread(-4, 4, 2), spread(-60, 60, 2), spread(-20, 20, 2).round()]
)
def test_a_power_is_accurate(exponents):
    for bases in (spread(0.01, 2), of_all_sizes(-15, 15)):
        allowed = ERROR * np.maximum(1, np.abs(exponents * np.log(bases)))
        assert (error(ours(bases, exponents)["power"], math.pow, bases, exponents) < allowed).all()


def test_the_simplest_powers_are_exact():
    x = spread(-9, 9, count=1000)
    for exponent, expected in enumerate([np.ones(len(x)), x, x * x, x * x * x]):
        assert (ours(x, exponent)["power"] == expected).all()
    for base, exponent in product([-3, 0.5, 2, 7], range(17)):
        assert maths.power(base, exponent) == base**exponent
    assert (ours(1, [*x, INF, NAN])["power"] == 1).all()
    assert (ours(0, x)["power"] == np.where(x > 0, 0, INF)).all()
    assert maths.power(0, 0) == 1
    assert math.isnan(maths.power(-2, 0.5))


def test_the_simplest_values_are_exact():
    assert maths.sincos(0) == (0, 1)
    assert (maths.sin(math.pi / 2), maths.cos(math.pi), maths.cos(math.tau)) == (1, -1, 1)
    assert (maths.exp(0), maths.log(1), maths.log(2)) == (1, 0, math.log(2))
    assert [maths.atan2(*it) for it in ((0, 3), (3, 3), (3, 0))] == [0, math.pi / 4, math.pi / 2]


def test_zeros_infinities_and_nan_give_what_numpy_gives():
    first, second = np.array(list(product(EDGES, EDGES))).T
    got = ours(first, second)
    with np.errstate(all="ignore"):
        expected = {"atan2": np.arctan2(first, second), "exp": np.exp(first), "log": np.log(first)}
        usual = ~np.signbit(first) & ~np.isnan(first)
        np.testing.assert_allclose(got["power"][usual], (first**second)[usual], 1e-11, 1e-320)
    for name, values in expected.items():
        np.testing.assert_allclose(got[name], values, ERROR, 1e-323)
    known = ~np.isnan(got["atan2"])
    assert (np.signbit(got["atan2"]) == np.signbit(expected["atan2"]))[known].all()
    assert (np.isnan(got["sin"]) == ~np.isfinite(first)).all()


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_python_gives_the_bits_that_a_kernel_gives(dtype):
    edges = [it for it in EDGES if dtype is np.float64 or not 1e38 < abs(it) < INF]
    pairs = [*product(edges, edges), *zip(spread(-9, 30)[:3000], spread(-9, 9, 1), strict=False)]
    first, second = np.array(pairs, dtype).T
    compiled, widened = ours(first, second, dtype), ours(first, second)
    for name, values in ours(first, second, dtype, _of_each).items():
        np.testing.assert_array_equal(values, compiled[name])
        np.testing.assert_array_equal(values, widened[name])


def test_every_platform_gives_these_bits():
    """Changing them changes every seed's world."""
    results = np.array(list(ours(spread(0, 30), spread(-9, 9, 1)).values()), "<f8")
    assert hashlib.sha256(results.tobytes()).hexdigest()[:16] == "9355297d4f7f06ad"


def test_an_array_is_raised_to_a_power_in_a_copy():
    bases = np.array([[0, 1, 4], [9, 0.25, 2]], np.float32).T
    assert maths.powers(bases, 1.5).tolist() == [[maths.power(it, 1.5) for it in r] for r in bases]
    assert bases[2, 0] == 4


def test_a_length_is_of_numbers_or_arrays():
    assert maths.hypot(3.0, -4.0) == 5
    assert maths.hypot(np.array([3, 0.0]), np.array([4, 0.0])).tolist() == [5, 0]
