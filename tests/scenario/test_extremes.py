"""No valid scenario makes a kernel leave its tables, hang, or give NaN.

Run these with NUMBA_BOUNDSCHECK=1 too: a read out of bounds may otherwise go unseen.
"""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.scenario.extremes import EVERYTHING, extremes, live, mixed
from tests.staging import in_new_process

CHANGES = list(extremes())
AT_ONCE = 20


def test_the_stage_is_busy():
    events = {it for seed in range(3) for it in live(EVERYTHING, seed, 60).events()["event"]}
    assert events >= {"ate", "attacked", "born", "called", "died", "hatched", "sickened", "talked"}


def test_every_table_has_extremes_and_most_are_valid():
    tables = {key.partition(".")[0] for change in CHANGES for key in change}
    without_numbers = {"parameters", "name", "about", "fauna", "interventions", "challenge"}
    assert tables == type(EVERYTHING).model_fields.keys() - without_numbers
    assert sum(mixed([it]) != EVERYTHING for it in random.Random(1).sample(CHANGES, 40)) > 20


@settings(max_examples=15)
@given(st.lists(st.sampled_from(CHANGES), min_size=10, max_size=30), st.integers(0, 2**63 - 1))
def test_a_mix_of_extremes_keeps_the_invariants(changes, seed):
    live(mixed(changes), seed, ticks=30)


def test_a_mix_of_extremes_stays_in_bounds_as_plain_python(monkeypatch):
    code = """
import random
from tests.scenario.extremes import extremes, live, mixed
changes = [it for it in extremes() if not any("1000" in key or "map." in key for key in it)]
print(live(mixed(random.Random(1).sample(changes, 40)), seed=1, ticks=9).tick)
"""
    monkeypatch.setenv("NUMBA_DISABLE_JIT", "1")
    assert in_new_process(code) == "9"


@pytest.mark.slow
def test_each_extreme_keeps_the_invariants():
    changes = random.Random(1).sample(CHANGES, len(CHANGES))
    firsts = range(0, len(changes), AT_ONCE)
    lived = [live(mixed(changes[it : it + AT_ONCE]), it, ticks=21) is not None for it in firsts]
    assert sum(lived) > len(lived) / 2
