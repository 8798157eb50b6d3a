"""Each shipped challenge, on the seed that it opens on. The benchmark tries more seeds."""

import pytest

from benchmarks.challenges.play import idle, play
from benchmarks.challenges.scripts import SCRIPTS
from wildkin import load_scenario
from wildkin.scenario.loader import shipped_names

CHALLENGES = [name for name in shipped_names() if load_scenario(name).challenge]


@pytest.mark.parametrize("name", CHALLENGES)
def test_a_challenge_is_won_by_its_script_and_lost_by_idling(name):
    assert play(name, SCRIPTS[name]).outcome == "won"
    assert play(name, idle).outcome == "lost"
