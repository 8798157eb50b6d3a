from itertools import combinations

import numpy as np
import polars as pl
import pytest

from wildkin.experiments.coevolution import arms
from wildkin.lab.measures.genomes import diversity, fst
from wildkin.sim.heredity.settings import Gene

GENES = {
    "a": Gene(range=(0, 10), weight=3, upkeep=2, upkeep_power=3),
    "b": Gene(range=(1, 2), upkeep=1, upkeep_power=1),
}


def creatures(a, b, **others):
    return pl.DataFrame({"gene_a": a, "gene_b": b, **others})


def at(*xs):
    return pl.DataFrame({"id": range(len(xs)), "x": xs, "y": 1.0})


def test_price_sums_each_genes_upkeep():
    assert arms.price(creatures([0, 5, 10], [1, 2, 1]), GENES).tolist() == [0, 1.25, 2]


def test_diversity_is_the_weighted_difference_over_all_pairs():
    a, b = np.random.default_rng(1).random((2, 30))
    pairs = combinations(range(30), 2)
    naive = np.mean([0.75 * abs(a[i] - a[j]) + 0.25 * abs(b[i] - b[j]) for i, j in pairs])
    assert diversity(creatures(10 * a, 1 + b), GENES) == pytest.approx(naive)
    assert diversity(creatures([1], [1]), GENES) is None


def test_mates_are_found_among_founders_and_the_born():
    founders = creatures([10, 0], [1, 1], id=[7, 2])
    births = creatures([0, 5], [2, 1], id=[8, 9], parent_a=[2, 8], parent_b=[7, 2])
    assert arms.mate_similarity(births, founders, GENES) == (0.25 + 0.75) / 2


@pytest.mark.parametrize("share", [0, 0.3, 1])
def test_separation_is_the_share_of_variance_between_even_small_flocks(share):
    rng = np.random.default_rng(2)
    flocks = rng.integers(2000, size=8000)
    between, within = rng.normal(size=(2, 2000))[:, flocks], rng.normal(size=(2, 8000))
    a, b = 0.5 + 0.1 * (share**0.5 * between + (1 - share) ** 0.5 * within)
    measured = fst(creatures(10 * a, 1 + b), flocks, GENES)
    assert measured == pytest.approx(share, abs=0.025)


@pytest.mark.parametrize("flocks", [[1, 1, 1], [1, 2, 3]])
def test_one_flock_or_only_loners_have_no_separation(flocks):
    assert fst(creatures([1, 2, 3], [1, 1, 2]), np.array(flocks), GENES) is None


def test_only_the_survivors_of_a_herd_among_trees_can_leave():
    # A herd with no apples, one with an apple a tree, too few for a herd, and one with no trees.
    before = at(*[1] * 6, *[17] * 5, *[33] * 4, *[49] * 5)
    after = at(2, 2, 17, 17, 17, 17, *[18] * 4, *[99] * 10).filter(pl.col("id") != 5)
    visits = arms.departures(before, after, apples=at(20), trees=at(3, 19, 35))
    assert visits.sort("patch").rows() == [(0, 0.6, True), (1, 0.2, False)]


def test_a_patch_is_compared_only_with_itself():
    rows = [(0, 0.75, True), (0, 0.25, True), (0, 0.25, False), (1, 1.0, True), (2, 0.0, False)]
    visits = pl.DataFrame(rows, ["patch", "left", "depleted"], orient="row")
    assert arms.leaving(visits) == {"left_depleted": 0.5, "left_stocked": 0.25}


def test_a_control_has_the_same_founders_and_a_quarter_of_them_are_unfit():
    scarce, fed = (arms.ARMS[arm](1, minutes=2).series for arm in (arms.SCARCE, arms.FED))
    assert scarce.row(0) == fed.row(0)
    assert scarce.select("unfit", "marked").row(0) == pytest.approx((0.25, 0.25), abs=0.005)
    assert scarce["population"][-1] < fed["population"][-1] / 2


def test_an_extinction_is_measured_as_one():
    measures = arms.scarcity(1, food=0.001, minutes=8).measures
    assert (measures["survived"], measures["unfit"]) == (False, None)
