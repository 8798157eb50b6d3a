"""Each shipped challenge, on the seed that it opens on. The benchmark tries more seeds."""

import pytest

from benchmarks.challenges import terraces
from benchmarks.challenges.play import idle, play
from benchmarks.challenges.scripts import SCRIPTS
from wildkin import WildkinError, World, load_scenario
from wildkin import commands as c
from wildkin.game.game import Game
from wildkin.scenario.loader import shipped_names
from wildkin.world import simulation_of

CHALLENGES = [name for name in shipped_names() if load_scenario(name).challenge]


@pytest.mark.slow
@pytest.mark.parametrize("name", CHALLENGES)
def test_a_challenge_is_won_by_its_script_and_lost_by_idling(name):
    assert play(name, SCRIPTS[name]).outcome == "won"
    assert play(name, idle).outcome == "lost"


@pytest.mark.parametrize("name", terraces.SCRIPTS)
def test_on_the_terraces_the_land_can_be_changed_and_no_creature(name):
    game = Game(simulation_of(World(name)))
    game.apply("player", c.RaiseLand(x=30, y=24, amount=0.1))
    for command in (
        c.Edit(id=0, genes={"bulk": 1}),
        c.Spawn(kind="animal", x=30, y=24, genes={"bulk": 1}),
        c.Remove(id=0),
        c.Configure(overrides={"genetics.mutation_rate": 1}),
    ):
        with pytest.raises(WildkinError, match="does not allow"):
            game.apply("player", command)


def test_the_parting_is_the_plain_garden_with_no_way_to_design_a_creature():
    """So the garden's score for a new species can be won too."""
    labels = {"name", "about", "challenge"}
    parting, garden = load_scenario("challenge-parting"), load_scenario("garden")
    assert parting.model_dump(exclude=labels) == garden.model_dump(exclude=labels)
    assert parting.challenge.minutes <= 30
    assert not {"edit", "spawn", "configure"} & set(parting.challenge.commands)
