import polars as pl
import pytest

from wildkin.experiments.classics.enrichment import swings


def test_a_swing_is_the_deviation_over_the_mean():
    found = swings(pl.DataFrame({"hare": [100, 200, 300], "fox": [10, 20, 60]}))
    assert found == pytest.approx(
        {"collapsed": False, "swing": 0.5, "mean_foxes": 30}
        | {"fewest_hares": 100, "mean_hares": 200, "most_hares": 300}
    )


@pytest.mark.parametrize(("hares", "foxes"), [(0, 5), (900, 0)])
def test_a_collapse_is_no_swing(hares, foxes):
    found = swings(pl.DataFrame({"hare": [100, hares], "fox": [10, foxes]}))
    assert (found["collapsed"], found["swing"]) == (True, None)
