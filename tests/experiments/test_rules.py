import numpy as np
import polars as pl
import pytest
from scipy import stats

from wildkin.experiments.claims import (
    AtLeast,
    AtMost,
    Claim,
    MedianWithin,
    above_control,
    below_control,
    number,
    shift,
    spread,
)

HOLDS, FAILS, TOO_FEW = "holds", "fails", "too few replicates"
SEEDS_DIFFER = np.arange(8) * 100.0


def ruling(rule, ours, control=None):
    return rule(pl.Series(ours), None if control is None else pl.Series(control), number)


@pytest.mark.parametrize(
    ("differences", "above", "below"),
    [
        ([1, 2, 3, 4, 5, 6], HOLDS, FAILS),
        ([-1, -2, -3, -4, -5, -6], FAILS, HOLDS),
        ([-1, 2, 3, 4, 5, 6], FAILS, FAILS),
        ([-1, 2, 3, 4, 5, 6, 7, 8], HOLDS, FAILS),
        ([0] * 8, FAILS, FAILS),
        ([1, 2, 3, 4, 5], TOO_FEW, TOO_FEW),
    ],
)
def test_a_difference_is_judged_seed_by_seed(differences, above, below):
    control = SEEDS_DIFFER[: len(differences)]
    assert ruling(above_control, control + differences, control).verdict == above
    assert ruling(below_control, control + differences, control).verdict == below


@pytest.mark.parametrize("count", [6, 9, 20, 30])
def test_the_interval_ends_where_wilcoxons_test_turns(count):
    differences = np.random.default_rng(count).normal(size=count)
    _, low, high = shift(differences)
    tried = (low - 1e-9, low + 1e-9, high - 1e-9, high + 1e-9)
    rejected = [stats.wilcoxon(differences - at, method="exact").pvalue <= 0.05 for at in tried]
    assert rejected == [True, False, False, True]


def test_a_seed_without_a_value_loses_its_pair_and_is_counted():
    ours = [None, *(SEEDS_DIFFER[1:] + 1)]
    assert ruling(above_control, ours, SEEDS_DIFFER)[1:] == (
        "difference 1 (1 to 1); 1 of 8 seeds had no value",
        HOLDS,
    )
    assert ruling(above_control, ours, [*SEEDS_DIFFER[:6], None, None]).verdict == TOO_FEW


@pytest.mark.parametrize(
    ("rule", "values", "verdict"),
    [
        (MedianWithin(2, 4), [0, 1, 3, 3, 9, 900], HOLDS),
        (MedianWithin(4, 200), [0, 1, 3, 3, 9, 900], FAILS),
        (MedianWithin(high=2), [0, 1, 3, 3, 9, 900], FAILS),
        (MedianWithin(low=3), [0, 1, 3, 3, 9, 900], HOLDS),
        (MedianWithin(2, 4), [3] * 5 + [None], TOO_FEW),
        (AtLeast(0.8), [True] * 16 + [False] * 4, HOLDS),
        (AtLeast(0.8), [True] * 15 + [False] * 5, FAILS),
        (AtLeast(0.8), [True] * 15 + [None] * 5, FAILS),
        (AtLeast(0.8), [True] * 5, TOO_FEW),
        (AtMost(0.2), [True] * 4 + [False] * 16, HOLDS),
        (AtMost(0.2), [True] * 5 + [False] * 15, FAILS),
        (AtMost(0.2), [None] * 5 + [False] * 15, FAILS),
    ],
)
def test_medians_and_shares_are_held_to_their_limits(rule, values, verdict):
    assert ruling(rule, values).verdict == verdict


@pytest.mark.parametrize(
    ("values", "text"),
    [
        ([1000, 2000, None, 3000], "2,000 (1,500 to 2,500)"),
        ([0.012345], "0.0123 (0.0123 to 0.0123)"),
        ([True, False, None], "1 of 3"),
        ([None], "no value"),
    ],
)
def test_spread_is_the_median_and_quartiles_or_a_count(values, text):
    assert spread(pl.Series(values)) == text


def test_a_claims_row_keeps_its_two_sides_apart():
    ours, control = pl.Series("dry", range(9)), pl.Series("wet", range(10, 19))
    claim = Claim(claim="", paper="", measure="", ours=ours, control=control, rule=above_control)
    assert claim.row().items() >= {
        ("ours", "4 (2 to 6)"),
        ("ours_arm", "dry"),
        ("ours_lower_quartile", 2),
        ("control_median", 14),
        ("evidence", "difference -10 (-10 to -10)"),
        ("verdict", FAILS),
    }
