"""What the fast back end lowers by itself gives what Numba gives."""

import gc
import itertools

import numba
import numpy as np
import pytest

from tests.runtime.test_backend import compiled
from wildkin.runtime.backend import BACKEND, inlined, plain
from wildkin.runtime.tables import as_bytes

pytestmark = pytest.mark.skipif(
    BACKEND == "plain" or numba.config.DISABLE_JIT, reason="There is nothing to compare."
)

ROW = np.dtype([("id", "i8"), ("x", "f4"), ("coat", "f4", 3), ("held", "?")], align=True)


def assert_agree(function, cases):
    """In the result, and in what is left in each array."""
    both = compiled(function), numba.njit(**plain.OPTIONS)(function)
    for case in cases:
        outcomes = []
        for version in both:
            given = [it.copy() if isinstance(it, np.ndarray) else it for it in case]
            outcomes.append(repr((version(*given), given)))
        assert outcomes[0] == outcomes[1]
    assert both[0].nopython_signatures == both[1].nopython_signatures


def test_numbers():
    def mix(a, b):
        return min(a, b), max(a, b), max(a, 0), a / b, a**2, a // 4, a % 8, a % 3, a // -4

    reals = [0.0, -0.0, 0.1, -7.5, np.inf, np.nan]
    assert_agree(mix, itertools.product(reals, reals))
    assert_agree(mix, itertools.product(np.float32(reals), np.int16([0, 3])))
    assert_agree(mix, itertools.product([-(2**63), -9, -8, 0, 5], [-1, 0, 7]))


def test_whole_numbers_from_others():
    assert_agree(lambda a, b: (int(a), int(b)), [(-2.9, np.int8(-3)), (2.9, np.int8(4))])


def test_loops():
    def walk(start, stop):
        total, a, b = 0, 1, 2
        for outer in range(start, stop):
            for inner in range(outer):
                if inner == 3:
                    break
                a, b = b, a + inner
            for inner in range(stop, start, -2):
                total += inner
        for number in range(start) if start > stop else range(stop):
            total += number
        return total, a, b

    assert_agree(walk, itertools.product([-3, 0, 2, 9], repeat=2))


def test_lookups():
    def shuffle(cube, place):
        slab, gaps = cube[place], cube[:, 1]
        slab[2, 3] = cube[0, 1][place] + gaps[place, 2]
        gaps[0][place] = -2.5
        return slab.shape, slab.size, slab.strides, gaps[1].strides, cube[1, 2, 3]

    assert_agree(shuffle, [(np.arange(24, dtype=np.int16).reshape(2, 3, 4), np.int8(1))])


def test_slices():
    def cut(rows, start, stop):
        run = rows[start:stop]
        for place in range(len(run)):
            run[place, 1] = -1
        return run.shape, run.strides, len(rows[start:]), len(rows[:stop]), len(rows[0][start:stop])

    rows = np.arange(12, dtype=np.int16).reshape(4, 3)
    assert_agree(cut, itertools.product([rows], [0, 1, 4, 9], np.int8([0, 3, 4, 9])))


def test_rows():
    def copy_down(rows):
        first = rows[0]
        first.x, first.held, first.coat[1] = first.id, first.id, 0.25
        rows[1] = rows[1]
        rows[2] = first
        first.id = 0
        return rows[2].held, rows[1].held, rows[2].id, rows[2].coat[1]

    rows = np.zeros(3, ROW)
    rows["id"] = 256, 2, 3
    assert_agree(copy_down, [(rows,)])


@pytest.mark.parametrize("view", [as_bytes, lambda rows: rows["id"][:, None]])
def test_a_write_through_a_view_that_is_unsigned_or_has_gaps_is_seen(view):
    def overwrite(rows, other):
        rows[0].id = 1
        other[0, 0] = 7
        return rows[0].id

    rows = np.zeros(2, ROW)
    assert compiled(overwrite)(rows, view(rows)) == 7


@inlined
def read(cube, y, x):
    return cube[1][y, x]


def test_with_bounds_checks_a_fault_in_an_inlined_function_is_raised(monkeypatch):
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "1")
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", 1)
    checked, cube = compiled(lambda cube, y, x: read(cube, y, x) + 1), np.ones((2, 3, 4))
    assert checked(cube, 2, 3) == 2
    for place in (3, 0), (0, 4), (-1, 0), (0, -1):
        with pytest.raises(IndexError):
            checked(cube, *place)


@pytest.mark.parametrize("was_on", [True, False])
def test_a_failed_compile_leaves_the_garbage_collector_as_it_was(was_on):
    usual = gc.isenabled()
    (gc.enable if was_on else gc.disable)()
    try:
        with pytest.raises(numba.TypingError, match="missing"):
            compiled(lambda number: number.missing)(1)
        assert gc.isenabled() == was_on
    finally:
        (gc.enable if usual else gc.disable)()
