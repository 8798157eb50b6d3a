import numba
import numpy as np
import pytest

from tests.reference.land import points_within
from wildkin.core.grid import Sighting, gather, mark, new_grid, sort
from wildkin.core.rows import table


@numba.njit
def fill(grid, layers, points):
    for row in range(len(points)):
        mark(grid, row, layers[row], points[row, 0], points[row, 1])
    sort(grid, len(points))


@numba.njit
def compiled_gather(grid, layer, x, y, radius, luck, found):
    return gather(grid, layer, x, y, radius, luck, found)


def indexed(points, width, height, layers=None):
    grid = new_grid(width, height, 3, len(points))
    layers = np.zeros(len(points), int) if layers is None else layers
    fill(grid, layers, points.astype(np.float32))
    return grid


def search(grid, centre, radius, luck, limit, layer=0):
    room = table(Sighting, limit + 1)
    room["row"] = -1
    count = compiled_gather(grid, layer, *map(float, centre), float(radius), luck, room[:limit])
    assert room[limit]["row"] == -1, "It wrote past the end of its table."
    return room[:count]


@pytest.mark.parametrize(("width", "height"), [(8, 8), (37, 9), (10, 50)])
def test_a_search_finds_what_brute_force_does(width, height):
    random = np.random.default_rng(0)
    points, layers = random.random((200, 2)) * (width, height), random.integers(3, size=200)
    grid = indexed(points, width, height, layers)
    for _ in range(200):
        centre, radius = random.random(2) * (width, height), random.choice([0.5, 3, 9, 64])
        layer = int(random.integers(3))
        in_layer = {row: points[row] for row in np.flatnonzero(layers == layer)}
        found = search(grid, centre, radius, random.random(), 200, layer)
        assert sorted(found["row"]) == sorted(points_within(in_layer, centre, radius))
        ways = points[found["row"]] - centre
        assert np.c_[found["dx"], found["dy"]] == pytest.approx(ways, abs=1e-4)
        assert found["distance"] == pytest.approx(np.hypot(*ways.T), abs=1e-4)


@pytest.mark.parametrize("crowd", [33, 100, 517])
def test_everyone_in_a_crowd_is_sampled_equally_often(crowd):
    points = 16 + np.random.default_rng(1).uniform(-1, 1, (crowd, 2))  # over four cells
    grid, times = indexed(points, 32, 32), np.zeros(crowd)
    for luck in np.arange(2000) / 2000:
        rows = search(grid, (16, 16), 8, luck, 32)["row"]
        assert 31 <= len(set(rows)) == len(rows)
        times[rows] += 1
    assert times / 2000 == pytest.approx(32 / crowd, abs=0.002)


@pytest.mark.parametrize("crowd", [1000, 20_000])
def test_a_sample_of_a_herd_leans_in_no_direction(crowd):
    random = np.random.default_rng(2)
    quarter = random.uniform(0, 32, (crowd // 2, 2)) * (1, 2)
    grid = indexed(np.r_[quarter, 64 - quarter], 64, 64)  # the same when turned half round
    centres = random.uniform(16, 48, (4000, 2))
    found = np.concatenate([search(grid, at, 10, random.random(), 32) for at in centres])
    assert len(found) > 8 * len(centres)
    assert (found["dx"].mean(), found["dy"].mean()) == pytest.approx((0, 0), abs=0.08)
