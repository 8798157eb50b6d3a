import numpy as np
import polars as pl
import pytest

from wildkin.experiments.classics.hardy_weinberg import analyse


def coats(*generations):
    table = pl.DataFrame(list(generations), ["white", "grey", "black"], orient="row")
    born = pl.sum_horizontal("white", "grey", "black")
    return table.with_columns(born=born, q=(pl.col("black") + pl.col("grey") / 2) / born)


def test_the_shares_of_random_mating_have_no_deficit():
    found = analyse(coats((49, 42, 9), (25, 50, 25)))
    assert found == pytest.approx({"deficit": 0, "rejected": 0})


def test_two_pooled_populations_have_wahlunds_deficit():
    # From q = 0.1 and 0.9, F is the variance of q over pq: 0.16 / 0.25.
    found = analyse(coats((81 + 1, 18 + 18, 1 + 81)))
    assert found == pytest.approx({"deficit": 0.64, "rejected": 1})


def test_random_draws_are_rejected_one_time_in_twenty():
    draws = np.random.default_rng(1).multinomial(200, [0.49, 0.42, 0.09], 4000)
    assert analyse(coats(*draws.tolist()))["rejected"] == pytest.approx(0.05, abs=0.01)


def test_a_generation_that_has_lost_an_allele_is_left_out():
    assert analyse(coats((100, 0, 0), (50, 0, 50))) == {"deficit": 1, "rejected": 1}
