"""Sine, cosine, arctangent, exponential, logarithm and power, with the same bits on any platform.

Each platform's own library rounds these in its own way, and one bit is enough to change a world's
course. These use only what IEEE 754 defines exactly: + - * /, square roots, remainders and bits.

Each finds the nearest entry of a small table, and covers the rest of the way with the first terms
of a Taylor series. The relative error is under 1e-14, unless the docstring gives another. They work
in double precision whatever they are given, return infinity or NaN where `math` would raise, and
give the same result compiled and as Python.
"""

import math
from decimal import Context, Decimal, localcontext
from typing import TypeVar, cast

import numpy as np

from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.tables import Array

Numbers = TypeVar("Numbers", float, Array)

_STEPS = 64  # of a table: in a turn, in a doubling, or from 0 to 1
_MAX_WHOLE_POWER = 16  # that is done by multiplying
_MAX_ANGLE = 1e5  # below this, whole steps are taken off an angle with no rounding
_ROUNDER = float(3 << 51)  # adding it rounds to a whole number, which is left in the lowest bits
_FRACTION_BITS, _BIAS = 52, 1023  # of a double
_LEAST_NORMAL, _LIFT = math.ldexp(1, -1022), math.ldexp(1, 64)


def _series_sin(x: Decimal) -> Decimal:
    total = term = x
    for n in range(2, 32, 2):
        term *= -x * x / (n * (n + 1))
        total += term
    return total


def _series_atan(x: Decimal) -> Decimal:
    """Euler's series, which unlike Taylor's is quick at 1."""
    total = term = x / (1 + x * x)
    ratio = x * term
    for n in range(2, 200, 2):
        term *= ratio * n / (n + 1)
        total += term
    return total


def _split(step: Decimal) -> tuple[float, float]:
    """A number as a head of 32 bits at most, whose multiples are exact, and the rest."""
    head = round(step * 2**35) / 2**35
    return head, float(step - Decimal(head))


