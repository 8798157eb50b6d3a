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


def test_the_parting_is_the_plain_garden_with_no_way_to_design_a_creature():
    """So the garden's score for a new species can be won too."""
    labels = {"name", "about", "challenge"}
    parting, garden = load_scenario("challenge-parting"), load_scenario("garden")
    assert parting.model_dump(exclude=labels) == garden.model_dump(exclude=labels)
    assert parting.challenge.minutes <= 30
    assert not {"edit", "spawn", "configure"} & set(parting.challenge.commands)
