import numpy as np
import polars as pl
import pytest

from wildkin import load_scenario
from wildkin.experiments.classics import gause


@pytest.mark.parametrize(
    ("arm", "settled"),
    [
        (gause.HARES, [600, 0]),
        (gause.GOATS, [0, 450]),
        (gause.ONE_FOOD, [600, 0]),
        (gause.FEW_HARES, [200, 200]),
        (gause.FEW_GOATS, [200, 200]),
    ],
)
def test_the_model_settles_where_algebra_says(arm, settled):
    counts = gause.consumer_resource(load_scenario(*gause.ARMS[arm]), 600, np.array([10_000.0]))
    assert counts[:, 0] == pytest.approx(settled, abs=1)


def test_the_rate_of_exclusion_is_measured_only_until_goats_are_first_few():
    time = np.arange(0, 1200, 10)
    goats = np.where(time < 900, 200 * np.exp(-0.3 * time / 60), 100)
    counts = pl.DataFrame({"time": time, "hare": 500.0, "goat": goats})
    assert gause.rate_of_exclusion(counts) == pytest.approx(0.3)