# Decimal arithmetic is done in integers, so the tables are the same everywhere too.
with localcontext(Context(prec=30)):
    _angle_step, _log_step = 8 * _series_atan(Decimal(1)) / _STEPS, Decimal(2).ln() / _STEPS
    _ANGLE_HEAD, _ANGLE_TAIL = _split(_angle_step)
    _LOG_HEAD, _LOG_TAIL = _split(_log_step)
    _LOG_2 = float(_log_step * _STEPS)
    _rising = [float(_series_sin(n * _angle_step)) for n in range(_STEPS // 4 + 1)]
    _arch = _rising + _rising[-2:0:-1]
    _SINES = np.array(_arch + [-it for it in _arch])
    _ARCTANGENTS = np.array([float(_series_atan(Decimal(n) / _STEPS)) for n in range(_STEPS + 1)])
    _EXPONENTIALS = np.array([float((n * _log_step).exp()) for n in range(_STEPS)])
    _LOGARITHMS = np.array([float((Decimal(n) / _STEPS).ln()) for n in range(3 * _STEPS // 2 + 1)])


@inlined
def sincos(angle: float) -> tuple[float, float]:
    """Both, for little more than the cost of one. Beyond 1e5, the error is 1e-16 of the angle."""
    x = _double(angle)
    if abs(x) > _MAX_ANGLE:
        x %= math.tau
    steps, entry = _nearest(x * (_STEPS / math.tau))
    rest = x - steps * _ANGLE_HEAD - steps * _ANGLE_TAIL
    square = rest * rest
    sin_rest = rest - rest * square * (1 / 6 - square * (1 / 120 - square * (1 / 5040)))
    cos_rest = 1 - square * (1 / 2 - square * (1 / 24 - square * (1 / 720)))
    sine, cosine = float(_SINES[entry % _STEPS]), float(_SINES[(entry + _STEPS // 4) % _STEPS])
    return sine * cos_rest + cosine * sin_rest, cosine * cos_rest - sine * sin_rest


@inlined
def sin(angle: float) -> float:
    return sincos(angle)[0]


@inlined
def cos(angle: float) -> float:
    return sincos(angle)[1]


@inlined
def atan2(y: float, x: float) -> float:
    """The direction of (x, y), from -pi to pi. Zeros and infinities are as in `math.atan2`."""
    rise, run = abs(_double(y)), abs(_double(x))
    if math.isnan(rise + run):
        return math.nan
    if rise == run:  # as 0 / 0 has no value
        rise, run = (1.0 if rise else 0.0), 1.0
    is_steep = rise > run
    slope = (run if is_steep else rise) / (rise if is_steep else run)
    steps, entry = _nearest(slope * _STEPS)
    rest = (slope * _STEPS - steps) / (_STEPS + slope * steps)  # the tangent of the angle left
    square = rest * rest
    angle = rest - rest * square * (1 / 3 - square * (1 / 5 - square * (1 / 7)))
    angle += float(_ARCTANGENTS[entry])
    angle = math.pi / 2 - angle if is_steep else angle
    angle = math.pi - angle if _bits(_double(x)) < 0 else angle
    return math.copysign(angle, _double(y))


@inlined
def exp(exponent: float) -> float:
    x = _double(exponent)
    if not abs(x) < 750:
        return 0.0 if x < 0 else x * math.inf
    steps, entry = _nearest(x * (_STEPS / _LOG_2))
    rest = x - steps * _LOG_HEAD - steps * _LOG_TAIL
    square = rest * rest
    gain = rest + square * (1 / 2 + rest * (1 / 6) + square * (1 / 24 + rest * (1 / 120)))
    near, doublings = float(_EXPONENTIALS[entry % _STEPS]), entry // _STEPS
    # In two halves, as the whole may be out of a double's range.
    return (near + near * gain) * _two_to(doublings // 2) * _two_to(doublings - doublings // 2)


@inlined
def log(number: float) -> float:
    """The natural logarithm."""
    x, lifted = _double(number), 0
    if not _LEAST_NORMAL <= x < math.inf:
        if not 0 < x < math.inf:
            return -math.inf if x == 0 else math.nan if x < 0 else x
        x, lifted = x * _LIFT, 64
    # Halve it to between 0.75 and 1.5, so that nothing cancels for a number near 1.
    doublings = (_bits(x) - _bits(0.75)) >> _FRACTION_BITS
    scaled = _from_bits(_bits(x) - (doublings << _FRACTION_BITS)) * _STEPS
    steps, entry = _nearest(scaled)
    rest = (scaled - steps) / (scaled + steps)  # log(scaled / steps) is 2 artanh(rest)
    square = rest * rest
    gain = 2 * rest + rest * square * (2 / 3 + square * (2 / 5))
    return (doublings - lifted) * _LOG_2 + float(_LOGARITHMS[entry]) + gain


@inlined
def power(base: float, exponent: float) -> float:
    """`base ** exponent`, to a relative error of 1e-14 times the larger of 1 and the result's log.

    A whole exponent from 0 to 16 takes only a few products. With any other, a base of 0 or 1 is
    exact, and a negative one gives NaN.
    """
    x, y = _double(base), _double(exponent)
    if y == 3:  # the usual `frailty_power`, by the products that the loop would take
        return x * (x * x)
    if y == 1 or x == 1:
        return x
    if 0 <= y <= _MAX_WHOLE_POWER and y == int(y):
        result, whole = 1.0, int(y)
        while whole:
            result *= x if whole & 1 else 1.0
            x, whole = x * x, whole >> 1
        return result
    return exp(y * log(x))


def powers(bases: Array, exponent: float) -> Array:
    """`power` of each number in an array."""
    numbers = np.array(bases, np.float64, order="C")
    _raise_each(numbers.reshape(-1), float(exponent))
    return numbers


@kernel
def _raise_each(numbers: Array, exponent: float) -> None:
    for index in range(len(numbers)):
        numbers[index] = power(numbers[index], exponent)


def hypot(x: Numbers, y: Numbers) -> Numbers:
    """The length of (x, y), for Python: of numbers or arrays, in their own precision."""
    return cast(Numbers, np.sqrt(x * x + y * y))


@inlined
def _double(x: float) -> float:
    """Numba's `float` leaves a float32 as it is, and uncompiled, NumPy's numbers warn and lag."""
    return float(np.float64(x))


@inlined
def _nearest(x: float) -> tuple[float, int]:
    """The nearest whole number, in both types. It is quicker than `round`, and takes NaN."""
    shifted = x + _ROUNDER
    return shifted - _ROUNDER, _bits(shifted) - _bits(_ROUNDER)


@inlined
def _two_to(exponent: int) -> float:
    return _from_bits((exponent + _BIAS) << _FRACTION_BITS)


@inlined
def _bits(x: float) -> int:
    return int(np.float64(x).view(np.int64))


@inlined
def _from_bits(bits: int) -> float:
    return float(np.int64(bits).view(np.float64))
