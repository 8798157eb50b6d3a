import numpy as np
import pytest
from scipy.ndimage import label

from wildkin.experiments.classics import islands


def test_the_slope_of_a_power_law_is_its_power():
    areas = np.array([30, 90, 270])
    assert islands.slopes(areas, 2 * areas[:, None] ** [0.25, 0.5]) == pytest.approx([0.25, 0.5])


def test_two_animals_from_the_mainland_are_of_two_kinds_as_often_as_they_differ():
    assert islands.sampled_kinds(np.array([3, 1]), 2) == pytest.approx(1 + 2 * 0.75 * 0.25)


def test_a_sample_of_an_island_is_drawn_without_replacement():
    counts = np.array([[3, 1, 0]])
    assert [islands.rarefied_kinds(counts, n) for n in (1, 2, 4, 9)] == pytest.approx(
        [1, 1.5, 2, 2]
    )


def test_an_extinction_is_counted_against_the_time_for_which_kinds_were_present():
    found = islands.turnover(np.array([[5, 2], [5, 0], [5, 0], [5, 0]]))
    assert found == pytest.approx(
        {"animals": 5.5, "kinds": 1.25, "extinction": 1 / (40 / 60), "drift_in_kinds": 1 / 1.5}
    )


@pytest.mark.parametrize("tiles", islands.ISLANDS.values())
def test_each_island_is_one_piece_of_the_stated_area(tiles):
    land = islands.island_world(1, tiles).terrain() == "field"
    assert (land.sum(), label(land)[1]) == (tiles, 1)
