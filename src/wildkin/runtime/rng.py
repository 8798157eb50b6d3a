"""Counter-based randomness: a draw is a hash of seed, tick, subject, stream and draw number.

There is no generator state, so a draw does not depend on which thread makes it or on what was
drawn before. The mixer is SplitMix64's (Steele, Lea and Flood, "Fast Splittable Pseudorandom
Number Generators").
"""

import math

import numpy as np

from wildkin.runtime import maths
from wildkin.runtime.backend import inlined, kernel
from wildkin.runtime.tables import Array

Key = np.uint64
MAX_SEED = 2**63 - 1

# Every constant is typed: uint64 mixed with int64 would give float64.
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)


@inlined
def absorb(key: Key, word: int) -> Key:
    """A new key that depends on every bit of the old one and of `word`."""
    bits = key + (np.uint64(word) + np.uint64(1)) * _GOLDEN
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND
    return bits ^ (bits >> np.uint64(31))


@inlined
def key_of(seed: int, tick: int, subject: int, stream: int) -> Key:
    return absorb(absorb(absorb(absorb(np.uint64(0), seed), tick), subject), stream)


@inlined
def uniform(key: Key, draw: int) -> float:
    """The key's `draw`th number in [0, 1)."""
    return float(absorb(key, draw) >> np.uint64(11)) * 2.0**-53


@inlined
def between(key: Key, draw: int, low: float, high: float) -> float:
    return low + (high - low) * uniform(key, draw)


@inlined
def normal(key: Key, draw: int) -> float:
    """A standard normal number, by Box and Muller's method."""
    pair = absorb(key, draw)
    radius = math.sqrt(-2.0 * maths.log(1.0 - uniform(pair, 0)))
    return radius * maths.cos(math.tau * uniform(pair, 1))


def uniforms(seed: int, tick: int, subjects: Array, stream: int, draws: int) -> Array:
    """`draws` numbers in [0, 1) for each subject, a row a subject."""
    numbers = np.empty((len(subjects), draws))
    _fill(seed, tick, np.array(subjects, np.int64), stream, numbers)
    return numbers


@kernel
def _fill(seed: int, tick: int, subjects: Array, stream: int, numbers: Array) -> None:
    for row in range(len(subjects)):
        key = key_of(seed, tick, subjects[row], stream)
        for draw in range(numbers.shape[1]):
            numbers[row, draw] = uniform(key, draw)
