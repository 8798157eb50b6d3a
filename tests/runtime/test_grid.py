import itertools

import numba
import numpy as np
import pytest

from tests.reference.land import points_within
from wildkin.runtime import grid_changes
from wildkin.runtime.grid import PAGE, Sighting, gather, mark, new_grid, scan, sort
from wildkin.runtime.notes import list_noted
from wildkin.runtime.sorting import DIGITS
from wildkin.runtime.tables import table


@numba.njit
def fill(grid, layers, points):
    for row in range(len(points)):
        mark(grid, row, layers[row], points[row, 0], points[row, 1])
    sort(grid, len(points), np.empty(len(points), np.int32))


@numba.njit
def compiled_gather(grid, layer, x, y, radius, luck, page, found):
    around = scan(grid, layer, x, y, radius, luck)
    return gather(grid, around, page, found) if page < around.pages else -1


def indexed(points, width, height, layers=None):
    grid = new_grid(width, height, 3, len(points))
    layers = np.zeros(len(points), int) if layers is None else layers
    fill(grid, layers, points.astype(np.float32))
    return grid


def pages(grid, centre, radius, luck, layer=0):
    for page in itertools.count():
        room = table(Sighting, PAGE + 1)
        room["row"] = -1
        circle = (*map(float, centre), float(radius))
        count = compiled_gather(grid, layer, *circle, luck, page, room[:PAGE])
        assert room[PAGE]["row"] == -1, "It wrote past the end of its table."
        if count < 0:
            return
        yield room[:count]


@pytest.mark.parametrize(("width", "height"), [(8, 8), (37, 9), (10, 50)])
def test_the_pages_of_a_search_hold_what_brute_force_finds_once_each(width, height):
    random = np.random.default_rng(0)
    points, layers = random.random((900, 2)) * (width, height), random.integers(3, size=900)
    grid = indexed(points, width, height, layers)
    for _ in range(200):
        centre, radius = random.random(2) * (width, height), random.choice([0.5, 3, 9, 64])
        layer = int(random.integers(3))
        in_layer = {row: points[row] for row in np.flatnonzero(layers == layer)}
        found = np.concatenate(
            [table(Sighting, 0), *pages(grid, centre, radius, random.random(), layer)]
        )
        assert sorted(found["row"]) == sorted(points_within(in_layer, centre, radius))
        ways = points[found["row"]] - centre
        assert np.c_[found["dx"], found["dy"]] == pytest.approx(ways, abs=1e-4)
        assert found["distance"] == pytest.approx(np.hypot(*ways.T), abs=1e-4)


@pytest.mark.parametrize("side", [4, 40])
def test_a_mended_grid_is_as_if_it_had_been_sorted_anew(side):
    random, room = np.random.default_rng(2), 120
    points = random.random((room, 2), np.float32) * side
    layers, count = random.integers(3, size=room), 60
    grid, anew = (new_grid(side, side, 3, room) for _ in range(2))
    fill(grid, layers[:count], points[:count])
    for _ in range(100):
        before, count = count, int(np.clip(count + random.integers(-12, 13), 0, room))
        moved = np.flatnonzero(random.random(min(before, count)) < 0.2 * random.random())
        changes = []
        for row in [*moved, *range(min(before, count), max(before, count))]:
            if row < before:
                changes.append(grid_changes.change(grid, row, False))
            if row < count:
                points[row], layers[row] = random.random(2, np.float32) * side, random.integers(3)
                mark(grid, row, layers[row], *points[row])
                changes.append(grid_changes.change(grid, row, True))
        space = np.array([*changes, *changes, 0, 0], np.int64)
        grid_changes.apply(grid, space, len(changes), np.empty(DIGITS, np.int32))
        fill(anew, layers[:count], points[:count])
        assert grid.starts.tolist() == anew.starts.tolist()
        assert grid.dots[:count].tolist() == anew.dots[:count].tolist()


@pytest.mark.parametrize("count", [0, 7, 8, 61, 64])
def test_the_rows_with_a_note_are_listed_in_order(count):
    notes, rows = np.random.default_rng(3).choice(np.int8([0] * 9 + [1, 2, 6]), 64), np.empty(count)
    found = list_noted(notes, count, 5, rows)
    assert rows[:found].tolist() == np.flatnonzero(notes[:count] & 5).tolist()


@pytest.mark.parametrize("crowd", [33, 100, 517])
def test_everyone_in_a_crowd_is_sampled_equally_often(crowd):
    points = 16 + np.random.default_rng(1).uniform(-1, 1, (crowd, 2))  # over four cells
    grid, times = indexed(points, 32, 32), np.zeros(crowd)
    for luck in np.arange(2000) / 2000:
        rows = next(pages(grid, (16, 16), 8, luck))["row"]
        assert PAGE // 2 <= len(set(rows)) == len(rows)
        times[rows] += 1
    assert times / 2000 == pytest.approx(1 / np.ceil(crowd / PAGE), abs=0.002)


@pytest.mark.parametrize("crowd", [1000, 20_000])
def test_a_sample_of_a_herd_leans_in_no_direction(crowd):
    random = np.random.default_rng(2)
    quarter = random.uniform(0, 32, (crowd // 2, 2)) * (1, 2)
    grid = indexed(np.r_[quarter, 64 - quarter], 64, 64)  # the same when turned half round
    centres = random.uniform(16, 48, (4000, 2))
    found = np.concatenate([next(pages(grid, at, 10, random.random())) for at in centres])
    assert len(found) > 8 * len(centres)
    assert (found["dx"].mean(), found["dy"].mean()) == pytest.approx((0, 0), abs=0.08)
