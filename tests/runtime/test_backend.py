import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest

from tests.staging import in_new_process
from wildkin.runtime.backend import BACKEND, inlined, plain
from wildkin.runtime.backend.bundle import Bundle
from wildkin.runtime.backend.prefetch import prefetch, prefetch_to_write


class Inner(Bundle):
    cube: np.ndarray


class Outer(Bundle):
    whole: int
    inner: Inner
    share: float
    line: np.ndarray


def compiled(function, **options):
    """As a kernel is, but with no cache, whose key leaves the tests out."""
    if BACKEND == "plain":
        return numba.njit(**plain.OPTIONS, **options)(function)
    from wildkin.runtime.backend import fast

    return numba.njit(pipeline_class=fast.Pipeline, **fast.OPTIONS, **options)(function)


@inlined
def corner(inner, layer):
    return inner.cube[layer][2, 3]


@compiled
def mix(outer):
    prefetch(outer.line, 10**9, 100)
    prefetch_to_write(outer.line, 10**9, 100)
    outer.line[1] += outer.whole * outer.share + corner(outer.inner, 1) + len(outer.line)


def bundle():
    return Outer(-(2**40), Inner(np.arange(24, dtype=np.int16).reshape(2, 3, 4)), 0.5, np.zeros(5))


def test_a_kernel_reads_and_writes_a_bundle_as_python_does():
    outer = bundle()
    mix(outer)
    assert outer.line.tolist() == [0, -(2**39) + 23 + 5, 0, 0, 0]


@pytest.mark.parametrize(
    "twin_of",
    [
        copy.deepcopy,
        lambda outer: pickle.loads(pickle.dumps(outer)),
        lambda outer: outer._replace(line=outer.line.copy()),
    ],
)
def test_a_copy_of_a_used_bundle_points_at_its_own_tables(twin_of):
    outer = bundle()
    mix(outer)
    twin = twin_of(outer)
    mix(twin)
    assert twin.line[1] == 2 * outer.line[1] != 0


def test_a_second_thread_to_lay_a_header_out_keeps_the_first():
    outer = bundle()
    first = outer._address
    assert ThreadPoolExecutor(1).submit(Bundle._address.func, outer).result() == first


def test_a_table_with_gaps_is_refused():
    with pytest.raises(TypeError, match="contiguous"):
        bundle()._replace(line=np.zeros(10)[::2])._numba_type_  # noqa: B018


@inlined
def product(count, share):
    return count * share


def test_a_small_integer_is_widened_for_an_inlined_function():
    first_product = compiled(lambda counts, shares: product(counts[0], shares[0]))
    share = np.float32(0.1)
    assert first_product(np.int16([12345]), np.float32([share])) == 12345 * float(share)


CHOICE = """
import os, numba, wildkin
numba.__version__, os.environ["WILDKIN_BACKEND"] = {!r}, {!r}
try:
    from wildkin.runtime.backend import BACKEND
    print(BACKEND)
except wildkin.WildkinError as error:
    print(error)
"""


@pytest.mark.parametrize(
    ("release", "wish", "said"),
    [
        ("0.69.0", "", "plain"),
        ("0.68.1", "plain", "plain"),
        ("0.69.0", "fast", "The fast back end needs Numba 0.68, not 0.69.0."),
        ("0.68.1", "plane", "WILDKIN_BACKEND must be fast or plain, not 'plane'."),
    ],
)
def test_another_numba_gets_the_plain_back_end(release, wish, said):
    assert in_new_process(CHOICE.format(release, wish)) == said


@pytest.mark.skipif(BACKEND == "plain", reason="There it counts from the end, as in Python.")
def test_with_bounds_checks_a_negative_index_is_a_fault():
    read = compiled(lambda line, place: line[place], boundscheck=True)
    assert read(np.arange(3), 2) == 2
    with pytest.raises(IndexError):
        read(np.arange(3), -1)
