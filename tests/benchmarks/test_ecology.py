"""Short versions of the long runs in benchmarks/."""

from benchmarks import coexistence, selection


def test_three_guilds_live_on_their_own_foods_with_no_restocking():
    row = coexistence.measure(seed=1001, minutes=12)
    assert coexistence.coexist(row, minutes=12), row


def test_grazers_grow_warier_with_hunters_than_without():
    founders, hunted, control = selection.measure(seed=2001, minutes=12)["flee_range"]
    assert hunted > max(founders, control) + 0.15
