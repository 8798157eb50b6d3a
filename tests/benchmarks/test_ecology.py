"""Short versions of the long runs in benchmarks/."""

import numpy as np
import pytest

from benchmarks import coexistence, selection


def test_three_guilds_live_on_their_own_foods_with_no_restocking():
    row = coexistence.measure(seed=1001, minutes=12)
    assert coexistence.coexist(row, minutes=12), row


@pytest.mark.slow
def test_grazers_grow_warier_with_hunters_than_without():
    runs = [selection.measure(seed, minutes=12)["flee_range"] for seed in range(2001, 2004)]
    founders, hunted, control = np.mean(runs, axis=0)
    assert hunted > max(founders, control) + 0.15
